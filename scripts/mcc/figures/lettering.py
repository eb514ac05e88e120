"""Making text fit. Lengths are in inches."""

import re
from functools import lru_cache
from typing import NamedTuple

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from mcc.figures.style import FONT


class Type(NamedTuple):
    size: float  # in points
    weight: str = "normal"

    @property
    def line(self) -> float:
        """The height of one."""
        return 1.25 * self.size / 72

    def width(self, text: str) -> float:
        return max(_measure(line, self) for line in text.split("\n"))

    def height(self, text: str) -> float:
        return self.line * (text.count("\n") + 1) * bool(text)

    def wrap(self, text: str, room: float) -> str:
        """Between words, and within a word that is itself too long."""
        if self.width(text) <= room:
            return text
        lines = []
        for paragraph in text.split("\n"):
            lines.append("")
            for word in re.findall(r"\S+\s*", paragraph):
                for part in self._cut(word, room):
                    if lines[-1] and self.width((lines[-1] + part).rstrip()) > room:
                        lines.append("")
                    lines[-1] += part
        return "\n".join(line.rstrip() for line in lines)

    def _cut(self, word: str, room: float) -> list[str]:
        if self.width(word.rstrip()) <= room:
            return [word]
        parts = re.findall(r"[^-_.=]+[-_.=]*|[-_.=]+", word)
        return [each for part in parts for each in ([part] if self.width(part) <= room else part)]


@lru_cache(maxsize=4096)
def _measure(line: str, font: Type) -> float:
    properties = FontProperties(family=FONT, size=font.size, weight=font.weight)
    points = text_to_path.get_text_width_height_descent(line, properties, ismath=False)[0]
    return float(1.04 * points / 72)  # a screen's hinted letters are a little wider


class Names(NamedTuple):
    """The names of categories, as they stand under an axis."""

    texts: list[str]
    rotation: float
    height: float


def fit_names(names: list[str], room: float, font: Type) -> Names:
    """Level if their words fit into the `room` of each, and else slanted or upright."""
    words = [word for name in names for word in name.split()]
    if max(map(font.width, words), default=0) <= room - 0.05:
        level = [font.wrap(name, room - 0.05) for name in names]
        if (height := max(map(font.height, level))) <= 4 * font.line:
            return Names(level, 0, height)
    longest = max(map(font.width, names))
    if longest <= 0.9 and room >= 1.5 * max(map(font.height, names)):
        return Names(names, 45, 0.71 * (longest + font.line))
    length = min(longest, 1.1)
    while True:  # as short as the lines that fit beside each other allow
        upright = [font.wrap(name, length) for name in names]
        if max(map(font.height, upright)) <= room or length >= longest:
            return Names(upright, 90, max(map(font.width, upright)))
        length += 0.2
