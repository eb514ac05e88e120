"""A table of text, which the terminal, HTML and LaTeX can all show."""

from typing import NamedTuple


class TextTable(NamedTuple):
    header: list[str]
    rows: list[list[str]]
    notes: list[str]
