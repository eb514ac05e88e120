"""Runs a command, and then prints its CPU seconds and peak memory in bytes.

It is a program of its own because a child's peak memory starts at that of its parent.
"""

import os
import sys

if __name__ == "__main__":
    _, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
    unit = 1 if sys.platform == "darwin" else 1024
    print(f"\n{usage.ru_utime + usage.ru_stime} {usage.ru_maxrss * unit}", file=sys.stderr)
    sys.exit(os.waitstatus_to_exitcode(status))
