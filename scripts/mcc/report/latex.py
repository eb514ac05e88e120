"""Tables for a paper. They need no package beyond LaTeX itself."""

import re
import unicodedata
from pathlib import Path

from mcc.text_table import TextTable

_GREEK = {
    letter: "$\\" + unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda") + "$"
    for letter in map(chr, range(0x3B1, 0x3CA))
    if "OMICRON" not in unicodedata.name(letter)
}
_ESCAPES = str.maketrans(
    {sign: f"\\{sign}" for sign in "#$%&_{}"}
    | {sign: f"{{{sign}}}" for sign in "[]*"}  # after a line break they would be its options
    | _GREEK
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "±": r"$\pm$",
        "≈": r"$\approx$",
        "≤": r"$\leq$",
        "≥": r"$\geq$",
        "\n": " ",
        "\r": " ",
    }
)


def escape(text: str) -> str:
    return re.sub("-(?=-)", "-{}", text.translate(_ESCAPES))  # or TeX would join them to a dash


def write(path: Path, *tables: TextTable) -> None:
    path.write_text("\\par\\medskip\n".join(map(_typeset, tables)), encoding="utf-8")


def _typeset(table: TextTable) -> str:
    header, *rows = (
        " & ".join(escape(cell) for cell in row) + r" \\" for row in (table.header, *table.rows)
    )
    lines = [
        rf"\begin{{tabular}}{{{'l' * len(table.header)}}}",
        r"\hline",
        header,
        r"\hline",
        *rows,
    ]
    lines += [r"\hline", r"\end{tabular}"]
    lines += [rf"\par{{\footnotesize {escape(note)}\par}}" for note in table.notes]
    return "\n".join(lines) + "\n"
