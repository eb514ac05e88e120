"""One call of the simulator's program.

A cluster's workers get this module by value, so it needs nothing but the standard library.
"""

import os
import subprocess
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress

# ns-3 would read these, and change results behind the manifest's back.
_NS3_SETTINGS = ("NS_GLOBAL_VALUE", "NS_ATTRIBUTE_DEFAULT")

Outcome = tuple[int | None, bytes, str]
"""The exit status, or None after a timeout; the answer; and whatever else it said last."""


def count_cores() -> int:
    """A batch system may allow fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def call(
    command: list[str],
    request: bytes = b"",
    timeout: float | None = None,
    on_start: Callable[[subprocess.Popen[bytes]], None] = lambda _: None,
    on_percent: Callable[[], None] = lambda: None,
    settings: dict[str, str] | None = None,
) -> Outcome:
    """The program prints an empty line for each percent of a run, and then one line of JSON.

    `settings` are the environment variables of a user's own program.
    """
    environment = {key: value for key, value in os.environ.items() if key not in _NS3_SETTINGS}
    # With huge pages, a run of thousands of receivers misses the TLB far less.
    environment.setdefault("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1")
    environment |= settings or {}
    # A user's program may print JSON of its own.
    opening = b'{"packet_hops"' if settings else b'{"'
    pipe, log = subprocess.PIPE, None if os.environ.get("NS_LOG") else subprocess.STDOUT
    answer, messages, is_late = b"", deque[bytes](maxlen=10), threading.Event()
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=log, env=environment) as process:
        assert process.stdin
        assert process.stdout

        def time_out() -> None:
            is_late.set()
            process.kill()

        watchdog = threading.Timer(timeout or threading.TIMEOUT_MAX, time_out)
        watchdog.daemon = True
        try:
            watchdog.start()
            on_start(process)
            with suppress(BrokenPipeError), process.stdin:
                process.stdin.write(request)
            for line in process.stdout:
                if line == b"\n":
                    on_percent()
                elif line.startswith(opening) and line.endswith(b"}\n"):
                    answer = line
                else:
                    messages.append(line)
            status = process.wait()
        finally:
            watchdog.cancel()
            process.kill()
    last_words = b"".join(messages).decode(errors="replace").strip()[-1000:]
    return None if is_late.is_set() and status else status, answer, last_words
