"""The tags that Google Scholar, Zotero and search engines read. None is ever empty."""

from msgspec import json

from sitegen.model.date import Date
from sitegen.model.records import Authorship, Parallel
from sitegen.model.reference import Reference
from sitegen.model.url import doi_address
from sitegen.pages.compiler import escaped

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


def head_tags(reference: Reference, title: str, abstract: str, pdf_url: str) -> str:
    """As HTML."""
    document, date = reference.document, reference.document.date
    first_page, last_page = reference.page_range
    inverted = [escaped(author.name.inverted()) for author in document.authors]
    # Zotero would take a sole "van der Berg, Jan Willem" for two people.
    is_risky = len(inverted) == 1 and " " in document.authors[0].name.family
    names = [escaped(str(document.authors[0].name))] if is_risky else inverted
    editors = [escaped(editor.name.inverted()) for editor in document.editors]
    tags = [
        ("citation_publication_date", date and _scholar_date(date)),
        *_scholar_source(reference),
        ("citation_volume", document.volume),
        ("citation_issue", document.issue),
        ("citation_firstpage", first_page),
        ("citation_lastpage", last_page),
        ("citation_issn", reference.issn),
        ("citation_isbn", document.isbn),
        ("citation_doi", document.doi),
        ("citation_language", document.language),
        ("citation_keywords", "; ".join(document.keywords)),
        ("citation_public_url", reference.page_url),
        ("citation_pdf_url", pdf_url),
        ("DC.date", date and date.as_iso()),
        ("DC.type", _DC_TYPES[document.type]),
        ("DC.publisher", reference.publisher),
        ("DC.identifier", document.handle),
        ("DC.language", document.language),
    ]
    titles, abstracts = [escaped(title)], [escaped(abstract)] if abstract else []
    repeated = (
        ("citation_title", titles),
        ("citation_author", names),
        ("citation_editor", editors),
        ("citation_abstract", abstracts),
        ("DC.title", titles),
        ("DC.creator", inverted),
        ("DC.contributor", editors),
        ("DC.subject", map(escaped, document.keywords)),
    )
    linked_data = json.encode(_schema_org(reference, title, abstract)).decode()
    return "".join(
        [
            '<link rel="schema.DC" href="http://purl.org/dc/elements/1.1/">\n',
            *[
                f'<meta name="{name}" content="{value}">\n'
                for name, values in repeated
                for value in values
            ],
            *[
                f'<meta name="{name}" content="{escaped(value)}">\n'
                for name, value in tags
                if value
            ],
            *[tag for parallel in document.parallels for tag in _parallel_tags(parallel)],
            '<script type="application/ld+json">',
            linked_data.replace("<", "\\u003c"),
            "</script>",
        ]
    )


def _parallel_tags(parallel: Parallel) -> list[str]:
    """Not `DC.title`, nor Scholar's tags: a second title there would be taken for the first."""
    tags = [
        ("DC.title.alternative", parallel.title.as_plain()),
        *[("DC.subject", keyword) for keyword in parallel.keywords],
    ]
    return [
        f'<meta name="{name}" lang="{parallel.language}" content="{escaped(value)}">\n'
        for name, value in tags
        if value
    ]


def _scholar_date(date: Date) -> str:
    """Scholar takes a whole date or a year, and nothing between."""
    return f"{date.year}/{date.month}/{date.day}" if date.day else str(date.year)


def _scholar_source(reference: Reference) -> list[tuple[str, str]]:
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
        "alternateName": document.parallels
        and [each.title.as_plain() for each in document.parallels if each.title],
        "author": [_agent(author) for author in document.authors],
        "editor": [_agent(editor) for editor in document.editors],
        "datePublished": document.date and document.date.as_iso(),
        "abstract": abstract,
        "identifier": document.handle,
        "sameAs": document.doi and doi_address(document.doi),
        "url": reference.page_url,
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
    name = person.name
    return {"@type": "Organization" if name.is_organisation() else "Person", "name": str(name)}


def _encoding(url: str, media_type: str) -> dict[str, str]:
    return {"@type": "MediaObject", "contentUrl": url} | (
        {"encodingFormat": media_type} if media_type else {}
    )
