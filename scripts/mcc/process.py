"""One call of the simulator's program.

A cluster's workers get this module by value, so it needs nothing but the standard library.
"""

import os
import subprocess
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import IO, NamedTuple

# ns-3 would read these, and change results behind the manifest's back.
_NS3_SETTINGS = ("NS_GLOBAL_VALUE", "NS_ATTRIBUTE_DEFAULT")
_LONGEST_PIECE = 2**16

Outcome = tuple[int | None, bytes, str]
"""The exit status, or None after a timeout; the answer; and whatever else it said last."""


class Program(NamedTuple):
    """One run of a user's own program."""

    settings: dict[str, str]  # its environment variables
    log: Path  # gets its own output


def count_cores() -> int:
    """A batch system may allow fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def make_environment() -> dict[str, str]:
    environment = {key: value for key, value in os.environ.items() if key not in _NS3_SETTINGS}
    # With huge pages, a run of thousands of receivers misses the TLB far less.
    environment.setdefault("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1")
    return environment


def call(
    command: list[str],
    request: bytes = b"",
    timeout: float | None = None,
    on_start: Callable[[subprocess.Popen[bytes]], None] = lambda _: None,
    on_percent: Callable[[], None] = lambda: None,
    program: Program | None = None,
) -> Outcome:
    """It prints an empty line for each percent of a run, and then one line of JSON.

    The simulator says all else on standard error. A user's program may say it anywhere.
    """
    environment = make_environment() | (program.settings if program else {})
    # A user's program may print JSON of its own.
    opening = b'{"packet_hops"' if program else b'{"'
    pipe, errors = subprocess.PIPE, subprocess.STDOUT if program else subprocess.PIPE
    answer, messages, is_late = b"", deque[bytes](maxlen=10), threading.Event()
    with (
        program.log.open("wb") if program else nullcontext() as log,
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=errors, env=environment) as child,
    ):
        assert child.stdin
        assert child.stdout

        def time_out() -> None:
            is_late.set()
            child.kill()

        def hear(line: bytes) -> None:
            messages.append(line)
            if log:
                log.write(line)
            if environment.get("NS_LOG"):
                with suppress(OSError):  # its reader, such as head, may have gone
                    os.write(2, line)

        def listen() -> None:
            for line in _read_lines(child.stderr) if child.stderr else ():
                hear(line)

        listener = threading.Thread(target=listen, daemon=True)
        watchdog = threading.Timer(timeout or threading.TIMEOUT_MAX, time_out)
        watchdog.daemon = True
        try:
            listener.start()
            watchdog.start()
            on_start(child)
            with suppress(BrokenPipeError), child.stdin:
                child.stdin.write(request)
            for line in _read_lines(child.stdout):
                if line.startswith(opening):
                    whole = line if line.endswith(b"\n") else line + child.stdout.readline()
                    answer = whole if whole.endswith(b"}\n") else answer
                elif line == b"\n":
                    on_percent()
                else:
                    hear(line)
            status = child.wait()
        finally:
            watchdog.cancel()
            child.kill()
            listener.join()
    last_words = b"".join(messages).decode(errors="replace").strip()[-1000:]
    return None if is_late.is_set() and status else status, answer, last_words


def _read_lines(stream: IO[bytes]) -> Iterator[bytes]:
    """A long line comes in pieces, so that one without an end cannot fill the memory."""
    return iter(lambda: stream.readline(_LONGEST_PIECE), b"")
