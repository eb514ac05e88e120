"""A table of text, which the terminal, HTML and LaTeX can all show."""

from typing import NamedTuple


class TextTable(NamedTuple):
    header: list[str]
    rows: list[list[str]]
    notes: list[str]

    def as_markdown(self) -> str:
        """Without the notes."""
        rows = [self.header, ["---"] * len(self.header), *self.rows]
        return "\n".join(
            "| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in rows
        )
