"""A folder of results, which may also hold the user's own files."""

import fcntl
import hashlib
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from mcc import terminal
from mcc.errors import InputError, RunError
from mcc.folder.manifest import FORMAT, MANIFEST
from mcc.folder.plotted import list_plotted
from mcc.installation import COMMAND, VERSION

OWN_FOLDER = ".runs"
_HEAD = {"format": FORMAT, "mcc": VERSION}


class ResultFolder:
    """Only files that its manifest lists, or that `plot` wrote, are ever replaced."""

    def __init__(self, path: Path, names: list[str]) -> None:
        """Checks that files of these names can be written, and changes nothing."""
        self.path = path
        self._names = [MANIFEST, *names]
        self._own = path / OWN_FOLDER
        existing = next(p for p in (path, *path.absolute().parents) if os.path.lexists(p))
        if not existing.is_dir() or not os.access(existing, os.W_OK | os.X_OK):
            raise InputError(f"{existing} is not a folder that can be written to", f"--out {path}")
        self._refuse_foreign_files(self._own_files())

    @contextmanager
    def locked(self) -> Iterator[Path]:
        """Waits for any other command on this folder. Gives the place where finished runs stay."""
        try:
            (self._own / "builds").mkdir(parents=True, exist_ok=True)
            with (self._own / "lock").open("a") as lock:
                try:
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    terminal.tell(f"Waiting for another command that is writing to {self.path}")
                    fcntl.flock(lock, fcntl.LOCK_EX)
                yield self._own / "builds"
        except BrokenPipeError:
            raise
        except OSError as error:
            raise RunError(
                f"cannot write to {self.path}: "
                f"{error.strerror or error}. The runs that finished are "
                "kept, and the same command goes on from there."
            ) from None

    def holds(self, manifest: dict[str, object]) -> bool:
        """Whether these very results are there, untouched."""
        try:
            seal = json.loads((self._own / "seal").read_bytes())
            return bool(
                seal["of"] == _hash_inputs(_format(_HEAD | manifest))
                and seal["files"] == _hash_files(self.path, seal["files"])
            )
        except (OSError, ValueError, KeyError):
            return False

    @contextmanager
    def writing(self, manifest: dict[str, object]) -> Iterator[Path]:
        """Gives a place to write to. Earlier results stay until all the new ones are complete."""
        stage = self._own / "stage"
        shutil.rmtree(stage, ignore_errors=True)
        stage.mkdir()
        try:
            text = _format(_HEAD | manifest)  # once, since it is slow for a large network
            (stage / MANIFEST).write_text(text, encoding="utf-8")
            yield stage
            self._refuse_foreign_files(own := self._own_files())
            written = sorted({file.name for file in stage.iterdir()} - {MANIFEST})
            plotted = (all_plotted := list_plotted(self.path)) - {*self._names, *written}
            stale = (own | all_plotted) - {MANIFEST, *written, *plotted}
            whole = text.removesuffix("\n}") + "," + _format({"files": written}).removeprefix("{")
            (stage / MANIFEST).write_text(whole + "\n", encoding="utf-8")
            _write_json(
                stage / "seal",
                {"of": _hash_inputs(text), "files": _hash_files(stage, [MANIFEST, *written])},
            )
            # If we are killed from here on, the folder says so, and knows which files are ours.
            _write_json(
                stage / "interim", _HEAD | {"incomplete": True, "files": sorted([*written, *stale])}
            )
            (stage / "interim").replace(self.path / MANIFEST)
            for name in stale:
                (self.path / name).unlink(missing_ok=True)
            for name in (*written, MANIFEST):
                (stage / name).replace(self.path / name)
            (stage / "seal").replace(self._own / "seal")
            if plotted:
                terminal.tell(
                    f"Warning: {COMMAND} plot made these files from earlier results in "
                    f"{self.path}, so run it again: {', '.join(sorted(plotted))}"
                )
        finally:
            shutil.rmtree(stage, ignore_errors=True)

    @contextmanager
    def keeping(self, manifest: dict[str, object]) -> Iterator[Path]:
        """Gives a place to write to, whose files are kept even if a run fails or is stopped."""
        failure: BaseException | None = None
        with self.locked(), self.writing(manifest) as stage:
            try:
                yield stage
            except (RunError, KeyboardInterrupt) as error:
                failure = error
        if failure:
            raise failure

    def _refuse_foreign_files(self, own: set[str]) -> None:
        present = [name for name in self._names if os.path.lexists(self.path / name)]
        own = own | list_plotted(self.path)
        for name in present:
            if name not in own:
                cause = "mcc did not write this file and will not replace it; choose another --out"
                raise InputError(cause, str(self.path / name))

    def _own_files(self) -> set[str]:
        try:
            manifest = json.loads((self.path / MANIFEST).read_bytes())
            if manifest["mcc"] and manifest["format"] > FORMAT:
                raise InputError("holds results of a newer mcc", str(self.path))
            return {MANIFEST, *(name for name in manifest["files"] if Path(name).name == name)}
        except (OSError, UnicodeError, json.JSONDecodeError, KeyError, TypeError):
            return set()


def _write_json(path: Path, content: dict[str, Any]) -> None:
    path.write_text(_format(content) + "\n", encoding="utf-8")


def _format(value: object, indent: str = "") -> str:
    """Tables are spread over lines, but lists are not: one may name ten thousand nodes."""
    if not isinstance(value, dict) or not value:
        return json.dumps(value, check_circular=False)
    lines = [
        f"{indent} {json.dumps(key)}: {_format(each, indent + ' ')}" for key, each in value.items()
    ]
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"


def _hash_files(folder: Path, names: list[str]) -> dict[str, str]:
    hashes = {}
    for name in names:
        with (folder / name).open("rb") as file:
            hashes[name] = hashlib.file_digest(file, "sha256").hexdigest()
    return hashes


def _hash_inputs(manifest: str) -> str:
    """With this package's own code, which turns runs into tables and figures."""
    digest = hashlib.sha256(manifest.encode())
    for source in sorted(Path(__file__).parents[1].rglob("*.py")):
        digest.update(source.read_bytes())
    return digest.hexdigest()
