"""A static host on loopback, which can be made to misbehave."""

import threading
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class Host(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder = folder
        self.url = f"http://127.0.0.1:{self.server_port}/some/sub-path/"
        self.requests = []
        self.is_down = False
        self.meddle = lambda path: None
        """Runs before each reply, and may return an HTTP status to send instead."""


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, request, address, host):
        super().__init__(request, address, host, directory=str(host.folder))

    def do_GET(self):
        if self.server.is_down:
            return
        if not self.path.startswith("/some/sub-path/"):
            self.send_error(404)
            return
        self.path = self.path.removeprefix("/some/sub-path")
        self.server.requests.append(self.path[1:].partition("?")[0])
        # Its one-second clock would call a file unchanged that was rebuilt a moment ago.
        del self.headers["If-Modified-Since"]
        if status := self.server.meddle(self.path):
            self.send_error(status)
        else:
            super().do_GET()

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder):
    with Host(folder) as host:
        threading.Thread(target=host.serve_forever, args=(0.02,), daemon=True).start()
        yield host
        host.shutdown()
