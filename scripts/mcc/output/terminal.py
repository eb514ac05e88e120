"""Tables on standard output, and progress on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from rich import box, progress
from rich.console import Console
from rich.table import Table
from rich.text import Text

if TYPE_CHECKING:
    from mcc.output.tables import TextTable


def _console() -> Console:
    width = None if sys.stdout.isatty() else 1000  # a log or a pipe gets whole lines
    return Console(width=width, markup=False, highlight=False, emoji=False)


def print_heading(title: str, note: str = "") -> None:
    _console().print(Text.assemble((title, "bold"), f"\n{note}" if note else ""))


def print_table(content: "TextTable") -> None:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for name in content.header:
        table.add_column(name, overflow="fold")
    for row in content.rows:
        table.add_row(*row)
    _console().print(table, *(f"{note}\n" for note in content.notes), sep="\n")


def tell(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[], None]]:
    """Gives the function that counts one step. A log gets a line for each tenth."""
    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(elapsed_when_finished=True),
        console=Console(stderr=True),
        disable=not sys.stderr.isatty(),
    )
    task = bar.add_task(label, total=total)

    def advance() -> None:
        bar.advance(task)
        done = int(bar.tasks[0].completed)
        if bar.disable and done * 10 // total > (done - 1) * 10 // total:
            tell(f"{label}: {done}/{total}")

    with bar:
        yield advance
