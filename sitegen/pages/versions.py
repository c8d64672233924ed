"""The other versions of a document, as its page shows them."""

from sitegen.catalogue.lookups import Catalogue, Held
from sitegen.pages.site import Link

_RELATIONS = {"In-Book": "In the book", "HasChapter": "Chapters", "Software-Handle": "Software"}


def of_document(catalogue: Catalogue, held: Held) -> dict[str, list[Link]]:
    document = held.document
    related: dict[str, list[Link]] = {}
    for field, other in document.related:
        relation = _RELATIONS.get(field) or (
            "Described in" if document.type == "software" else "Other versions"
        )
        related.setdefault(relation, []).append(Link(*(catalogue.title_of(other) or ("", other))))
    return related
