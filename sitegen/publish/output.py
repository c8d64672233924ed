"""The output folder. Every published file is whole at every moment."""

import filecmp
import hashlib
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from sitegen.catalogue.content import OUTPUT_MARKER
from sitegen.errors import UsageError

OWN_FOLDERS = (
    "archives",
    "authors",
    "browse",
    "files",
    "manifest",
    "pages",
    "papers",
    "search",
    "series",
    "static",
)
"""Whatever the site does not need is removed from these. Elsewhere, only what the manifest listed."""
LOCK = ".sitegen-lock"

_UNFINISHED = ".sitegen-unfinished"
_DRAFT = ".sitegen-draft-"
_MARKER_TEXT = "sitegen writes this folder, and removes from it what the site no longer needs.\n"
_CREATE = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | getattr(os, "O_BINARY", 0)


class Output:
    def __init__(self, root: Path, *, is_empty: bool = False) -> None:
        """Where the folder is known to hold no site yet, no file needs comparing first."""
        self.root, self._is_empty = root, is_empty
        self._prefix = f"{root}{os.sep}"
        self._draft = f"{_DRAFT}{os.getpid()}"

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
            return
        if others:
            raise UsageError(
                f"The output folder {self.root} holds files that sitegen did not write, such as"
                f" {others[0]!r}. Nothing was changed. Give --output a new or empty folder."
            )
        (self.root / OUTPUT_MARKER).write_text(_MARKER_TEXT)

    def is_unfinished(self) -> bool:
        return (self.root / _UNFINISHED).exists()

    def begin(self) -> None:
        (self.root / _UNFINISHED).touch()

    def finish(self) -> int:
        """Returns the time by the folder's own clock, which a network disk does not share with ours."""
        flag = self.root / _UNFINISHED
        flag.touch()
        now = flag.stat().st_mtime_ns
        flag.unlink()
        return now

    def write(self, path: str, content: bytes | Path) -> tuple[str, int, bool]:
        """Returns the file's digest, its size, and whether it had to be written."""
        target = self._prefix + path
        if isinstance(content, Path):
            changed = not (os.path.isfile(target) and filecmp.cmp(content, target, shallow=False))
            if changed:
                self._replace(target, content)
            return file_digest(target), os.path.getsize(target), changed
        if changed := self._is_empty or not _holds(target, content):
            self._replace(target, content)
        return hashlib.sha256(content).hexdigest(), len(content), changed

    def _replace(self, target: str, content: bytes | Path) -> None:
        folder = target.rpartition("/")[0] if "/" in target[len(self._prefix) :] else str(self.root)
        draft = f"{folder}/{self._draft}"
        try:
            try:
                _create(draft, content)
                os.replace(draft, target)
            except (FileNotFoundError, NotADirectoryError, IsADirectoryError):
                self._make_way(Path(target))
                _create(draft, content)
                os.replace(draft, target)
        except OSError as error:
            with suppress(OSError):
                os.unlink(draft)
            raise OSError(
                error.errno,
                error.strerror,
                content if isinstance(content, Path) and error.filename == str(content) else target,
            ) from None

    def _make_way(self, target: Path) -> None:
        """Among the copied files, a folder may take the name of a file, or a file that of a folder."""
        if target.is_relative_to(self.root / "files"):
            if target.is_dir() and not target.is_symlink():
                shutil.rmtree(target)
            for above in target.relative_to(self.root).parents:
                if (self.root / above).is_file():
                    (self.root / above).unlink(missing_ok=True)
        target.parent.mkdir(parents=True, exist_ok=True)

    def remove(self, paths: Iterable[str]) -> int:
        removed = 0
        for path in paths:
            file = self.root / path
            if file.is_file() or file.is_symlink():
                file.unlink()
                removed += 1
            for folder in Path(path).parents[:-1]:
                with suppress(OSError):
                    (self.root / folder).rmdir()
        return removed

    def own_files(self) -> Iterator[str]:
        """What is in our folders, and the drafts that a killed build left behind."""
        yield from (name for name in os.listdir(self.root) if name.startswith(_DRAFT))
        for top in OWN_FOLDERS:
            if (self.root / top).is_symlink():
                continue
            for folder, folders, names in os.walk(self._prefix + top):
                folders[:] = [name for name in folders if not name.startswith(".")]
                within = folder[len(self._prefix) :].replace(os.sep, "/")
                yield from (
                    f"{within}/{name}"
                    for name in names
                    if name[0] != "." or name.startswith(_DRAFT)
                )

    def is_damaged(self, path: str, digest: str, size: int, since: int) -> bool:
        """Whether a file is gone, or was changed after the time when we left it."""
        try:
            status = os.stat(self._prefix + path)
            return status.st_size != size or (
                status.st_mtime_ns >= since and file_digest(self._prefix + path) != digest
            )
        except OSError:
            return True


def file_digest(file: str | Path) -> str:
    with open(file, "rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _holds(target: str, content: bytes) -> bool:
    try:
        if not os.access(target, os.R_OK):
            return False
        with open(target, "rb", buffering=0) as stream:
            return stream.read(len(content) + 1) == content
    except OSError:
        return False


def _create(file: str, content: bytes | Path) -> None:
    if isinstance(content, Path):
        shutil.copyfile(content, file)
        return
    descriptor = os.open(file, _CREATE, 0o666)
    try:
        while content:
            content = content[os.write(descriptor, content) :]
    finally:
        os.close(descriptor)
