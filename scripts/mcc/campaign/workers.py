"""Simulator processes on this machine."""

import subprocess
import threading
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from itertools import islice, repeat
from typing import Protocol

from mcc import process
from mcc.terminal import Advance

Outcomes = Generator[tuple[int, process.Outcome], None, None]


class Workers(Protocol):
    def run(self, requests: Iterable[bytes], advance: Advance) -> Outcomes:
        """Gives each request's index and outcome as it ends. Closing it stops the others.

        `advance` hears of the progress, in runs.
        """


class LocalWorkers:
    def __init__(
        self,
        command: list[str],
        jobs: int,
        timeout: float,
        find_program: Callable[[bytes], process.Program | None] = lambda _: None,
    ) -> None:
        self._command = command
        self._find_program = find_program
        self._jobs = jobs
        self._timeout = timeout

    def run(self, requests: Iterable[bytes], advance: Advance) -> Outcomes:
        children: dict[int, subprocess.Popen[bytes]] = {}
        is_closed = threading.Event()

        def simulate(index: int, request: bytes) -> tuple[int, process.Outcome]:
            percents = repeat(0.01, 99)  # a user's program may print more empty lines

            def adopt(child: subprocess.Popen[bytes]) -> None:
                children[index] = child
                if is_closed.is_set():
                    child.kill()

            outcome = process.call(
                self._command,
                request,
                self._timeout,
                adopt,
                lambda: advance(next(percents, 0)),
                self._find_program(request),
            )
            del children[index]
            advance(0.01 + sum(percents))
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
