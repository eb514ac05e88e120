"""Tables go to standard output, and progress to standard error."""

import shutil
import sys
import textwrap
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich import box, progress
from rich.console import Console
from rich.table import Table
from rich.text import Text

from mcc.text_table import TextTable

Advance = Callable[[float], None]
LOG_SECONDS = 5
LONGEST_LINE = 100


def _console() -> Console:
    width = None if sys.stdout.isatty() else 1000  # a log or a pipe gets whole lines
    return Console(width=width, markup=False, highlight=False, emoji=False)


def print_heading(title: str, note: str = "") -> None:
    _console().print(Text.assemble((title, "bold"), f"\n{note}" if note else ""))


def print_table(content: TextTable) -> None:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for name in content.header:
        table.add_column(name, overflow="fold")
    for row in content.rows:
        table.add_row(*row)
    _console().print(table, *(f"{note}\n" for note in content.notes), sep="\n")


def count_columns() -> int:
    """For prose. A pipe gets the longest line, unless COLUMNS says otherwise."""
    return min(shutil.get_terminal_size((LONGEST_LINE, 24)).columns, LONGEST_LINE)


def wrap(text: str, depth: int = 0, label: str = "") -> str:
    """The label stands in the first line's indent."""
    return (
        textwrap.fill(
            text,
            max(count_columns(), depth + 20),
            initial_indent=label.ljust(depth),
            subsequent_indent=" " * depth,
            break_on_hyphens=False,
            break_long_words=False,
        )
        or label.rstrip()
    )


def tell(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


@contextmanager
def progress_bar(label: str, total: int, is_minor: bool = False) -> Iterator[Advance]:
    """Gives the function that counts steps, or parts of one, from any thread.

    A log gets a line every few seconds, and one at the end unless the work is minor.
    """
    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(elapsed_when_finished=True),
        console=Console(stderr=True),
        disable=not sys.stderr.isatty(),
        transient=is_minor,
    )
    task = bar.add_task(label, total=total)
    done, told_at, lock = 0.0, time.monotonic(), threading.Lock()

    def advance(steps: float) -> None:
        nonlocal done, told_at
        with lock:
            done = round(done + steps, 2)
            if not bar.disable:
                bar.update(task, completed=done)
            elif time.monotonic() > told_at + LOG_SECONDS or (done == total and not is_minor):
                told_at = time.monotonic()
                tell(f"{label}: {int(done)}/{total} ({done / total:.0%})")

    with bar:
        yield advance
