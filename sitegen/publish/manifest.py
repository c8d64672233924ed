"""The list of published files, in `sha256sum`'s format: parts under one small index.

A folder's files share a part, so that one new paper changes few parts.
"""

import re
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

INDEX = "manifest/index.sha256"
PARTS = 64
OWN_PART = PARTS
"""Where the ledger keeps the parts themselves: the index is their list."""

_LINE = re.compile(r"[0-9a-f]{64}  ((?:[^/\\:.][^/\\]*/)*[^/\\]+)")


def part_of(path: str) -> int:
    folder = path.rpartition("/")[0]
    return OWN_PART if folder == "manifest" else zlib.crc32(folder.encode()) % PARTS


def part_path(part: int) -> str:
    return f"manifest/{part:02}.sha256"


def listing(files: Iterable[tuple[str, str]]) -> bytes:
    return "".join([f"{digest}  {path}\n" for path, digest in files]).encode()


def published_paths(root: Path) -> Iterator[str]:
    """What the manifest in a folder lists, as far as it is readable and stays in the folder."""
    for part in range(PARTS):
        file = root / part_path(part)
        for line in file.read_text("utf-8", "replace").split("\n") if file.is_file() else []:
            if (match := _LINE.fullmatch(line)) and not match[1].endswith(".."):
                yield match[1]
