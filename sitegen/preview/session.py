"""A preview from start to Ctrl-C. It builds in a folder of its own, which goes with it."""

import errno
import secrets
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from sitegen import messages
from sitegen.build import Plan, build
from sitegen.errors import SitegenError, UsageError
from sitegen.model.problem import Problem
from sitegen.pages.theme import THEMES
from sitegen.preview.server import HOST, Builds, PreviewServer
from sitegen.preview.watcher import Watcher
from sitegen.progress import Progress, visible_progress

Say = Callable[[str], None]


def preview(content: Path, port: int, jobs: int, say: Say) -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    builds, watcher = Builds(), Watcher([content, THEMES])
    with (
        tempfile.TemporaryDirectory(prefix="sitegen-preview-") as scratch,
        suppress(KeyboardInterrupt),
    ):
        plan = Plan(
            content,
            Path(scratch, "site"),
            Path(scratch, "cache"),
            jobs,
            allow_withdrawals=True,
            keep_register=False,
        )
        with _server(plan.output, port, builds) as server, watcher.watching():
            known = _rebuild(plan, builds, visible_progress(), [], say)
            threading.Thread(target=server.serve_forever, daemon=True).start()
            say(f"Previewing at http://{HOST}:{server.server_port}/ (Ctrl-C stops)")
            while True:
                watcher.wait()
                known = _rebuild(plan, builds, Progress(), known, say)


def _server(folder: Path, port: int, builds: Builds) -> PreviewServer:
    try:
        return PreviewServer(folder, port, builds)
    except OSError as error:
        reason = (
            "is in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({error.strerror})"
        )
        raise UsageError(f"Port {port} {reason}. Give another with --port.") from None


def _rebuild(
    plan: Plan, builds: Builds, progress: Progress, known: list[Problem], say: Say
) -> list[Problem]:
    """Reports only the problems that are not yet known, and returns them all."""
    start = time.monotonic()
    try:
        outcome = build(plan, progress)
    except (SitegenError, OSError) as error:
        say(f"Error: {error}")
        builds.announce(secrets.token_hex(8), str(error))
        return known
    if outcome.written or outcome.removed or builds.error:
        builds.announce(secrets.token_hex(8), "")
    for line in messages.grouped(sorted(set(outcome.problems) - set(known)), plan.content):
        say(line)
    say(
        f"Built in {time.monotonic() - start:.1f} s:"
        f" {messages.counted(outcome.written, 'file')} written."
    )
    return outcome.problems
