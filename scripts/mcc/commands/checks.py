"""./mcc test."""

import os
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from mcc import building, terminal
from mcc.commands.tidy import is_tidy
from mcc.errors import InputError, RunError
from mcc.installation import IS_INSTALLED, ROOT
from mcc.process import count_cores

_WHEEL = "ns3==3.44.post0"
# Long runs of code that shorter tests cover too. Under the sanitizers they would take minutes.
_LONG_TESTS = (
    "*PacketsAreConserved*",
    "*FiveHundredReceivers*",
    "*RateOfTheEquation",
    "*FollowsASlowReceiver*",
    "*WithinAFactorOfTwoUnderRandomLoss",
    "*TheRateGrowsLinearly",
    "*FeedbackIsFiveRepliesARoundTrip*",
    "*EqualBytesWhateverTheirPacketSizes",
    "RenoAgainstNs2.OneFlowUnderRandomLoss",
)
_TOOLS = Path(sys.executable).parent
_CPP_FOLDERS = ("model", "helper", "simulator", "emulator", "examples", "test")


def _passes(*command: str | Path) -> bool:
    return subprocess.run(command, cwd=ROOT).returncode == 0


def _cpp_files(*patterns: str) -> list[Path]:
    folders = [ROOT / folder for folder in _CPP_FOLDERS]
    return sorted(file for folder in folders for glob in patterns for file in folder.rglob(glob))


def _passes_on_the_wheel() -> bool:
    """ns-3's own wheel has asserts on, which Debian's build lacks."""
    ns3 = ROOT / "build" / _WHEEL.replace("==", "-")
    # Without its dependencies, which serve only its Python bindings.
    install = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "-q",
        "--no-deps",
        "--target",
        str(ns3),
        _WHEEL,
    ]
    if not (ns3.exists() or _passes(*install)):
        return False
    # ns-3 itself leaves cycles of pointers behind.
    os.environ.setdefault("ASAN_OPTIONS", "detect_leaks=0:malloc_context_size=2")
    folder = building.build("mcc-test", sanitized_on=ns3)
    return _passes_google_test(folder, f"--gtest_filter=-{':'.join(_LONG_TESTS)}")


def _passes_google_test(folder: Path, *words: str) -> bool:
    def run_share(index: int) -> bool:
        share = {"GTEST_TOTAL_SHARDS": str(count_cores()), "GTEST_SHARD_INDEX": str(index)}
        return (
            subprocess.run(
                [folder / "mcc-test", "--gtest_brief=1", *words], cwd=folder, env=os.environ | share
            ).returncode
            == 0
        )

    with ThreadPoolExecutor(count_cores()) as pool:
        return all(list(pool.map(run_share, range(count_cores()))))


def _passes_pytest() -> bool:
    building.build("mcc-simulator", "mcc-emulator")  # or the first test would, in silence
    return _passes(_TOOLS / "pytest", "-q", "-n", str(count_cores()), "--dist", "loadfile")


# The cheap ones come first.
_CHECKS: list[tuple[str, str, Callable[[], bool]]] = [
    (
        "lint",
        "clang-format",
        lambda: _passes(
            _TOOLS / "clang-format", "--dry-run", "--Werror", *_cpp_files("*.h", "*.cc")
        ),
    ),
    (
        "lint",
        "ruff format",
        lambda: _passes(_TOOLS / "ruff", "format", "--check", "scripts", "test"),
    ),
    ("lint", "ruff", lambda: _passes(_TOOLS / "ruff", "check", "scripts", "test")),
    ("lint", "mypy", lambda: _passes(_TOOLS / "mypy")),
    ("lint", "clang-tidy", lambda: is_tidy(_TOOLS / "clang-tidy", _cpp_files("*.cc"))),
    ("cpp", "GoogleTest", lambda: _passes_google_test(building.build("mcc-test", "examples/all"))),
    ("python", "pytest", _passes_pytest),
    ("sanitized", f"GoogleTest on {_WHEEL}, with ASan and UBSan", _passes_on_the_wheel),
]


def run_checks(parts: tuple[str, ...]) -> None:
    if IS_INSTALLED:
        raise InputError(
            "the tests are not in the wheel; run ./mcc test in a clone of the repository"
        )
    failed = []
    for part, name, check in _CHECKS:
        if part in parts or "all" in parts:
            terminal.tell(f"== {name}")
            if not check():
                failed.append(name)
    if failed:
        raise RunError(f"these checks failed: {', '.join(failed)}")
