"""A citation as plain text, in the author-date style of economics journals."""

from sitegen.model.reference import Reference
from sitegen.model.url import doi_address


def entry(reference: Reference) -> str:
    document = reference.document
    names = [str(person.name) for person in document.creators]
    if names:
        names[0] = document.creators[0].name.inverted()
    who = " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
    if names and not document.authors:
        who += ", eds." if len(names) > 1 else ", ed."
    year = f"({document.date.year if document.date else 'n.d.'})."
    title = _sentence(document.heading.as_plain())
    if document.type != "book":
        title = f'"{title}"'
    link = doi_address(document.doi) if document.doi else reference.url
    parts = [who, year, title] if who else [title, year]
    return " ".join(filter(None, [*parts, _sentence(source(reference)), link]))


def source(reference: Reference) -> str:
    """Where the document appeared."""
    document = reference.document
    pages = "–".join(filter(None, reference.page_range))
    if document.type == "article":
        issue = document.volume + (f"({document.issue})" if document.issue else "")
        parts = [f"{reference.container} {issue}".strip(), pages]
    elif document.type == "chapter" and reference.container:
        editors = ", ".join(str(editor.name) for editor in document.editors)
        parts = [
            f"In {reference.container}",
            editors and f"edited by {editors}",
            pages,
            reference.publisher,
        ]
    else:
        number = document.number and f"No. {document.number}"
        parts = [f"{reference.series_name} {number}".strip(), reference.publisher]
    return ", ".join(filter(None, parts))


def _sentence(text: str) -> str:
    return text if not text or text.endswith((".", "?", "!")) else text + "."
