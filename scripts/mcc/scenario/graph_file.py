"""Finding and reading a graph file. docs/reference/topology-files.md describes its formats."""

import hashlib
import stat
from functools import lru_cache
from pathlib import Path

from mcc.errors import InputError, blame, unknown
from mcc.scenario.backbone import Backbone
from mcc.scenario.graph_csv import read_csv
from mcc.scenario.graph_markup import read_gml, read_graphml

MOST_BYTES = 10_000_000
_READERS = {
    ".graphml": read_graphml,
    ".xml": read_graphml,
    ".gml": read_gml,
    ".csv": read_csv,
    ".tsv": read_csv,
    ".txt": read_csv,
}


def load_backbone(path: Path) -> Backbone:
    with blame("topology.path"), blame(str(path)):
        return _parse(path.name, _read(path))


def _read(path: Path) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise InputError("is a folder, a pipe or a device, and not a file")
        if status.st_size > MOST_BYTES:
            raise InputError(f"has {status.st_size:,} bytes; the limit is {MOST_BYTES:,}")
        return path.read_bytes()
    except FileNotFoundError:
        near = sorted(each.name for each in path.parent.glob("*") if each.suffix in _READERS)
        raise InputError(unknown("file", path.name, near) if near else "no such file") from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None


@lru_cache(maxsize=32)
def _parse(name: str, content: bytes) -> Backbone:
    """Variants share the result. The content is the key, so a changed file is read anew."""
    read = _READERS.get(Path(name).suffix.lower())
    if read is None:
        raise InputError(f"its name must end in one of {', '.join(_READERS)}, to tell its format")
    if not content.strip():
        raise InputError("is empty")
    return Backbone(name, hashlib.sha256(content).hexdigest(), read(content))
