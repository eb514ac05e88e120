"""Simulator processes on this machine."""

import subprocess
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from itertools import islice
from typing import Protocol

from mcc import process

Advance = Callable[[float], None]


class Workers(Protocol):
    def run(
        self, requests: Iterable[bytes], advance: Advance
    ) -> Iterator[tuple[int, process.Outcome]]:
        """Gives each request's index and outcome as it ends. Closing it stops the others.

        `advance` hears of the progress, in runs.
        """


class LocalWorkers:
    def __init__(self, program: str, jobs: int, timeout: float) -> None:
        self._command = [program, "run"]
        self._jobs = jobs
        self._timeout = timeout

    def run(
        self, requests: Iterable[bytes], advance: Advance
    ) -> Iterator[tuple[int, process.Outcome]]:
        children: dict[int, subprocess.Popen[bytes]] = {}
        is_closed = threading.Event()

        def simulate(index: int, request: bytes) -> tuple[int, process.Outcome]:
            def adopt(child: subprocess.Popen[bytes]) -> None:
                children[index] = child
                if is_closed.is_set():
                    child.kill()

            outcome = process.call(
                self._command, request, self._timeout, adopt, lambda: advance(0.01)
            )
            del children[index]
            advance(0.01)
            return index, outcome

        waiting = enumerate(requests)
        running: set[Future[tuple[int, process.Outcome]]] = set()
        pool = ThreadPoolExecutor(self._jobs)
        try:
            # A few at a time: the requests and answers of a whole campaign would fill the memory.
            while running := running | {
                pool.submit(simulate, *task)
                for task in islice(waiting, 2 * self._jobs - len(running))
            }:
                done, running = wait(running, return_when=FIRST_COMPLETED)
                yield from (future.result() for future in done)
        finally:
            is_closed.set()
            for child in list(children.values()):
                child.kill()
            pool.shutdown(cancel_futures=True)
