"""meter.py FILE COMMAND...: runs the command, and writes its CPU seconds and peak bytes to FILE.

The time is that of all its processes, and the memory that of the largest. It is a program of its
own because a child's peak memory starts at that of its parent.
"""

import os
import signal
import sys

if __name__ == "__main__":
    record, *command = sys.argv[1:]
    child = os.posix_spawnp(command[0], command, os.environ)
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda number, _: os.kill(child, number))
    _, status, usage = os.wait4(child, 0)
    unit = 1 if sys.platform == "darwin" else 1024
    with open(record, "w") as file:  # noqa: PTH123 (pathlib would add to the child's memory)
        print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit, file=file)
    sys.exit(os.waitstatus_to_exitcode(status))
