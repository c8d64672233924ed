"""The words of a block of documents, as arrays from which its runs are cut."""

import struct
from collections.abc import Sequence

import numpy as np

from sitegen.model.words import MAX_WORD, chunk_words, chunks, lower
from sitegen.search.layout import AUTHOR, FIELDS, FORM_MARK
from sitegen.search.postings import Numbers, encode_runs, head
from sitegen.search.stems import STOP_WORDS, stem

Runs = dict[str, str]

_GAP = b"|"
"""Stands between two names or keywords, so that no phrase spans both. Its number is 0."""
_NUMBER = struct.Struct("=i")


class _Forms(dict[bytes, bytes]):
    """Numbers the written forms. Each distinct chunk of text is analysed only once."""

    def __init__(self) -> None:
        super().__init__({_GAP: _NUMBER.pack(0)})
        self.numbers = {"": 0}

    def __missing__(self, chunk: bytes) -> bytes:
        numbers = self.numbers
        if chunk.isascii():
            packed = _NUMBER.pack(numbers.setdefault(chunk[:MAX_WORD].decode(), len(numbers)))
        else:
            packed = b"".join(
                [
                    _NUMBER.pack(numbers.setdefault(word, len(numbers)))
                    for word in chunk_words(chunk)
                ]
            )
        self[chunk] = packed
        return packed


class Occurrences:
    """Every word of every field: its written form, document, field and position."""

    def __init__(self, start: int, documents: dict[int, Sequence[Sequence[str]]]) -> None:
        """Each document has, for each of `FIELDS`, the texts in that field."""
        forms = _Forms()
        fields = [
            b"".join(map(forms.__getitem__, _chunks(texts)))
            for document in documents.values()
            for texts in document
        ]
        sizes = np.array([len(field) // _NUMBER.size for field in fields], np.int64)
        form = np.frombuffer(b"".join(fields), np.int32).astype(np.int64)
        slot = np.repeat(np.arange(len(fields)), sizes)
        first = (np.cumsum(sizes) - sizes)[slot]
        # All the words of a name share a position, so that a name is found in either order.
        gaps = np.cumsum(form == 0) - (form == 0)
        position = np.where(
            slot % len(FIELDS) == AUTHOR, gaps - gaps[first], np.arange(len(form)) - first
        )
        is_word = form > 0
        self._start = start
        self._ids = np.array(list(documents), np.int64)
        self._written = list(forms.numbers)
        self._lowered = [form.lower() if form.isascii() else lower(form) for form in self._written]
        self._form, self._slot, self._position = form[is_word], slot[is_word], position[is_word]

    def positions(self) -> Runs:
        """By written form: `turkey`, and `turkey Turkey` where it has capitals."""
        names = [
            low if low == form else f"{low} {form}"
            for low, form in zip(self._lowered, self._written, strict=True)
        ]
        order = np.argsort(self._form.astype(np.min_scalar_type(len(names))), kind="stable")
        document, field = np.divmod(self._slot[order], len(FIELDS))
        place = self._position[order] * len(FIELDS) + field
        return encode_runs(names, self._form[order], self._ids[document], [place], self._start)

    def words(self) -> tuple[Runs, list[int]]:
        """By stem, or by name, with what BM25 needs. Also the total length of each field."""
        terms: dict[str, int] = {}
        is_name = self._slot % len(FIELDS) == AUTHOR
        as_names, _ = self._numbered(self._form[is_name], terms, stemmed=False)
        as_stems, forms = self._numbered(self._form[~is_name], terms, stemmed=True)
        term = np.where(is_name, as_names[self._form], as_stems[self._form])
        term, slot = term[term >= 0], self._slot[term >= 0]
        slots = max(len(self._ids) * len(FIELDS), 1)
        lengths = np.bincount(slot, minlength=len(self._ids) * len(FIELDS))
        pairs, counts = np.unique(term * slots + slot, return_counts=True)
        term, slot = np.divmod(pairs, slots)
        document, field = np.divmod(slot, len(FIELDS))
        columns = [(counts - 1) * len(FIELDS) + field, lengths[slot]]
        runs = encode_runs(list(terms), term, self._ids[document], columns, self._start)
        runs.update(dict.fromkeys(forms, head(self._start) + "0"))
        return runs, lengths.reshape(-1, len(FIELDS)).sum(axis=0).tolist()

    def _numbered(
        self, used: Numbers, terms: dict[str, int], *, stemmed: bool
    ) -> tuple[Numbers, list[str]]:
        """The term of each form (-1 for a stop word), and the forms unlike their stems."""
        numbers, forms = [-1] * len(self._lowered), []
        for form in np.flatnonzero(np.bincount(used)).tolist():
            word = term = self._lowered[form]
            if stemmed and word in STOP_WORDS:
                continue
            if stemmed and (term := stem(word)) != word:
                forms.append(word + FORM_MARK + term)
            numbers[form] = terms.setdefault(term, len(terms))
        return np.array(numbers, np.int64), forms


def _chunks(texts: Sequence[str]) -> list[bytes]:
    if len(texts) == 1:
        return chunks(texts[0])
    found: list[bytes] = []
    for text in texts:
        found += chunks(text)
        found.append(_GAP)
    return found
