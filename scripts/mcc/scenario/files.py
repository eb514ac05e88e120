"""Finding and reading scenario files."""

import codecs
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from mcc.errors import InputError, unknown
from mcc.installation import COMMAND, ROOT

BUNDLED = ROOT / "scenarios"


class ScenarioFile(NamedTuple):
    name: str  # such as era/convergence, or a file's stem
    path: Path
    document: dict[str, Any] | None = None  # of a scenario that was built in Python

    @property
    def source(self) -> str:
        """What to call it on the command line."""
        return self.name if self.path.is_relative_to(BUNDLED) else str(self.path)

    def read(self) -> dict[str, Any]:
        if self.document is not None:
            return self.document
        try:
            content = self.path.read_bytes()
            is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            return tomllib.loads(decode(content, "utf-16" if is_wide else "utf-8-sig"))
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror}") from None
        except tomllib.TOMLDecodeError as error:
            raise InputError(f"is not valid TOML: {error}") from None


def decode(content: bytes, encoding: str = "utf-8-sig") -> str:
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError("is not UTF-8; save the file in that encoding", f"line {line}") from None


def anchor_paths(value: Any, folder: Path, key: str = "") -> Any:
    """A scenario, or the value of its `key`, in which files are named by absolute paths."""
    if isinstance(value, dict):
        return {name: anchor_paths(each, folder, f"{key}.{name}") for name, each in value.items()}
    if isinstance(value, list):
        return [anchor_paths(each, folder, key) for each in value]
    is_path = isinstance(value, str) and key.endswith((".rate.trace", ".topology.path"))
    return str(folder.absolute() / value) if is_path else value


def bundled() -> list[ScenarioFile]:
    paths = sorted(BUNDLED.rglob("*.toml"))
    return [ScenarioFile(p.relative_to(BUNDLED).with_suffix("").as_posix(), p) for p in paths]


def find_one(name: str) -> ScenarioFile:
    file, *others = find(name)
    if others:
        raise InputError(f"is a folder of scenarios; try {COMMAND} reproduce {name}", name)
    return file


def find(name: str) -> list[ScenarioFile]:
    """The file at `name`, else the bundled scenario of that name or those in that folder."""
    path = Path(name)
    if path.exists() and not path.is_dir():
        own = [file for file in bundled() if file.path == path.resolve()]
        return own or [ScenarioFile(path.stem, path)]
    wanted = path.as_posix().removesuffix(".toml")
    found = [file for file in bundled() if f"{file.name}/".startswith(f"{wanted}/")]
    if found:
        return found
    if path.suffix == ".toml":
        known = [str(neighbour) for neighbour in sorted(path.parent.glob("*.toml"))]
        raise InputError(unknown("file", name, known) if known else "no such file", name)
    raise InputError(f"no such file, and {unknown('scenario', name, list_names())}", name)


def choose(names: Iterable[str]) -> list[ScenarioFile]:
    """Without names, the papers' experiments."""
    chosen: dict[str, ScenarioFile] = {}
    named = [file for name in names for file in find(name)]
    for file in named or [file for file in bundled() if "paper" in file.read()]:
        if chosen.setdefault(file.name, file) != file:
            raise InputError(f"has the same name as {chosen[file.name].path}", str(file.path))
    return list(chosen.values())


def list_names() -> list[str]:
    """Of the bundled folders, and then of their scenarios."""
    names = [file.name for file in bundled()]
    return [*dict.fromkeys(name.partition("/")[0] for name in names), *names]
