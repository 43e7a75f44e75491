"""Spreads work over processes that never outlive it."""

import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, contextmanager, suppress
from multiprocessing.connection import Connection
from threading import Thread
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

WorkerLost = BrokenProcessPool
AHEAD = 16
"""Tasks queued for each worker, so that one long task leaves no core idle."""
NICENESS = 10


class Workers:
    """Background processes of low priority. They start with the first task.

    If one dies, every future fails with `WorkerLost`, and so does `submit`.
    """

    def __init__(self, jobs: int = 1, niceness: int = NICENESS) -> None:
        # A fork would copy the caller's window and threads.
        context = multiprocessing.get_context("spawn")
        self._lifeline, self._held = context.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(jobs, context, _serve, (self._lifeline, niceness))

    def submit(self, work: Callable[[T], R], task: T) -> Future[R]:
        with _interrupts_held():
            return self._pool.submit(work, task)

    def close(self, *, wait: bool = True) -> None:
        """Stop the workers in the middle of whatever they are doing."""
        self._held.close()
        self._pool.shutdown(wait)
        self._lifeline.close()


def in_order(work: Callable[[T], R], tasks: Sequence[T], jobs: int) -> Generator[R, None, None]:
    """The result of each task. Closing the generator stops the workers at once."""
    jobs = min(jobs, len(tasks))
    if jobs <= 1:
        yield from map(work, tasks)
        return
    pending: deque[Future[R]] = deque()
    with closing(Workers(jobs)) as workers:
        for task in tasks:
            pending.append(workers.submit(work, task))
            if len(pending) > AHEAD * jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def _serve(lifeline: Connection, niceness: int) -> None:
    """Leave Ctrl-C to the parent, and go when it lets go of the lifeline or is killed."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)
    Thread(target=watch, daemon=True).start()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker started in here inherits the mask, so Ctrl-C cannot catch it while it imports."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
