"""A table of text, which the terminal, HTML and LaTeX can all show."""

from typing import NamedTuple


class TextTable(NamedTuple):
    header: list[str]
    rows: list[list[str]]
    notes: list[str]

    def without_empty_columns(self) -> "TextTable":
        kept = [i for i in range(len(self.header)) if any(row[i] for row in self.rows)]
        header, *rows = ([row[i] for i in kept] for row in (self.header, *self.rows))
        return self._replace(header=header, rows=rows)

    def without_repeats(self) -> "TextTable":
        """Leaves out a first cell that is the same as the one above it."""
        above = [None, *(row[0] for row in self.rows)]
        pairs = zip(self.rows, above, strict=False)
        return self._replace(
            rows=[["", *row[1:]] if row[0] == last else row for row, last in pairs]
        )

    def as_markdown(self) -> str:
        """Without the notes."""
        rows = [self.header, ["---"] * len(self.header), *self.rows]
        return "\n".join(
            "| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in rows
        )
