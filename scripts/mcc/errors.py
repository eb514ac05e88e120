"""The two ways in which a command fails."""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager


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


def unknown(what: str, name: object, known: Iterable[str]) -> str:
    """Say that there is no such name, and which one may have been meant."""
    by_lower_case = {choice.lower(): choice for choice in known}
    near = difflib.get_close_matches(str(name).lower(), by_lower_case, n=1)
    if near:
        hint = f'did you mean "{by_lower_case[near[0]]}"?'
    elif by_lower_case:
        choices = list(by_lower_case.values())
        hint = "choose from " + ", ".join(choices[:20]) + (", ..." if choices[20:] else "")
    else:
        hint = "there are none"
    return f'unknown {what} "{name}"; {hint}'
