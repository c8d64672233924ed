"""The whole index in the cache, kept true block by block."""

import sqlite3
from collections import defaultdict
from contextlib import closing
from functools import partial
from pathlib import Path

from msgspec import msgpack

from sitegen.catalogue import store
from sitegen.catalogue.database import note, open_database, open_for_reading, set_note
from sitegen.catalogue.lookups import Catalogue
from sitegen.catalogue.update import Changes
from sitegen.search.blocks import Analysis, analyse
from sitegen.search.cuts import cut, shard_of
from sitegen.search.layout import CARDS_PER_CHUNK, FIRST_DOCUMENT, SHARD_BYTES, Block, is_form
from sitegen.search.postings import head, splice
from sitegen.search.shards import FILE_NAME, SCHEMA, shards_of
from sitegen.workers import Workers

_PENDING_BYTES = 300 * 2**20
_TERM_OVERHEAD = 6


def update_index(
    cache: Path, content: Path, catalogue: Catalogue, changes: Changes, workers: Workers
) -> set[str]:
    """Returns the keys of the parts of the index that have changed."""
    file = cache / FILE_NAME
    with closing(open_database(file, SCHEMA)) as index:
        is_current = bool(changes.since) and note(index, "revision") == changes.since
    if not is_current:
        file.unlink()
    blocks = _blocks(catalogue, changes if is_current else None)
    with closing(open_database(file, SCHEMA)) as index, index:
        merger = _Merger(index)
        for block, packed in zip(
            blocks, workers.map("Indexing", partial(_analysed, cache, content), blocks), strict=True
        ):
            merger.replace(block, packed)
        dirty = merger.finish(list(SHARD_BYTES) if not is_current else [])
        set_note(index, "revision", changes.revision)
    ids = [FIRST_DOCUMENT + number for number in changes.numbers]
    return (
        dirty
        | ({"search"} if ids else set())
        | {f"cards:{each // CARDS_PER_CHUNK}" for each in ids}
    )


def _blocks(catalogue: Catalogue, changes: Changes | None) -> list[Block]:
    if changes is None:
        numbers, with_text = catalogue.numbers(), catalogue.numbers_with_text()
    else:
        numbers = changes.numbers
        with_text = [
            *numbers,
            *catalogue.numbers_filed_under(key for key in changes.keys if key.startswith("file:")),
        ]
    blocks = {Block.around(FIRST_DOCUMENT + number, full_text=False) for number in numbers}
    blocks |= {Block.around(FIRST_DOCUMENT + number, full_text=True) for number in with_text}
    if changes is None or "pages" in changes.keys:
        blocks.add(Block(0, full_text=False))
    return sorted(blocks)


def _analysed(cache: Path, content: Path, block: Block) -> bytes:
    with closing(open_for_reading(cache / store.FILE_NAME)) as database:
        return msgpack.encode(analyse(Catalogue(database), content, block))


class _Merger:
    """Splices the runs that have changed into their terms' lists."""

    def __init__(self, index: sqlite3.Connection) -> None:
        self._index = index
        self._pending: dict[str, dict[str, str]] = defaultdict(dict)
        self._pending_bytes = 0
        self._sizes: dict[str, dict[str, int]] = {}
        self._changed: dict[str, list[str]] = defaultdict(list)

    def replace(self, block: Block, packed: bytes) -> None:
        stored = self._index.execute(
            "SELECT analysis FROM blocks WHERE start = ? AND full_text = ?", block
        ).fetchone()
        new = msgpack.decode(packed, type=Analysis)
        old = msgpack.decode(stored[0], type=Analysis).runs if stored else {}
        for lexicon, runs in new.runs.items():
            before, pending = old.get(lexicon), self._pending[lexicon]
            if before:
                emptied = dict.fromkeys(before.keys() - runs.keys(), head(block.start))
                runs = emptied | {
                    term: run for term, run in runs.items() if before.get(term) != run
                }
            for term, run in runs.items():
                pending[term] = pending.get(term, "") + run
        self._index.execute(
            "REPLACE INTO blocks VALUES (?, ?, ?, ?, ?)",
            (*block, new.count, msgpack.encode(new.lengths), packed),
        )
        self._pending_bytes += len(packed)
        if self._pending_bytes > _PENDING_BYTES:
            self._flush()

    def finish(self, also: list[str]) -> set[str]:
        """Cuts the changed lexicons again, and these too."""
        self._flush()
        dirty = set()
        for lexicon in {*self._changed, *also}:
            sizes = self._sizes_of(lexicon)
            terms = sorted(sizes)
            in_order = [sizes[term] for term in terms]
            old, new = shards_of(self._index, lexicon), cut(terms, in_order, SHARD_BYTES[lexicon])
            self._index.execute(
                "REPLACE INTO lexicons VALUES (?, ?, ?)",
                (lexicon, msgpack.encode(new), msgpack.encode((terms, in_order))),
            )
            prefixes = {
                prefix for prefix in old.keys() | new.keys() if old.get(prefix) != new.get(prefix)
            }
            if old:
                prefixes.update(shard_of(term, new) for term in self._changed[lexicon])
            dirty |= {"search", *(f"shard:{lexicon}:{prefix}" for prefix in prefixes)}
        return dirty

    def _flush(self) -> None:
        while self._pending:
            lexicon, lists = self._pending.popitem()
            if lists:
                self._write(lexicon, lists)
        self._pending_bytes = 0

    def _write(self, lexicon: str, lists: dict[str, str]) -> None:
        sizes = self._sizes_of(lexicon)
        self._changed[lexicon] += lists
        where = "FROM postings WHERE lexicon = ? AND term = ?"
        for term in lists.keys() & sizes.keys():
            (before,) = self._index.execute(f"SELECT list {where}", (lexicon, term)).fetchone()
            lists[term] = splice(before, lists[term])
            if not lists[term]:
                self._index.execute(f"DELETE {where}", (lexicon, term))
                del lists[term], sizes[term]
        terms = sorted(lists)
        self._index.executemany(
            "REPLACE INTO postings VALUES (?, ?, ?)",
            ((lexicon, term, lists[term]) for term in terms),
        )
        sizes.update(
            (term, len(term) + _TERM_OVERHEAD + (0 if is_form(term) else len(lists[term])))
            for term in terms
        )

    def _sizes_of(self, lexicon: str) -> dict[str, int]:
        if lexicon not in self._sizes:
            row = self._index.execute(
                "SELECT sizes FROM lexicons WHERE name = ?", (lexicon,)
            ).fetchone()
            self._sizes[lexicon] = dict(zip(*msgpack.decode(row[0]), strict=True)) if row else {}
        return self._sizes[lexicon]
