"""Noticing that the content or the theme has changed."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from watchdog.events import FileSystemEvent, FileSystemEventHandler
from watchdog.observers import Observer

_CHANGES = ("created", "deleted", "modified", "moved")
_QUIET_SECONDS = 0.06
"""An editor saves in several steps, and one build should see them all."""


class Watcher(FileSystemEventHandler):
    def __init__(self, folders: list[Path]) -> None:
        self._folders = [folder.resolve() for folder in folders]
        self._changed = threading.Event()

    @contextmanager
    def watching(self) -> Iterator[None]:
        observer = Observer()
        for folder in self._folders:
            observer.schedule(self, str(folder), recursive=True)
        observer.start()
        try:
            yield
        finally:
            observer.stop()

    def wait(self) -> None:
        # With a time-out, since Windows cannot otherwise be interrupted here.
        while not self._changed.wait(1):
            pass
        self._changed.clear()
        while self._changed.wait(_QUIET_SECONDS):
            self._changed.clear()

    def on_any_event(self, event: FileSystemEvent) -> None:
        is_change = event.event_type in _CHANGES and not (
            event.is_directory and event.event_type == "modified"
        )
        # Editors save by renaming a hidden file, so it is the new name that counts too.
        if is_change and any(
            self._is_visible(os.fsdecode(path))
            for path in (event.src_path, event.dest_path)
            if path
        ):
            self._changed.set()

    def _is_visible(self, path: str) -> bool:
        inside = (
            Path(path).relative_to(folder)
            for folder in self._folders
            if Path(path).is_relative_to(folder)
        )
        return any(not any(name.startswith(".") for name in within.parts) for within in inside)
