"""./mcc itself, in a clone that has nothing else, with stand-ins for apt."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from mcc import ROOT

STAND_INS = {
    "dpkg-query": 'for name; do [[ " $MISSING " == *" $name "* ]] || echo "installed $name"; done',
    "apt-cache": 'for name in "${@:2}"; do [[ $name == ns2 ]] || echo "$name | 1.0 | main"; done',
    "apt-get": 'echo "apt-get $*"',
    "sudo": '"$@"',
    "python3": "exit 1",
}
TEST_PACKAGES = "libgmock-dev libgtest-dev ns2 tshark"

needs_apt = pytest.mark.skipif(not Path("/etc/debian_version").exists(), reason="no apt")


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("launcher") / "clone"
    for name in ("bin", "scripts", "test"):
        (folder / name).mkdir(parents=True)
    shutil.copy(ROOT / "mcc", folder)
    (folder / "scripts/mcc.py").write_text("print(__file__)")
    for path in (*ROOT.glob("requirements*.txt"), *ROOT.glob("test/requirements*.txt")):
        (folder / path.relative_to(ROOT)).touch()
    for name, line in STAND_INS.items():
        (folder / "bin" / name).write_text(f"#!/usr/bin/env bash\n{line}\n")
        (folder / "bin" / name).chmod(0o755)
    return folder


def launch(clone, *words, missing=""):
    """Gives what the launcher says."""
    path = f"{clone}/bin:{os.environ['PATH']}:{Path(sys.executable).parent}"
    process = subprocess.run(
        [clone / "mcc", *words],
        env=os.environ | {"PATH": path, "MISSING": missing, "PYTHONHOME": "/nowhere"},
        capture_output=True,
        text=True,
    )
    assert process.stdout == f"{clone}/scripts/mcc.py\n", process.stderr
    return process.stderr


@needs_apt
def test_a_run_installs_nothing_that_only_the_tests_need(clone):
    assert "apt-get" not in launch(clone, "run", missing=TEST_PACKAGES)


@needs_apt
def test_a_package_that_the_release_lacks_keeps_no_other_out(clone):
    said = launch(clone, "test", missing=TEST_PACKAGES)
    assert "apt has no package ns2" in said
    assert "--no-install-recommends libgmock-dev libgtest-dev tshark\n" in said
    assert "apt-get" not in launch(clone, "test", missing="ns2")


def test_the_linters_are_installed_only_when_asked_for(clone):
    assert "requirements-lint" not in launch(clone, "test")
    assert "requirements-lint" in launch(clone, "test", "all")


def test_an_environment_that_was_moved_is_made_again(clone, tmp_path):
    launch(clone)
    assert launch(clone) == ""
    copy = shutil.copytree(clone, tmp_path / "copy", symlinks=True)
    assert "requirements.txt" in launch(copy)
    (link,) = copy.glob("build/venv/lib/*/site-packages/mcc.pth")
    assert link.read_text() == f"{copy}/scripts\n"
