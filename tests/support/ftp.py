"""A real FTP server on loopback, which can be made to misbehave."""

import logging
import threading
from contextlib import contextmanager

from pyftpdlib.authorizers import DummyAuthorizer
from pyftpdlib.handlers import FTPHandler
from pyftpdlib.ioloop import IOLoop
from pyftpdlib.servers import FTPServer

logging.getLogger("pyftpdlib").addHandler(logging.NullHandler())


class Handler(FTPHandler):
    auth_failed_timeout = 0

    def pre_process_command(self, line, command, argument):
        self.server.log.append(line)
        if fault := self.server.faults.get(line) or self.server.faults.get(command):
            fault(self)
        else:
            super().pre_process_command(line, command, argument)


def answer(reply):
    return lambda handler: handler.respond(reply)


def data(content):
    return lambda handler: handler.push_dtp_data(content)


@contextmanager
def serving_ftp(folder, login=None):
    """The server has `url`, a `log` of commands, and `faults` by command or by whole line."""
    users = DummyAuthorizer()
    if login:
        users.add_user(*login, str(folder))
    else:
        users.add_anonymous(str(folder))
    server = FTPServer(
        ("127.0.0.1", 0), type("Handler", (Handler,), {"authorizer": users}), IOLoop()
    )
    server.url, server.log, server.faults = f"ftp://127.0.0.1:{server.address[1]}/", [], {}
    closing = threading.Event()

    def serve():
        while not closing.is_set():
            server.ioloop.loop(0.01, blocking=False)
        server.close_all()

    thread = threading.Thread(target=serve, daemon=True)
    thread.start()
    try:
        yield server
    finally:
        closing.set()
        thread.join()
