"""Work done in another process while frames go on."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from operator import call
from typing import Generic, TypeVar

from systems.workers import WorkerLost, Workers

R = TypeVar("R")

MOST_LOSSES = 2
NICENESS = 1
"""Somebody is waiting for the answer, so it gives way to little but the window."""


class Runner:
    """One process, which starts when it is first needed and is replaced once if it dies."""

    def __init__(self) -> None:
        self._workers: Workers | None = None
        self._losses = 0

    @property
    def broken(self) -> bool:
        return self._losses >= MOST_LOSSES

    def start(self, work: Callable[[], R]) -> Future[R] | None:
        if not self.broken:
            try:
                self._workers = self._workers or Workers(niceness=NICENESS)
                return self._workers.submit(call, work)
            except (WorkerLost, OSError):
                self._losses += 1
                self.close()
        return None

    def close(self) -> None:
        if self._workers:
            with suppress(OSError):
                self._workers.close(wait=False)
        self._workers = None


class Errand(Generic[R]):
    """One question at a time. The answer to a question that has since changed is dropped."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._question: object = None
        self._future: Future[R] | None = None
        self._failed: object = self

    def has_failed(self, question: object) -> bool:
        return self._runner.broken or self._failed == question

    def answer(self, question: object, work: Callable[[], R]) -> R | None:
        """Call every frame until it answers. `work` must pickle."""
        future = self._future
        if future and not future.done():
            return None
        if future and question == self._question:
            error = future.exception()
            if error is None:
                return future.result()
            if not isinstance(error, WorkerLost):
                self._failed = question
        if not self.has_failed(question):
            self._question, self._future = question, self._runner.start(work)
        return None
