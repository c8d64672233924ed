"""A web server on loopback that holds its files in memory, and misbehaves on request.

with serving({"a/one.rdf": "…"}) as web:
    web.faults["a/one.rdf"] = cut_off             # always
    web.faults["a/one.rdf"] = [status(500)]       # once
    web.files["oai"] = lambda asked: asked.send(reply_to(asked.query), type="text/xml")
"""

import hashlib
import mimetypes
import threading
from contextlib import contextmanager, suppress
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, unquote, urlsplit


class Exchange(NamedTuple):
    path: str
    query: dict
    headers: dict
    status: int
    size: int


class Web(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, files, address="127.0.0.1"):
        super().__init__((address, 0), Asked)
        self.url = f"http://{address}:{self.server_port}/"
        self.files = dict(files)
        """By path, without the first slash: text, bytes, or a function of an `Asked`."""
        self.faults = {}
        """By path, or "*" for all: a function of an `Asked`, or a list of them to use up."""
        self.log = []
        self.closing = threading.Event()

    def asked(self):
        return [exchange.path for exchange in self.log]

    def bodies(self):
        """The paths that were answered with a body."""
        return [exchange.path for exchange in self.log if exchange.size]

    def listing(self, folder):
        """A folder without an index.html is listed, as Apache would."""
        inside = (path.removeprefix(folder) for path in self.files if path.startswith(folder))
        names = sorted({"".join(path.partition("/")[:2]) for path in inside})
        links = "".join(f'<a href="{quote(name)}">{escape(name)}</a>\n' for name in names)
        head = '<a href="?C=N;O=D">Name</a> <a href="../">Parent Directory</a>'
        return f"<html><body>{head}\n{links}</body></html>" if names else None


class Asked(BaseHTTPRequestHandler):
    """One request. It has `name` (the path), `query` and `headers`."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        address = urlsplit(self.path)
        self.name, self.query = unquote(address.path)[1:], dict(parse_qsl(address.query))
        fault = self.server.faults.get(self.name) or self.server.faults.get("*")
        (fault.pop(0) if isinstance(fault, list) and fault else fault or Asked.answer)(self)

    def content(self):
        files = self.server.files
        if self.name in files or self.name.rpartition("/")[2]:
            return files.get(self.name)
        return files.get(self.name + "index.html") or self.server.listing(self.name)

    def answer(self):
        """As a sound server would."""
        content = self.content()
        if callable(content):
            content(self)
        elif content is not None:
            tag = f'"{hashlib.sha256(_bytes(content)).hexdigest()[:16]}"'
            is_known = self.headers["If-None-Match"] == tag
            self.send(b"" if is_known else content, 304 if is_known else 200, ETag=tag)
        elif self.server.listing(self.name + "/"):
            self.send(status=301, Location=f"/{quote(self.name)}/")
        else:
            self.send("<html>Not found</html>", 404, type="text/html")

    def send(self, body=b"", status=200, *, type=None, **headers):
        """`Retry_After="1"` gives `Retry-After: 1`."""
        body = _bytes(body)
        self.server.log.append(Exchange(self.name, self.query, self.headers, status, len(body)))
        self.send_response(status)
        type = type or mimetypes.guess_type(self.name)[0] or "text/html"
        for name, value in ({"Content_Type": type, "Content_Length": len(body)} | headers).items():
            if value is not None:
                self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(body)

    def handle(self):
        with suppress(OSError):
            super().handle()

    def log_message(self, *_):
        pass


def status(code, **headers):
    return lambda asked: asked.send("<html>Sorry</html>", code, type="text/html", **headers)


def redirect(location):
    return lambda asked: asked.send(status=302, Location=location)


def error_page(asked):
    """Sent as 200."""
    page = "<!DOCTYPE html><html><title>Oops</title><body>Down for maintenance.</body></html>"
    asked.send(page, type="text/html")


def cut_off(asked):
    body = _bytes(asked.content())
    asked.send(body[: len(body) // 2], Content_Length=len(body))
    asked.close_connection = True


def hang_up(asked):
    asked.close_connection = True


def silence(asked):
    asked.server.closing.wait()


def drip(asked):
    """Never silent for long, and never done."""
    asked.send(Content_Length=10**6)
    while not asked.server.closing.wait(0.01):
        asked.wfile.write(b" ")


def flood(asked):
    asked.send(Content_Length=None)
    while not asked.server.closing.is_set():
        asked.wfile.write(b" " * 2**16)


@contextmanager
def serving(files=(), address="127.0.0.1", tls=None):
    with Web(files, address) as web:
        if tls:
            web.socket = tls.wrap_socket(web.socket, server_side=True)
            web.url = web.url.replace("http", "https")
        threading.Thread(target=web.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield web
        finally:
            web.closing.set()
            web.shutdown()


def _bytes(content):
    return content if isinstance(content, bytes) else content.encode()
