"""Batches of work, spread over processes once there are enough to be worth starting any."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from typing import TypeVar

from sitegen.progress import Progress

Batch = TypeVar("Batch")
Result = TypeVar("Result")

_WORTH_A_POOL = 4


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    def __init__(self, jobs: int, progress: Progress) -> None:
        self._jobs = jobs
        self.progress = progress
        self._pool: ProcessPoolExecutor | None = None

    def map(
        self, stage: str, work: Callable[[Batch], Result], batches: Sequence[Batch]
    ) -> Iterator[Result]:
        """The results in order. Few batches run ahead, so results never pile up in memory."""
        if not batches:
            return
        alone = self._jobs == 1 or (
            len(batches) < _WORTH_A_POOL and (not self._pool or len(batches) == 1)
        )
        with self.progress.stage(stage, len(batches)) as advance:
            for result in map(work, batches) if alone else self._spread(work, batches):
                yield result
                advance()

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def _spread(
        self, work: Callable[[Batch], Result], batches: Sequence[Batch]
    ) -> Iterator[Result]:
        # Spawned on every system, so that what works here works on Windows and macOS.
        self._pool = self._pool or ProcessPoolExecutor(
            self._jobs, multiprocessing.get_context("spawn"), _start_worker
        )
        running: deque[Future[Result]] = deque()
        for batch in batches:
            running.append(self._pool.submit(work, batch))
            if len(running) > 4 * self._jobs:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


def collect_less_often() -> None:
    """A build makes millions of small objects and hardly any cycles."""
    gc.set_threshold(200_000, 20, 100)


def _start_worker() -> None:
    collect_less_often()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """The workers of a killed build must not go on writing beside the next one."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
