"""The files that `plot` has put into a folder. A ledger beside them tells them from the user's."""

import hashlib
import json
import os
from collections.abc import Collection
from pathlib import Path

from mcc.errors import InputError

LEDGER = ".mcc-plot.json"


def list_plotted(folder: Path) -> set[str]:
    """A file that the user has changed since is the user's."""
    return set(_read_ledger(folder))


def place_files(files: dict[str, bytes], folder: Path, replaceable: Collection[str]) -> None:
    """Writes all of them, or none if one would replace a file of the user's."""
    ledger = _read_ledger(folder)
    hashes = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    for name in files:
        is_free = name in ledger or name in replaceable or not os.path.lexists(folder / name)
        if not is_free and _hash(folder / name) != hashes[name]:
            raise InputError(
                "plot did not write this file, or it has been changed since, so it is not "
                "replaced; remove it, or choose another name or --out",
                str(folder / name),
            )
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in (files | {LEDGER: json.dumps(ledger | hashes).encode()}).items():
            draft = folder / f".{name}.part"
            draft.write_bytes(content)
            draft.replace(folder / name)
    except OSError as error:
        cause = f"cannot be written to: {error.strerror}; choose another folder with --out"
        raise InputError(cause, str(folder)) from None


def _read_ledger(folder: Path) -> dict[str, str]:
    try:
        entries = json.loads((folder / LEDGER).read_bytes()).items()
    except (OSError, ValueError, AttributeError):
        return {}
    return {name: digest for name, digest in entries if _hash(folder / name) == digest}


def _hash(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else ""
