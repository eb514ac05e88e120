"""Builds the C++ programs when they are missing or out of date."""

import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from mcc.errors import InputError, RunError
from mcc.installation import IS_INSTALLED, ROOT, VERSION
from mcc.process import count_cores

_PACKAGE_OF_TOOL = {"cmake": "cmake", "ninja": "ninja-build"}


def find_ns3() -> Path | None:
    """The ns-3 that the user has pointed us at, if any."""
    if not (named := os.environ.get("MCC_NS3")):
        return None
    if not (path := Path(named).expanduser().resolve()).is_dir():
        raise InputError(f"{named} is no folder", "MCC_NS3")
    return path


def find_build_folder() -> Path:
    ns3 = find_ns3()
    if not IS_INSTALLED:
        return ROOT / "build" / (f"ns3-{_hash(str(ns3).encode())}" if ns3 else "")
    # By content, since an installer may give newer sources older dates.
    sources = sorted(
        path for path in ROOT.rglob("*") if path.suffix in (".cc", ".h", ".cmake", ".txt")
    )
    name = _hash(b"".join([f"{ROOT} {ns3}".encode(), *map(Path.read_bytes, sources)]))
    return Path(
        os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "mcc", f"{VERSION}-{name}"
    )


def build(*targets: str, sanitized_on: Path | None = None) -> Path:
    """Returns the folder of the programs. The tests have a second build, on another ns-3."""
    folder = ROOT / "build" / "sanitized" if sanitized_on else find_build_folder()
    ninja = [_find_tool("ninja"), "-C", str(folder), "-j", str(count_cores())]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / "build.lock").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)  # two commands would otherwise build over each other
            # Ninja fails here if the folder is new, lacks a target, or names what has gone since.
            plan = _is_ours(folder) and _ask(*ninja, "build.ninja") and _ask(*ninja, "-n", *targets)
            if not plan:
                configure(
                    folder,
                    MCC_NS3=sanitized_on or find_ns3() or "",
                    MCC_SANITIZE=bool(sanitized_on),
                    MCC_TESTS="mcc-test" in targets,
                )
            if not plan or "no work to do" not in plan:
                print(f"mcc: building in {folder}", file=sys.stderr, flush=True)
                if subprocess.run([*ninja, *targets], stdout=2).returncode != 0:
                    raise RunError("the build failed")
    except OSError as error:
        raise RunError(f"cannot build in {folder}: {error.strerror}") from None
    return folder / "bin"


def configure(folder: Path, **options: object) -> None:
    """Always afresh, since CMake remembers what it once found, and what it did not."""
    cache = folder / "CMakeCache.txt"
    cache.unlink(missing_ok=True)
    command = [_find_tool("cmake"), "-S", str(ROOT), "-B", str(folder), "-G", "Ninja"]
    definitions = [f"-D{name}={value}" for name, value in options.items()]
    process = subprocess.run([*command, "-Wno-dev", *definitions], capture_output=True, text=True)
    if process.returncode != 0:
        cache.unlink(missing_ok=True)
        raise RunError(f"CMake failed:\n{process.stderr.strip()}")


def adopt_plugin(path: Path, *flags: str) -> Path:
    """A copy under the hash of its content, which nobody rebuilds in the middle of a campaign."""
    with tempfile.TemporaryDirectory() as scratch:
        library = compile_if_source(path, Path(scratch), "-shared", "-fPIC", *flags)
        copy = find_build_folder() / "plugins" / f"{_hash(library.read_bytes())}.so"
        if not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            Path(shutil.copy(library, copy.with_suffix(f".{os.getpid()}"))).replace(copy)
    return copy


def compile_if_source(path: Path, folder: Path, *flags: str) -> Path:
    """A C++ file is compiled into `folder`, against our ns-3 and our library."""
    if not path.is_file():
        raise InputError("no such file", str(path))
    if path.suffix not in (".cc", ".cpp"):
        return path.resolve()
    words = (build("mcc").parent / "user-command.txt").read_text().splitlines()
    command = [str(path.resolve()) if word == "SOURCE" else word for word in words]
    if os.environ.get("NS_LOG"):  # otherwise its macros are empty, and cost nothing
        command.append("-DNS3_LOG_ENABLE")
    print(f"mcc: compiling {path}", file=sys.stderr, flush=True)
    if subprocess.run([*command, *flags, "-o", folder / path.stem]).returncode != 0:
        raise InputError("does not compile", str(path))
    return folder / path.stem


def _find_tool(name: str) -> str:
    if not (path := shutil.which(name)):
        raise RunError(f"{name} was not found. Its Debian package is {_PACKAGE_OF_TOOL[name]}.")
    return path


def _is_ours(folder: Path) -> bool:
    """A folder that was copied with its clone would go on building the original's sources."""
    cache = folder / "CMakeCache.txt"
    return (
        cache.exists() and os.fsencode(f"_HOME_DIRECTORY:INTERNAL={ROOT}\n") in cache.read_bytes()
    )


def _ask(*command: str) -> str:
    """Its output, or nothing if it fails."""
    process = subprocess.run(command, capture_output=True, text=True, errors="replace")
    return process.stdout if process.returncode == 0 else ""


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
