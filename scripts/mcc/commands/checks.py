"""./mcc test."""

import os
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from mcc import IS_INSTALLED, ROOT, building
from mcc.errors import InputError, RunError
from mcc.output import terminal

_TOOLS = Path(sys.executable).parent
_CPP_FOLDERS = ("model", "helper", "simulator", "examples", "test")


def _passes(*command: str | Path) -> bool:
    return subprocess.run(command, cwd=ROOT).returncode == 0


def _cpp_files(*patterns: str) -> list[Path]:
    folders = [ROOT / folder for folder in _CPP_FOLDERS]
    return sorted(file for folder in folders for glob in patterns for file in folder.rglob(glob))


def _is_tidy() -> bool:
    def tidy(file: Path) -> subprocess.CompletedProcess[str]:
        command = [str(_TOOLS / "clang-tidy"), "--quiet", "-p", "build", str(file)]
        return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)

    sources = _cpp_files("*.cc")
    is_clean = True
    with (
        ThreadPoolExecutor(os.cpu_count()) as pool,
        terminal.progress_bar("clang-tidy", len(sources)) as advance,
    ):
        for process in pool.map(tidy, sources):
            if process.returncode != 0:
                print(process.stdout or process.stderr, flush=True)
                is_clean = False
            advance(1)
    return is_clean


_CHECKS: dict[str, dict[str, Callable[[], bool]]] = {
    "lint": {
        "clang-format": lambda: _passes(
            _TOOLS / "clang-format", "--dry-run", "--Werror", *_cpp_files("*.h", "*.cc")
        ),
        "ruff format": lambda: _passes(_TOOLS / "ruff", "format", "--check", "scripts", "test"),
        "ruff": lambda: _passes(_TOOLS / "ruff", "check", "scripts", "test"),
        "mypy": lambda: _passes(_TOOLS / "mypy"),
        "clang-tidy": _is_tidy,
    },
    "cpp": {
        "GoogleTest": lambda: _passes(building.build("mcc-test") / "mcc-test", "--gtest_brief=1")
    },
    "python": {"pytest": lambda: _passes(_TOOLS / "pytest", "-q")},
}


def run_checks(parts: tuple[str, ...]) -> None:
    if IS_INSTALLED:
        raise InputError(
            "the tests are not in the wheel; run ./mcc test in a clone of the repository"
        )
    building.build("mcc-simulator", "mcc-test", "examples/all")
    failed = []
    for part in parts or _CHECKS:
        for name, check in _CHECKS[part].items():
            terminal.tell(f"== {name}")
            if not check():
                failed.append(name)
    if failed:
        raise RunError(f"these checks failed: {', '.join(failed)}")
