"""The pieces of a page that needs no other file and no network."""

import base64
import re
from html import escape
from itertools import starmap
from pathlib import Path

from rich.cells import cell_len

from mcc.text_table import TextTable

_STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #222; background: #fff; max-width: 68rem;
       margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word }
section { border-top: 2px solid #222; margin-top: 3rem }
h1, h2 { line-height: 1.2 }
p, figcaption { max-width: 48rem }
a { color: #0060a0 }
.fit { container-type: inline-size; overflow-x: auto }
.fit > * { font-size: 14px }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; font-size: 14px }
th, td { text-align: left; padding: .25rem .6rem; border-bottom: 1px solid #ddd;
         vertical-align: top }
td { white-space: nowrap }
td.long { white-space: normal; min-width: 20ch; overflow-wrap: anywhere }
.reproduced, .holds, .confirmed { color: #006d4f }
.differs, .fails, .refuted { color: #b04a00; font-weight: 600 }
.misprint { color: #8a3a70; font-weight: 600 }
.note, figcaption { font-size: 14px; color: #444 }
.figures { display: grid; gap: 1.5rem;
           grid-template-columns: repeat(auto-fill, minmax(min(28rem, 100%), 1fr)) }
figure { margin: 1rem 0 } .wide { grid-column: 1 / -1 }
img { max-width: 100% }
svg { font: 12px sans-serif; width: 100%; text-anchor: middle }
svg path { fill: none; stroke: #555 } svg rect { stroke: #555 } svg .sender { stroke-width: 2.5 }
svg text { fill: #222; pointer-events: none } svg .faint { fill: #666 }
.if-narrow { display: none }
pre { background: #f4f4f4; padding: .6rem; white-space: pre-wrap; overflow-wrap: anywhere }
.card th, .card td { padding: .15rem .4rem; text-align: center; vertical-align: middle }
.card th:first-child { text-align: left; font-weight: 400; overflow-wrap: anywhere }
.card a { color: inherit; text-decoration: none; display: block; line-height: 1.2 }
.card a:hover { text-decoration: underline }
.card small { display: block; font-size: 11px }
.card .first { border-top: 2px solid #222 }
summary { cursor: pointer; font-weight: 600; margin: 1rem 0 }
/* A .fit's font size is a tenth of the width that its content needs. */
@container (max-width: 10em) {
  .if-wide, tr.header, td:empty { display: none }
  .if-narrow, table, tbody { display: block }
  tr { display: flex; flex-wrap: wrap; gap: .1rem 1rem; padding: .35rem 0;
       border-top: 1px solid #ddd }
  td, td.long { border: 0; padding: 0; min-width: 0; white-space: normal; overflow-wrap: anywhere }
  td::before { content: attr(data-label); display: block; font-size: 11px; line-height: 1.2;
               font-weight: 400; color: #555 }
  td.head { flex-basis: 100%; font-weight: 600 }
  td.head::before { display: inline; margin-right: .5em }
  .card tr { gap: 2px } .card td { min-width: 4rem }
  .card th:first-child { flex-basis: 100%; white-space: normal; border: 0; font-weight: 600 }
}
"""
_SHORT_KEYS = ("Flow", "Window")  # as a first column, they need no line of their own
_LONG = 20  # letters; a longer cell is wrapped
_VERDICTS = ("reproduced", "differs", "misprint", "holds", "fails", "confirmed", "refuted")


class Markup(str):
    """Text that is HTML already."""


def tag(name: str, *content: str, **attributes: str) -> Markup:
    """Escapes all but Markup. `class_` stands for class, and `data_label` for data-label."""
    listed = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(value)}"'
        for key, value in attributes.items()
        if value
    )
    inner = "".join(part if isinstance(part, Markup) else escape(part) for part in content)
    return Markup(f"<{name}{listed}>" + ("" if name == "img" else f"{inner}</{name}>"))


def join(*parts: str) -> Markup:
    return Markup("\n".join(parts))


def paragraphs(text: str) -> Markup:
    return join(*(tag("p", paragraph) for paragraph in text.split("\n\n") if paragraph))


def fit(content: Markup, width: str) -> Markup:
    """The styles for a narrow window apply to `content` if it has less than this CSS width."""
    return tag("div", content, class_="fit", style=f"font-size: calc({width} / 10)")


def table(content: TextTable) -> Markup:
    """Where it is too wide, each row becomes a block with its cells labelled."""

    def cell(column: int, text: str) -> Markup:
        verdict = text.partition(" [")[0]
        styles = [verdict] * (verdict in _VERDICTS) + ["head"] * (
            column == 0 and content.header[0] not in _SHORT_KEYS
        )
        styles += ["long"] * (_count_letters(text) > _LONG)
        return tag("td", text, class_=" ".join(styles), data_label=content.header[column])

    def measure(name: str, *texts: str) -> float:
        words = (1.15 * _count_letters(word) for word in name.split())  # they are bold
        return 2.2 + max(*words, 0, *(min(_count_letters(text), _LONG) for text in texts))

    header = tag("tr", *(tag("th", name) for name in content.header), class_="header")
    rows = join(header, *(tag("tr", *starmap(cell, enumerate(row))) for row in content.rows))
    width = sum(starmap(measure, zip(content.header, *content.rows, strict=True)))
    notes = (tag("p", note, class_="note") for note in content.notes)
    return join(fit(tag("table", rows), f"{width * 14 / 15:.0f}ch"), *notes)


def _count_letters(text: str) -> int:
    return cell_len(re.sub("<[^>]*>", "", text) if isinstance(text, Markup) else text)


def image(path: Path, description: str) -> Markup:
    return tag(
        "img",
        src=f"data:image/png;base64,{base64.b64encode(path.read_bytes()).decode()}",
        alt=description,
    )


def write_page(path: Path, title: str, *body: str) -> None:
    head = (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"{tag('title', title)}<style>{_STYLE}</style>"
    )
    path.write_text(join(head, *body, "</html>\n"), encoding="utf-8")
