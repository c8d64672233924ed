"""`python -m benchmarks.mirror CONTENT`: what a mirror fetches after one new paper."""

import filecmp
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import click

from benchmarks import catalogues
from benchmarks.measure import Run, run, sitegen_build, snapshot

_TARGET = 0.03


class _Host(ThreadingHTTPServer):
    """Unlike the one for searches, it neither compresses nor keeps what it has sent."""

    request_queue_size = 128

    def __init__(self, site: Path) -> None:
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=str(site)))
        self.sent: list[int] = []
        self.connections = 0

    def get_request(self) -> Any:
        self.connections += 1
        return super().get_request()

    def mirror(self, copy: Path) -> Run:
        self.sent, self.connections = [], 0
        url = f"http://127.0.0.1:{self.server_port}/"
        return run(sys.executable, "-m", "sitegen", "mirror", url, copy)


class _Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: _Host

    def send_header(self, keyword: str, value: str) -> None:
        if keyword == "Content-Length":
            self.server.sent.append(int(value))
        super().send_header(keyword, value)

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def _hosted(site: Path) -> Iterator[_Host]:
    with _Host(site) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield host
        host.shutdown()


def mirroring(content: Path, site: Path, copy: Path) -> Iterator[tuple[str, str]]:
    """`site` is built from `content`, and both get a new paper."""
    with _hosted(site) as host:
        yield "Mirror, first copy", _shown(host.mirror(copy), host)
        yield "Mirror, nothing new", _shown(host.mirror(copy), host)
        catalogues.Editor(content, seed=2).edit(3000)  # A multiple of three adds a record.
        sitegen_build(content, site)
        yield "Mirror, one new paper", _shown(host.mirror(copy), host)
    paths = _published(site)
    if paths != _published(copy) or any(filecmp.cmpfiles(site, copy, paths, shallow=False)[1:]):
        raise click.ClickException("The copy differs from the origin.")
    size = sum((site / path).stat().st_size for path in paths)
    share = sum(host.sent) / size
    verdict = f"target {_TARGET:.0%}{'' if share < _TARGET else ', missed'}"
    yield "  of the site", f"{share:.2%} of {size / 1e6:,.0f} MB ({verdict}); the copy is identical"


def _published(folder: Path) -> set[str]:
    paths = (file.removeprefix(f"{folder}/") for file in snapshot(folder))
    return {path for path in paths if not path.startswith(".sitegen")}


def _shown(done: Run, host: _Host) -> str:
    return (
        f"{done.seconds:.1f} s, {done.gibibytes:.2f} GiB, {sum(host.sent) / 1e6:,.2f} MB; requests:"
        f" {len(host.sent):,}, connections: {host.connections}"
    )


@click.command()
@click.argument("source", metavar="CONTENT", type=click.Path(exists=True, path_type=Path))
def main(source: Path) -> None:
    """CONTENT is a content folder or an archive of one. It is copied first."""
    with tempfile.TemporaryDirectory(prefix="sitegen-bench-") as name:
        work = Path(name)
        content = catalogues.copy_of(source, work / "content")
        sitegen_build(content, work / "site")
        for label, figure in mirroring(content, work / "site", work / "copy"):
            click.echo(f"{label:24}{figure}")


if __name__ == "__main__":
    main()
