"""Which lines of a log have been counted before.

A line's mark is a digest of its time, path and status, and of nothing that tells who asked or what
they searched for. Counted lines are remembered as stretches of at most a day, each by digests of
its first and its last 1, 2, 4, … marks. So a stretch is known anywhere in a log, and so is a piece
of one at the log's start or end.
"""

from collections import defaultdict
from collections.abc import Iterator
from hashlib import blake2b
from itertools import pairwise
from typing import IO

from sitegen.catalogue.usage import Stretch
from sitegen.usage.log import Hit

_SIZE = 6
_BLOCK = 4096


class Marks:
    """Those of one log, in a scratch file."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._last_day = file, 0
        self._day_starts: list[int] = []
        self.count = 0

    def add(self, hit: Hit) -> None:
        if hit.day > self._last_day:
            self._last_day = hit.day
            self._day_starts.append(self.count)
        line = f"{hit.day} {hit.time} {hit.path} {hit.status}"
        self._file.write(blake2b(line.encode(), digest_size=_SIZE).digest())
        self.count += 1

    def counted(self, known: list[Stretch]) -> list[range]:
        """In order, and without overlap."""
        found = list(self._from_heads(known))
        tail = self._tail(known, found[0].start if found else self.count)
        return [range(tail), *found] if tail else found

    def stretches_besides(self, counted: list[range]) -> Iterator[Stretch]:
        for before, after in pairwise([range(0), *counted, range(self.count, self.count)]):
            cuts = (line for line in self._day_starts if before.stop < line < after.start)
            for start, stop in pairwise([before.stop, *cuts, after.start]):
                if lines := range(start, stop):
                    heads, tails = self._heads(lines), self._tails(lines)
                    yield Stretch(len(lines), self._digest(lines), tuple(heads), tuple(tails))

    def _from_heads(self, known: list[Stretch]) -> Iterator[range]:
        by_first: dict[str, list[Stretch]] = defaultdict(list)
        for stretch in known:
            by_first[stretch.heads[0]].append(stretch)
        reached = 0
        for line, mark in self._each(range(self.count if known else 0)):
            if line >= reached and (candidates := by_first.get(mark)):
                fitting = [each for each in candidates if self._starts_at(each, line)]
                if longest := max(fitting, key=lambda each: each.lines, default=None):
                    candidates.remove(longest)  # A line just like it is another reader's.
                    reached = min(line + longest.lines, self.count)
                    yield range(line, reached)

    def _starts_at(self, stretch: Stretch, line: int) -> bool:
        lines = range(line, min(line + stretch.lines, self.count))
        return _agree(self._heads(lines), stretch.heads) and (
            len(lines) < stretch.lines or self._digest(lines) == stretch.whole
        )

    def _tail(self, known: list[Stretch], most: int) -> int:
        """How many lines at the start of the log are the end of a stretch."""
        by_last: dict[str, list[Stretch]] = defaultdict(list)
        for stretch in known:
            by_last[stretch.tails[0]].append(stretch)
        longest = max((stretch.lines for stretch in known), default=0)
        for line, mark in self._each(range(min(most, longest))):
            for stretch in by_last.get(mark, ()):
                if line < stretch.lines and _agree(self._tails(range(line + 1)), stretch.tails):
                    return line + 1
        return 0

    def _heads(self, lines: range) -> Iterator[str]:
        return (self._digest(lines[: 2**power]) for power in range(len(lines).bit_length()))

    def _tails(self, lines: range) -> Iterator[str]:
        return (self._digest(lines[-(2**power) :]) for power in range(len(lines).bit_length()))

    def _digest(self, lines: range) -> str:
        """That of one line is its mark."""
        if len(lines) == 1:
            return next(self._blocks(lines)).hex()
        digest = blake2b(digest_size=_SIZE)
        for block in self._blocks(lines):
            digest.update(block)
        return digest.hexdigest()

    def _each(self, lines: range) -> Iterator[tuple[int, str]]:
        marks = (mark for block in self._blocks(lines) for mark in block.hex(" ", _SIZE).split())
        return zip(lines, marks, strict=True)

    def _blocks(self, lines: range) -> Iterator[bytes]:
        for start in lines[::_BLOCK]:
            self._file.seek(start * _SIZE)
            yield self._file.read(min(_BLOCK, lines.stop - start) * _SIZE)


def _agree(ours: Iterator[str], theirs: tuple[str, ...]) -> bool:
    return all(one == other for one, other in zip(ours, theirs, strict=False))
