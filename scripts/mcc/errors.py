"""The two ways in which a command fails."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

MOST_SUGGESTIONS = 3
MOST_CHOICES = 20
PLUGIN_HINT = " (a protocol of your own needs --plugin FILE)"


class InputError(ValueError):
    """Bad input, found before anything runs. Its message reads `file: key: cause`."""

    def __init__(self, cause: str, key: str = "") -> None:
        super().__init__(f"{key}: {cause}" if key else cause)
        self.cause = cause
        self.key = key


class RunError(Exception):
    """A simulation or a check failed."""


@contextmanager
def blame(place: str) -> Iterator[None]:
    """Put `place`, such as a file or a variant, in front of any InputError."""
    try:
        yield
    except InputError as error:
        raise InputError(str(error), place) from None


@contextmanager
def inside(key: str) -> Iterator[None]:
    """Makes the key of any InputError a part of this one."""
    try:
        yield
    except InputError as error:
        raise InputError(error.cause, ".".join(filter(None, [key, error.key]))) from None


def unknown(what: str, name: object, known: Iterable[str], or_else: str = "") -> str:
    """Say that there is no such name, and which one was meant, if any is close."""
    choices = list(dict.fromkeys(known))
    near = _find_misspelt(str(name), choices) or _find_shortened(str(name), choices)
    if 0 < len(near) <= MOST_SUGGESTIONS:
        hint = "did you mean " + " or ".join(f'"{choice}"' for choice in near) + "?"
    elif choices := near or choices:
        more = ", ..." * (len(choices) > MOST_CHOICES)
        shown = (f'"{choice}"' if "," in choice else choice for choice in choices[:MOST_CHOICES])
        hint = "choose from " + ", ".join(shown) + more + or_else
    else:
        hint = "there are none"
    return f'unknown {what} "{name}"; {hint}'


def _find_misspelt(name: str, choices: list[str]) -> list[str]:
    """The nearest of those that are one slip away, or two if they are long."""
    typed, slips = _keep_letters(name), {}
    for choice in choices:
        meant = _keep_letters(choice)
        length = max(len(typed), len(meant))
        most = 2 if length > 8 else int(length > 2 or typed == meant[::-1])
        if (count := _count_slips(typed, meant, most)) <= most:
            slips[choice] = count
    fewest = min(slips.values(), default=0)
    return [choice for choice, count in slips.items() if count == fewest]


def _find_shortened(name: str, choices: list[str]) -> list[str]:
    """As throughput_kbps without its unit, or era/response without its folder."""
    words = re.compile(rf"(^|[/:.])(?i:{re.escape(name)})(?![a-z\d])")
    return list(filter(words.search, choices)) if len(name) > 2 else []


def _keep_letters(name: str) -> str:
    return re.sub("[-_ ]", "", name.lower())


def _count_slips(one: str, other: str, most: int) -> int:
    """Letters that are missing, added, wrong or swapped. It stops counting above `most`."""
    while one and one[:1] == other[:1]:
        one, other = one[1:], other[1:]
    if not one or not other:
        return len(one + other)
    if most == 0:
        return 1
    rests = [(one[1:], other), (one, other[1:]), (one[1:], other[1:])]
    rests += [(one[2:], other[2:])] * (one[:2] == other[1::-1])
    return 1 + min(_count_slips(*rest, most - 1) for rest in rests)
