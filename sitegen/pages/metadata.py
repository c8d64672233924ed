"""The tags that Google Scholar, Zotero and search engines read. None is ever empty."""

from markupsafe import Markup, escape
from msgspec import json

from sitegen.model.name import Name
from sitegen.model.records import Authorship
from sitegen.model.reference import Reference
from sitegen.model.url import doi_address

Tags = list[tuple[str, str]]

_DC_TYPES = {
    "paper": "workingpaper",
    "article": "article",
    "book": "book",
    "chapter": "bookSection",
    "software": "Software",
}
_SCHEMA_TYPES = {
    "paper": ["ScholarlyArticle", "Report"],
    "article": "ScholarlyArticle",
    "book": "Book",
    "chapter": "Chapter",
    "software": "SoftwareSourceCode",
}


def head_tags(reference: Reference, pdf_url: str) -> Markup:
    document = reference.document
    title, abstract = document.heading.as_plain(), document.abstract.as_plain()
    names = [author.name.inverted() for author in document.authors]
    tags = [
        *_scholar(reference, title, abstract, names, pdf_url),
        *_dublin_core(reference, title, abstract, names),
    ]
    # Escaped in one go: no value holds a control character, so two of them can mark the places.
    marked = "".join([f"\1{name}\2{value}\3" for name, value in tags if value])
    metas = (
        str(escape(marked))
        .replace("\1", '<meta name="')
        .replace("\2", '" content="')
        .replace("\3", '">\n')
    )
    linked_data = (
        json.encode(_schema_org(reference, title, abstract)).decode().replace("<", "\\u003c")
    )
    return Markup(
        '<link rel="schema.DC" href="http://purl.org/dc/elements/1.1/">\n'
        f'{metas}<script type="application/ld+json">{linked_data}</script>'
    )


def _scholar(
    reference: Reference, title: str, abstract: str, names: list[str], pdf_url: str
) -> Tags:
    document, date = reference.document, reference.document.date
    first_page, last_page = reference.page_range
    if len(names) == 1 and " " in document.authors[0].name.family:
        names = [
            str(document.authors[0].name)
        ]  # Zotero would take "van der Berg, Jan Willem" for two.
    return [
        ("citation_title", title),
        *[("citation_author", name) for name in names],
        *[("citation_editor", editor.name.inverted()) for editor in document.editors],
        (
            "citation_publication_date",
            ""
            if not date
            else f"{date.year}/{date.month}/{date.day}"
            if date.day
            else str(date.year),
        ),
        *_scholar_source(reference, title),
        ("citation_volume", document.volume),
        ("citation_issue", document.issue),
        ("citation_firstpage", first_page),
        ("citation_lastpage", last_page),
        ("citation_issn", reference.issn),
        ("citation_isbn", document.isbn),
        ("citation_doi", document.doi),
        ("citation_language", document.language),
        ("citation_keywords", "; ".join(document.keywords)),
        ("citation_abstract", abstract),
        ("citation_public_url", reference.base_url and reference.url),
        ("citation_pdf_url", pdf_url),
    ]


def _scholar_source(reference: Reference, title: str) -> Tags:
    """Zotero takes the type from these, so a working paper's series is never a journal."""
    series = ("citation_series_title", reference.series_name)
    publisher = ("citation_publisher", reference.publisher)
    match reference.document.type:
        case "paper":
            return [
                series,
                (
                    "citation_technical_report_institution",
                    reference.publisher or reference.series_name,
                ),
                ("citation_technical_report_number", reference.document.number),
            ]
        case "article":
            return [("citation_journal_title", reference.container), publisher]
        case "chapter":
            return [("citation_inbook_title", reference.container), publisher]
    return [series, publisher]


def _dublin_core(reference: Reference, title: str, abstract: str, names: list[str]) -> Tags:
    document = reference.document
    return [
        ("DC.title", title),
        *[("DC.creator", name) for name in names],
        *[("DC.contributor", editor.name.inverted()) for editor in document.editors],
        *[("DC.subject", keyword) for keyword in document.keywords],
        ("DC.description", abstract),
        ("DC.date", document.date.as_iso() if document.date else ""),
        ("DC.type", _DC_TYPES[document.type]),
        ("DC.publisher", reference.publisher),
        ("DC.identifier", document.handle),
        ("DC.language", document.language),
    ]


def _schema_org(reference: Reference, title: str, abstract: str) -> dict[str, object]:
    document = reference.document
    whole = reference.container or reference.series_name
    whole_type = (
        {"article": "Periodical", "chapter": "Book"}.get(document.type)
        if reference.container
        else None
    )
    values = {
        "@context": "https://schema.org",
        "@type": _SCHEMA_TYPES[document.type],
        "name": title,
        "headline": title,
        "author": [_agent(author) for author in document.authors],
        "editor": [_agent(editor) for editor in document.editors],
        "datePublished": document.date and document.date.as_iso(),
        "abstract": abstract,
        "identifier": document.handle,
        "sameAs": document.doi and doi_address(document.doi),
        "url": reference.base_url and reference.url,
        "isPartOf": whole and {"@type": whole_type or "CreativeWorkSeries", "name": whole},
        "publisher": reference.publisher and {"@type": "Organization", "name": reference.publisher},
        "reportNumber": document.type == "paper" and document.number,
        "isbn": document.type == "book" and document.isbn,
        "inLanguage": document.language,
        "keywords": document.keywords,
        "encoding": [
            _encoding(file.url, file.format) for file in document.files if "://" in file.url
        ],
    }
    return {name: value for name, value in values.items() if value}


def _agent(person: Authorship) -> dict[str, str]:
    name: Name = person.name
    return {"@type": "Organization" if name.is_organisation() else "Person", "name": str(name)}


def _encoding(url: str, media_type: str) -> dict[str, str]:
    return {"@type": "MediaObject", "contentUrl": url} | (
        {"encodingFormat": media_type} if media_type else {}
    )
