"""A wheel, installed away from the checkout. It borrows this environment's other packages."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from mcc import ROOT


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def installed(home):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", home],
        cwd=ROOT,
        check=True,
    )
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-index", "--target"]
    subprocess.run([*pip, home / "site", *home.glob("*.whl")], check=True)
    own = {"PYTHONPATH": str(home / "site"), "XDG_CACHE_HOME": str(home / "cache")}

    def run(*words, **environment):
        command = [home / "site/bin/mcc", *words]
        return subprocess.run(
            command, cwd=home, env=os.environ | own | environment, capture_output=True, text=True
        )

    return run


@pytest.mark.usefixtures("installed")
def test_it_has_every_module_and_data_file(home):
    sources = ROOT / "scripts"
    own = [path for path in sources.rglob("*") if path.suffix in (".py", ".toml", ".tcl")]
    assert [path for path in own if not (home / "site" / path.relative_to(sources)).exists()] == []


def test_it_builds_on_first_use_and_runs_a_bundled_scenario(installed):
    # Unoptimised, because the build is what takes the time here.
    process = installed("reproduce", "era/convergence", "--check", CMAKE_BUILD_TYPE="None")
    assert process.returncode == 0, process.stderr
    assert process.stdout.partition("All verdicts")[0].count("reproduced") == 5
    assert not Path(installed("simulator").stdout).is_relative_to(ROOT)


def test_a_missing_ns3_is_named_with_how_to_get_it(installed, tmp_path):
    process = installed("list", MCC_NS3=str(tmp_path))
    assert process.returncode == 1
    said = " ".join(process.stderr.split())  # CMake breaks its lines
    assert f"ns-3 was not found in {tmp_path}" in said
    assert "unset MCC_NS3" in said
    assert "libns3-dev" not in said


def test_an_ns3_that_is_too_old_is_refused(installed, tmp_path):
    for name in ("include/ns3/core-module.h", "lib/libns3.36.1-core-default.so"):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).touch()
    said = " ".join(installed("list", MCC_NS3=str(tmp_path)).stderr.split())
    assert "needs ns-3.37 or later, but this is ns-3.36" in said
    assert "pip install" in said
