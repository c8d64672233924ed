"""What RePEc demands of an archive, and a sheet or a reference manager's file does not have."""

from msgspec import structs

from sitegen.model.name import Name
from sitegen.model.records import Archive, Authorship, Document, Record, Series
from sitegen.model.url import is_local

EXAMPLE_URL = "https://example.org/"
EXAMPLE_EMAIL = "maintainer@example.org"


def fit_for_repec(record: Record, base_url: str) -> Record:
    """Where the settings do not say, the reserved example domain stands in."""
    base_url = base_url or EXAMPLE_URL
    if isinstance(record, Archive):
        record = structs.replace(record, url=f"{base_url}RePEc/{record.handle.rpartition(':')[2]}/")
    if isinstance(record, Archive | Series):
        return structs.replace(record, maintainer_email=record.maintainer_email or EXAMPLE_EMAIL)
    if not isinstance(record, Document):
        return record
    is_credited = record.authors or (record.type == "book" and record.editors)
    return structs.replace(
        record,
        authors=record.authors if is_credited else (Authorship(Name("Anonymous")),),
        files=tuple(
            structs.replace(file, url=base_url + file.url) if is_local(file.url) else file
            for file in record.files
        ),
    )
