"""A static host on loopback that compresses as real ones do, and counts what it sends."""

import gzip
import mimetypes
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

_BLANK = '<!doctype html><link rel="icon" href="data:,">'
_OUR_PAGES = {
    "blank.html": _BLANK,
    "pagefind.html": _BLANK
    + """<link rel="stylesheet" href="pagefind/pagefind-ui.css"><div id="search"></div>
    <script src="pagefind/pagefind-ui.js"></script><script>
    new PagefindUI({ element: "#search", pageSize: 10, debounceTimeoutMs: 0 })
        .triggerSearch(decodeURIComponent(location.search.slice(1)));
    </script>""",
}


class Host(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder = folder
        self.sent: list[int] = []
        self.url = f"http://127.0.0.1:{self.server_port}/"


@cache
def _body(file: Path) -> tuple[bytes, bool]:
    data = _OUR_PAGES.get(file.name, "").encode() or file.read_bytes()
    # Pagefind's index is compressed already.
    return (data, False) if data.startswith(b"\x1f\x8b") else (gzip.compress(data, 6), True)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Host

    def do_GET(self) -> None:
        file = self.server.folder / unquote(urlsplit(self.path).path).lstrip("/")
        try:
            body, is_compressed = _body(file)
        except OSError:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header(
            "Content-Type", mimetypes.guess_type(file)[0] or "application/octet-stream"
        )
        self.send_header("Content-Length", str(len(body)))
        if is_compressed:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        self.server.sent.append(len(body))
        self.wfile.write(body)

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *arguments: Any) -> None:
        pass


@contextmanager
def hosted(folder: Path) -> Iterator[Host]:
    with Host(folder) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield host
        host.shutdown()
