"""The links of a built site, as a crawler without JavaScript sees them."""

import posixpath
import re
from urllib.parse import unquote, urlsplit

import lxml.html

_ELSEWHERE = re.compile(r"(?:https?|ftp|mailto|data):")


def links(site):
    """For each page, the files of the site that it refers to."""
    found = {}
    for page in site.rglob("*.html"):
        path = page.relative_to(site).as_posix()
        if not path.startswith("files/"):
            addresses = lxml.html.fromstring(page.read_bytes()).xpath(
                "//@href | //@src | //@action"
            )
            inside = {unquote(urlsplit(a).path) for a in addresses if not _ELSEWHERE.match(a)}
            folder = posixpath.dirname(path)
            found[path] = {posixpath.normpath(posixpath.join(folder, a)) for a in inside if a}
    return found


def broken(site, graph):
    files = {file.relative_to(site).as_posix() for file in site.rglob("*") if file.is_file()}
    return sorted((page, target) for page, targets in graph.items() for target in targets - files)


def clicks_from_home(graph):
    clicks, queue = {"index.html": 0}, ["index.html"]
    for page in queue:
        for target in sorted(graph[page]):
            if target in graph and target not in clicks:
                clicks[target] = clicks[page] + 1
                queue.append(target)
    return clicks


def kinds_of_page(site):
    """The largest and the smallest page of each kind."""
    kinds = {}
    for page in sorted(site.rglob("*.html"), key=lambda page: (page.stat().st_size, page)):
        parts = page.relative_to(site).parts
        if parts[0] != "files":
            is_cut = re.search(r"-\d{4}|^index-", parts[-1]) is not None and parts[0] != "papers"
            kinds.setdefault((parts[0], len(parts), is_cut), []).append("/".join(parts))
    return sorted({path for paths in kinds.values() for path in (paths[0], paths[-1])})
