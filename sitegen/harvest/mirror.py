"""Copies of the full texts that lie inside an archive. The protocol allows no others."""

import re
from collections.abc import Iterable

from sitegen.catalogue.harvested import copy_name
from sitegen.harvest.errors import FetchError
from sitegen.harvest.guildford import Bounds
from sitegen.harvest.visit import Visit
from sitegen.model.records import Document

_WEB_PAGE = re.compile(rb"(?i)<(?:!doctype html|html|head|body)\b")


def mirror_files(visit: Visit, bounds: Bounds, documents: Iterable[Document]) -> None:
    files = (file for each in documents if not each.restriction for file in each.files)
    for url in dict.fromkeys(file.url for file in files if not file.restriction):
        if (name := copy_name(url)) and (found := bounds.locate(url)):
            try:
                _fetch(visit, name, found[1])
            except FetchError as error:
                visit.spare(name, url, error)


def _fetch(visit: Visit, name: str, url: str) -> None:
    reply = visit.fetcher.get(url, visit.copy.validators(name, url))
    if reply.unchanged:
        visit.copy.keep(name)
        return
    start = reply.data[:1024]
    if not start or (b"%PDF-" not in start if name.endswith(".pdf") else _WEB_PAGE.search(start)):
        raise FetchError("The reply is not the document, and may be an error page.", url)
    if name.endswith(".pdf") and b"%%EOF" not in reply.data and visit.copy.old(name):
        raise FetchError("The file is cut off.", url)
    visit.copy.put(name, reply.data, url, reply.validators)
