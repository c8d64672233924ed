"""Any remote of rclone's: S3, SFTP, WebDAV and the rest."""

import re
from pathlib import Path

from msgspec import Struct, json

from sitegen.publish.deploy.place import PiecemealPlace
from sitegen.publish.deploy.tool import Tool, ToolError
from sitegen.publish.manifest import folders_of

_NO_FOLDER = 3
"""rclone's exit status."""
_FEW = 500
"""Up to so many files, asking for each is quicker than listing their folders."""


class _Entry(Struct, rename="pascal"):
    path: str
    size: int


class Remote(PiecemealPlace):
    def __init__(self, to: str, scratch: Path) -> None:
        super().__init__(scratch)
        self._to = to
        self._there: set[str] = set()
        self._rclone = Tool.find("rclone", "Get it from https://rclone.org/install/.")

    def sizes(self, tops: set[str]) -> dict[str, int]:
        names = [re.sub(r"[][*?{}]", r"\\\g<0>", top) for top in sorted(tops)]
        rules = [f"--include=/{name}{below}" for name in names for below in ("", "/**")]
        options = ["--recursive", "--files-only", "--no-modtime", "--no-mimetype", "--ignore-case"]
        listing = self._if_there("lsjson", self._to, *options, "--fast-list", *rules)
        sizes = {each.path: each.size for each in json.decode(listing or "[]", type=list[_Entry])}
        self._there = set(sizes)
        return sizes

    def fetch(self, paths: list[str]) -> Path:
        folder = self.scratch / "fetched"
        self._if_there("copy", self._to, folder, *self._only(paths))
        return folder

    def send(self, source: Path, paths: list[str]) -> None:
        # A changed file may have its old size and, by a remote's coarse clock, its old time.
        few = ["--no-traverse"] if len(paths) <= _FEW else []
        options = ["--ignore-times", "--copy-links", *few, *self._only(paths)]
        self._rclone.run("copy", source, self._to, *options)
        self._there.update(paths)

    def remove(self, paths: list[str]) -> None:
        self._rclone.run("delete", self._to, *self._only(paths))
        self._there.difference_update(paths)
        emptied = folders_of(paths) - folders_of(self._there)
        for folder in sorted(each for each in emptied if each.rpartition("/")[0] not in emptied):
            self._if_there("rmdirs", self._to + ("" if self._to[-1] in ":/" else "/") + folder)

    def _only(self, paths: list[str]) -> list[str]:
        file = self.scratch / "paths"
        file.write_bytes("".join(f"{path}\n" for path in paths).encode())
        return ["--files-from-raw", str(file)]

    def _if_there(self, *arguments: str | Path) -> bytes:
        try:
            return self._rclone.run(*arguments, "--retries=1")
        except ToolError as error:
            if error.status != _NO_FOLDER:
                raise
            return b""
