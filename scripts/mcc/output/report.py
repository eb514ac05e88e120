"""report.html: one page that opens offline."""

from html import escape
from pathlib import Path
from urllib.parse import quote

from mcc.output.tables import TextTable

_STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #222; max-width: 64rem; margin: 2rem auto;
       padding: 0 1rem }
.scroll { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; font-size: 14px }
th, td { text-align: left; padding: .25rem .6rem; border-bottom: 1px solid #ddd }
td { white-space: nowrap }
img { width: 100%; max-width: 44rem }
code { overflow-wrap: anywhere }
"""


class Report:
    def __init__(self, title: str) -> None:
        self._title = escape(title)
        self._parts = [f"<h1>{self._title}</h1>"]

    def add_heading(self, text: str, link: str = "") -> None:
        content = f'<a href="{quote(link)}">{escape(text)}</a>' if link else escape(text)
        self._parts.append(f"<h2>{content}</h2>")

    def add_text(self, text: str) -> None:
        self._parts += [f"<p>{escape(paragraph)}</p>" for paragraph in text.split("\n\n") if text]

    def add_table(self, table: TextTable) -> None:
        rows = [_row("th", table.header), *(_row("td", row) for row in table.rows)]
        self._parts += ['<div class="scroll"><table>', *rows, "</table></div>"]
        self.add_text("\n\n".join(table.notes))

    def add_figure(self, name: str, title: str) -> None:
        link = quote(name)
        self._parts.append(
            f'<p><a href="{link}.pdf"><img src="{link}.png" alt="{escape(title)}"></a></p>'
        )

    def write(self, path: Path) -> None:
        head = (
            '<!doctype html><html lang="en"><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            f"<title>{self._title}</title><style>{_STYLE}</style>"
        )
        path.write_text("\n".join([head, *self._parts, "</html>\n"]), encoding="utf-8")


def _row(tag: str, cells: list[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"
