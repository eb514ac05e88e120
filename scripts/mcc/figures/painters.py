"""Turns sketches into files, in several processes if there are enough of them.

The further processes run this module. multiprocessing would either fork, which is unsafe beside
threads, or run the user's script once more.
"""

import os
import pickle
import subprocess
import sys
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

from mcc.errors import InputError
from mcc.figures import drawing
from mcc.figures.curves import Sketch

LEAST_SHARE = 4  # of figures; a process takes as long to start as two take to draw

Sketches = dict[Path, Sketch]  # the paths have no suffix
Outcomes = dict[Path, set[str] | tuple[str, str]]  # its letters, or a fault's cause and key


def paint(sketches: Sketches, jobs: int) -> dict[Path, InputError]:
    """Gives the reason for each that cannot be drawn."""
    count = max(min(jobs, len(sketches) // LEAST_SHARE), 1)
    own, *shares = (dict(list(sketches.items())[first::count]) for first in range(count))
    with ExitStack() as stack:
        others = [_start(share, stack) for share in shares]
        outcomes = _paint(own)
        for share, other in zip(shares, others, strict=True):
            answer = other.communicate()[0] if other else b""
            # Whatever has stopped it will either pass, or show here as it does with one job.
            outcomes |= pickle.loads(answer) if other and not other.returncode else _paint(share)
    drawing.warn_of_lacking(set().union(*(o for o in outcomes.values() if isinstance(o, set))))
    return {path: InputError(*o) for path in sketches if isinstance(o := outcomes[path], tuple)}


def _start(share: Sketches, stack: ExitStack) -> "subprocess.Popen[bytes] | None":
    with suppress(OSError), tempfile.TemporaryFile() as request:
        pickle.dump(share, request)
        request.seek(0)
        other = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=request,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
        )
        stack.enter_context(other)
        stack.callback(other.kill)
        return other
    return None


def _paint(sketches: Sketches) -> Outcomes:
    outcomes: Outcomes = {}
    for path, sketch in sketches.items():
        try:
            outcomes[path] = drawing.save(drawing.draw(*sketch), path)
        except InputError as error:
            outcomes[path] = error.cause, error.key
    return outcomes


if __name__ == "__main__":
    pickle.dump(_paint(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
