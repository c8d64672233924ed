"""A document's page, or the notice that it has been withdrawn."""

from base64 import b64encode
from collections.abc import Iterator
from typing import NamedTuple

from sitegen.catalogue import keys
from sitegen.catalogue.lookups import Catalogue, Held
from sitegen.formats import bibtex, citation, ris
from sitegen.model import handle, jel
from sitegen.model.records import Authorship, Document, File, Organisation
from sitegen.model.reference import Reference
from sitegen.model.site_file import SiteFile
from sitegen.model.url import LOCAL_FILES, doi_address
from sitegen.pages.metadata import head_tags
from sitegen.pages.site import Link, Renderer
from sitegen.search.layout import FIRST_DOCUMENT

_ROOT = "../../../"
_FORMATS = {
    "application/pdf": "PDF",
    "application/postscript": "PostScript",
    "application/epub+zip": "EPUB",
    "application/zip": "ZIP",
    "application/msword": "Word",
    "text/html": "web page",
    "text/plain": "text",
}
_RELATIONS = {"In-Book": "In the book", "HasChapter": "Chapter"}


class Credit(NamedTuple):
    name: str
    path: str
    """Empty for a name that has no page, such as "Anonymous"."""
    marks: str
    """The numbers of the person's affiliations."""
    homepage: str


class Download(NamedTuple):
    url: str
    format: str
    host: str
    file: File


class Citation(NamedTuple):
    label: str
    text: str
    file_name: str
    data_url: str
    """The download is inside the page, so a paper needs no further file."""


def document_page(renderer: Renderer, name: str) -> Iterator[SiteFile]:
    number = int(name)
    if held := renderer.catalogue.document(number):
        yield _page(renderer, held)
        return
    for row in renderer.catalogue.register_rows(range(number, number + 1)):
        trail = _trail(renderer.catalogue, handle.series_of(row.handle))
        yield renderer.page(
            "withdrawn.html",
            row.path,
            in_sitemap=False,
            title=row.title,
            handle=row.handle,
            trail=trail,
        )


def _page(renderer: Renderer, held: Held) -> SiteFile:
    catalogue, document, base_url = (
        renderer.catalogue,
        held.document,
        renderer.site.settings.base_url,
    )
    series_handle = handle.series_of(document.handle)
    series, archive = (
        catalogue.series(series_handle),
        catalogue.archive(handle.archive_of(series_handle)),
    )
    reference = Reference(document, series, held.path, base_url)
    affiliations = list(
        dict.fromkeys(
            [w for p in document.authors + document.editors for w in p.workplaces if w.name]
        )
    )
    downloads = [download for file in document.files if (download := _download(catalogue, file))]
    return renderer.page(
        "document.html",
        held.path,
        document=document,
        title=document.heading.as_plain(),
        summary=document.abstract.as_plain()[:200],
        series=series,
        archive=archive,
        trail=_trail(catalogue, series_handle),
        source=citation.source(reference),
        authors=_credits(document.authors, affiliations),
        editors=_credits(document.editors, affiliations),
        affiliations=affiliations,
        downloads=downloads,
        restriction=document.restriction
        or (series and series.restriction)
        or (archive and archive.restriction),
        doi_url=document.doi and doi_address(document.doi),
        facts=_facts(reference),
        subjects=[(code, jel.CLASSES[code[0]]) for code in document.jel],
        related=[
            (_RELATIONS.get(field, "Another version"), _related(catalogue, other))
            for field, other in document.related
        ],
        citations=_citations(reference),
        head_tags=head_tags(reference, _pdf_url(downloads, base_url)),
        search_id=FIRST_DOCUMENT + held.number,
    )


def _trail(catalogue: Catalogue, series: str) -> list[Link]:
    archive = handle.archive_of(series)
    steps = (
        (handle.archive_path(archive), f"archive:{archive}"),
        (handle.series_path(series), f"series:{series}"),
    )
    return [Link(path, about.label) for path, key in steps if (about := catalogue.about(key))]


def _credits(people: tuple[Authorship, ...], affiliations: list[Organisation]) -> list[Credit]:
    numbers = {place: str(number) for number, place in enumerate(affiliations, 1)}
    return [
        Credit(
            str(person.name),
            (slug := keys.author_slug(person.name)) and handle.author_path(slug),
            ",".join([numbers[place] for place in person.workplaces if place in numbers]),
            person.homepage,
        )
        for person in people
    ]


def _download(catalogue: Catalogue, file: File) -> Download | None:
    media_type = file.format or ("application/pdf" if file.url.lower().endswith(".pdf") else "")
    label = _FORMATS.get(media_type) or media_type.rpartition("/")[2].removeprefix("x-")[:20]
    if not file.url.startswith(LOCAL_FILES):
        return Download(
            file.url, label, file.url.split("/", 3)[2].partition("?")[0].removeprefix("www."), file
        )
    address = catalogue.own_address(keys.own_file(file.url, ""))
    return Download(_ROOT + address, label, "", file) if address else None


def _pdf_url(downloads: list[Download], base_url: str) -> str:
    """Scholar wants an absolute address, which a file of our own has only on a site that has one."""
    urls = [download.url for download in downloads if download.format == "PDF"]
    absolute = (
        base_url + url.removeprefix(_ROOT) if url.startswith(_ROOT) else url for url in urls
    )
    return next((url for url in absolute if "://" in url), "")


def _related(catalogue: Catalogue, other: str) -> Link:
    return Link(*found) if (found := catalogue.title_of(other)) else Link("", other)


def _facts(reference: Reference) -> list[tuple[str, str]]:
    document: Document = reference.document
    facts = [
        ("Date", str(document.date or "")),
        ("Revised", "; ".join(map(str, document.revised))),
        ("Status", document.publication_status),
        ("Journal", document.journal),
        ("Book", document.book_title),
        ("Series", document.series_name),
        ("Number", document.number),
        ("Volume", document.volume),
        ("Issue", document.issue),
        ("Chapter", document.chapter),
        ("Pages", document.pages),
        ("Length", document.length),
        ("Edition", document.edition),
        ("Version", document.version),
        ("Written in", document.programming_language),
        ("Requires", document.requires),
        ("Size", document.size),
        ("Language", document.language),
        (
            "Publisher",
            "; ".join([p.name for p in document.providers if p.name]) or reference.publisher,
        ),
        ("ISBN", document.isbn),
        ("ISSN", reference.issn),
        ("Notification", document.notification),
        *[
            (scheme.removeprefix("Classification-"), codes)
            for scheme, codes in document.classifications
        ],
    ]
    return [fact for fact in facts if fact[1]]


def _citations(reference: Reference) -> list[Citation]:
    name = reference.key.replace(":", "-")
    forms = (
        ("Text", citation.entry(reference), "txt", "text/plain"),
        ("BibTeX", bibtex.entry(reference), "bib", "application/x-bibtex"),
        ("RIS", ris.entry(reference), "ris", "application/x-research-info-systems"),
    )
    return [
        Citation(
            label,
            text,
            f"{name}.{ending}",
            f"data:{media_type};charset=utf-8;base64,{b64encode(text.encode()).decode()}",
        )
        for label, text, ending, media_type in forms
    ]
