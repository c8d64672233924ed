"""Reasons to believe that documents have not really gone."""

import sqlite3
from collections import Counter
from pathlib import PurePosixPath

from sitegen.catalogue.register import Row
from sitegen.catalogue.store import stored_problems
from sitegen.errors import SitegenError

GO_AHEAD = "If they have really gone, build again with --allow-withdrawals."


def is_large_part(gone: int, total: int) -> bool:
    return gone > 1000 or (gone > 5 and gone > total / 5) or gone == total > 0


def refuse_unreadable(store: sqlite3.Connection, withdrawn: list[Row]) -> None:
    unreadable = {name for (name,) in store.execute("SELECT name FROM files WHERE records = 0")}
    places = (place.as_posix() for row in withdrawn for place in _with_folders(row.file))
    counts = Counter(place for place in places if place in unreadable) if unreadable else None
    if not counts:
        return
    causes = {problem.file: problem.message for problem in stored_problems(store)}
    lines = [
        f"{file} held {count:,} of the documents, and now has no records. {causes.get(file, '')}"
        for file, count in sorted(counts.items())
    ]
    remedy = "Nothing was changed. Restore the file, or delete it to withdraw its documents."
    raise SitegenError("\n".join([*lines, remedy]))


def _with_folders(file: str) -> list[PurePosixPath]:
    return [PurePosixPath(file), *PurePosixPath(file).parents]


def refuse_mass_withdrawal(withdrawn: list[Row], listed_before: int) -> None:
    if is_large_part(len(withdrawn), listed_before):
        files = [file for file, _ in Counter(row.file for row in withdrawn).most_common(3)]
        raise SitegenError(
            f"This build would withdraw {len(withdrawn):,} of {listed_before:,} documents,"
            " such as those of"
            f" {', '.join(files)}. Nothing was changed. Is the content folder complete? {GO_AHEAD}"
        )


def refuse_lost_register(store: sqlite3.Connection, published: set[str]) -> None:
    """Without its register, a build would delete pages and leave no notices."""
    unknown = published - {path for (path,) in store.execute("SELECT path FROM register")}
    if is_large_part(len(unknown), len(published)):
        raise SitegenError(
            f"This build would remove {len(unknown):,} of the {len(published):,} documents in"
            " the output"
            " folder: the content folder knows nothing of them. Nothing was changed. Is it"
            " the right"
            " folder, and complete with its register.tsv? For another catalogue, give"
            f" another --output. {GO_AHEAD}"
        )
