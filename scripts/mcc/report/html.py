"""The pieces of a page that needs no other file and no network."""

import base64
from html import escape
from pathlib import Path

from mcc.text_table import TextTable

_STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #222; background: #fff; max-width: 68rem;
       margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word }
section { border-top: 2px solid #222; margin-top: 3rem }
h1, h2 { line-height: 1.2 }
p, figcaption { max-width: 48rem }
a { color: #0060a0 }
.scroll { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; font-size: 14px }
th, td { text-align: left; padding: .25rem .6rem; border-bottom: 1px solid #ddd;
         vertical-align: top }
td { white-space: nowrap }
td.long { white-space: normal; min-width: 14rem }
.reproduced, .holds, .confirmed { color: #006d4f }
.differs, .fails, .refuted { color: #b04a00; font-weight: 600 }
.misprint { color: #8a3a70; font-weight: 600 }
.note, figcaption { font-size: 14px; color: #444 }
.figures { display: grid; gap: 1.5rem;
           grid-template-columns: repeat(auto-fill, minmax(min(28rem, 100%), 1fr)) }
figure { margin: 1rem 0 } .wide { grid-column: 1 / -1 }
img { width: 100% }
pre { background: #f4f4f4; padding: .6rem; white-space: pre-wrap; overflow-wrap: anywhere }
.card th, .card td { padding: .15rem .4rem; text-align: center; vertical-align: middle }
.card th:first-child { text-align: left; font-weight: 400; white-space: nowrap }
.card a { color: inherit; text-decoration: none; display: block; line-height: 1.2 }
.card a:hover { text-decoration: underline }
.card small { display: block; font-size: 11px }
.card .first { border-top: 2px solid #222 }
summary { cursor: pointer; font-weight: 600; margin: 1rem 0 }
"""
_VERDICTS = ("reproduced", "differs", "misprint", "holds", "fails", "confirmed", "refuted")


class Markup(str):
    """Text that is HTML already."""


def tag(name: str, *content: str, **attributes: str) -> Markup:
    """Escapes all but Markup. An attribute may end in an underscore, as `class_` must."""
    listed = "".join(
        f' {key.rstrip("_")}="{escape(value)}"' for key, value in attributes.items() if value
    )
    inner = "".join(part if isinstance(part, Markup) else escape(part) for part in content)
    return Markup(f"<{name}{listed}>" + ("" if name == "img" else f"{inner}</{name}>"))


def join(*parts: str) -> Markup:
    return Markup("\n".join(parts))


def paragraphs(text: str) -> Markup:
    return join(*(tag("p", paragraph) for paragraph in text.split("\n\n") if paragraph))


def table(content: TextTable) -> Markup:
    def cell(text: str) -> Markup:
        verdict = text.partition(" [")[0]
        is_long = len(text) > 30 and not isinstance(text, Markup)
        return tag("td", text, class_=verdict if verdict in _VERDICTS else "long" * is_long)

    header = tag("tr", *(tag("th", name) for name in content.header))
    rows = join(header, *(tag("tr", *map(cell, row)) for row in content.rows))
    notes = (tag("p", note, class_="note") for note in content.notes)
    return join(tag("div", tag("table", rows), class_="scroll"), *notes)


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
