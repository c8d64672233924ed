"""The output folder: whose it is, what is in it, and what may be removed from it."""

import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from sitegen.catalogue.content import OUTPUT_MARKER
from sitegen.errors import UsageError
from sitegen.publish.writer import DRAFT, Writer, file_digest

OWN_FOLDERS = """
    RePEc archives authors browse discussion feeds files institutions manifest pages papers records
    register reports resolve search series spare static subjects usage
""".split()
"""What the site does not need is removed from these; elsewhere, only what the manifest listed."""
LOCK = ".sitegen-lock"

_UNFINISHED = ".sitegen-unfinished"
_DRAFTS = re.compile(re.escape(DRAFT) + "-")
_OPTIONAL = re.compile(
    rf"{_DRAFTS.pattern}|(?:robots\.txt|feed\.xml|(?:status|mirrors|my-catalogue)\.html|"
    r"opensearch\.xml|sitemap(?:-\d+)?\.xml)$"
)
_MARKER_TEXT = "sitegen writes this folder, and removes from it what the site no longer needs.\n"


class Output:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._prefix = f"{root}{os.sep}"

    def visible_names(self) -> list[str]:
        return sorted(name for name in os.listdir(self.root) if not name.startswith("."))

    def claim(self) -> None:
        """Marks an empty folder as ours, and refuses an unmarked one that is not empty."""
        if self.root.exists() and not self.root.is_dir():
            raise UsageError(
                f"The output {self.root} is a file. Give --output a new or empty folder."
            )
        self.root.mkdir(parents=True, exist_ok=True)
        others = self.visible_names()
        if (self.root / OUTPUT_MARKER).exists():
            self._refuse_false_folders()
            return
        if others:
            raise UsageError(
                f"The output folder {self.root} holds files that sitegen did not write, such as"
                f" {others[0]!r}. Nothing was changed. Give --output a new or empty folder."
            )
        (self.root / OUTPUT_MARKER).write_text(_MARKER_TEXT)

    def _refuse_false_folders(self) -> None:
        for folder in (self.root / name for name in OWN_FOLDERS):
            if folder.is_symlink() or folder.is_file():
                raise UsageError(
                    f"{folder} is a link or a file, where sitegen keeps a folder of its own and"
                    " removes files from it. Nothing was changed. Move it out of the way."
                )

    def is_unfinished(self) -> bool:
        return (self.root / _UNFINISHED).exists()

    def begin(self) -> Writer:
        """A first site is made in a hidden folder, which is quicker, and shown by `reveal`."""
        (self.root / _UNFINISHED).touch()
        shutil.rmtree(self.root / DRAFT, ignore_errors=True)
        is_first = not self.visible_names()
        return Writer(str(self.root / DRAFT if is_first else self.root), is_first)

    def reveal(self) -> None:
        if (draft := self.root / DRAFT).exists():
            for made in sorted(draft.iterdir(), key=Path.is_file):
                made.replace(self.root / made.name)
            draft.rmdir()

    def finish(self) -> int:
        """Returns the time by the folder's own clock, which on a network disk is not ours."""
        flag = self.root / _UNFINISHED
        flag.touch()
        now = flag.stat().st_mtime_ns
        flag.unlink()
        return now

    def remove(self, paths: Iterable[str]) -> int:
        """Never through a link, which may lead to someone's originals."""
        removed, root = 0, self.root.resolve()
        for file in (root / path for path in paths):
            if file.parent.resolve() == file.parent and (file.is_file() or file.is_symlink()):
                file.unlink()
                removed += 1
            with suppress(OSError):
                for folder in file.relative_to(root).parents[:-1]:
                    (root / folder).rmdir()
        return removed

    def own_files(self) -> Iterator[str]:
        """What is in our folders, and what an unfinished build left that no manifest lists."""
        unlisted = _OPTIONAL if self.is_unfinished() else _DRAFTS
        yield from filter(unlisted.match, os.listdir(self.root))
        for top in OWN_FOLDERS:
            for folder, folders, names in os.walk(self._prefix + top):
                folders[:] = [name for name in folders if not name.startswith(".")]
                within = folder[len(self._prefix) :].replace(os.sep, "/")
                yield from (
                    f"{within}/{name}" for name in names if name[0] != "." or name.startswith(DRAFT)
                )

    def is_damaged(self, path: str, digest: str, size: int, since: int) -> bool:
        """Whether a file is gone, or was changed after the time when we left it."""
        try:
            status = os.stat(self._prefix + path)
            return status.st_size != size or (
                status.st_ctime_ns >= since and file_digest(self._prefix + path) != digest
            )
        except OSError:
            return True
