"""A folder of results, which may also hold files that are not ours."""

import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mcc import VERSION
from mcc.errors import InputError, RunError

FORMAT = 1
MANIFEST = "manifest.json"


class ResultFolder:
    """Its manifest lists our files. Only those are ever replaced or removed."""

    def __init__(self, path: Path, names: list[str]) -> None:
        """Checks that files of these names can be written, and changes nothing."""
        self.path = path
        self._names = [MANIFEST, *names]
        existing = next(p for p in (path, *path.absolute().parents) if os.path.lexists(p))
        if not existing.is_dir() or not os.access(existing, os.W_OK | os.X_OK):
            raise InputError(f"{existing} is not a folder that can be written to", f"--out {path}")
        self._refuse_foreign_files()

    @contextmanager
    def writing(self, manifest: dict[str, object]) -> Iterator[Path]:
        """Gives a place to write to. Earlier results stay until all the new ones are complete."""
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(prefix=".mcc-", dir=self.path) as name:
                stage = Path(name)
                yield stage
                self._refuse_foreign_files()
                written = sorted(file.name for file in stage.iterdir())
                stale = self._own_files() - {MANIFEST, *written}
                whole = {"format": FORMAT, "mcc": VERSION, **manifest, "files": written}
                (stage / MANIFEST).write_text(json.dumps(whole, indent=1) + "\n")
                for file in stale:
                    (self.path / file).unlink(missing_ok=True)
                for file in (MANIFEST, *written):
                    (stage / file).replace(self.path / file)
        except OSError as error:
            raise RunError(f"cannot write the results to {self.path}: {error.strerror}") from None

    def _refuse_foreign_files(self) -> None:
        own = self._own_files()
        for name in self._names:
            if name not in own and os.path.lexists(self.path / name):
                cause = "mcc did not write this file and will not replace it; choose another --out"
                raise InputError(cause, str(self.path / name))

    def _own_files(self) -> set[str]:
        try:
            manifest = json.loads((self.path / MANIFEST).read_text())
            if manifest["mcc"] and manifest["format"] > FORMAT:
                raise InputError("holds results of a newer mcc", str(self.path))
            return {MANIFEST, *(name for name in manifest["files"] if Path(name).name == name)}
        except (OSError, UnicodeError, json.JSONDecodeError, KeyError, TypeError):
            return set()
