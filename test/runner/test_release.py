"""What users made with release 0.1.0 still works. Its numbers may change, its names may not."""

import hashlib
import shutil
import subprocess

import click
import pandas as pd
import pytest

import mcc as package
from mcc import ROOT, Results, building, cli

RELEASE = ROOT / "test/release"
TABLES = ("runs", "summary", "series", "links", "percentiles", "verdicts")


def parse_names(text):
    lines = (line.split(" =") for line in text.splitlines())
    return {owner: set(names.split()) for owner, names in lines}


def list_names(simulator, scratch):
    program = building.compile_if_source(RELEASE / "list-types.cc", scratch, "-O0")
    names = parse_names(subprocess.check_output([program], text=True))
    names["headers"] = {path.name for path in building.find_build_folder().glob("include/ns3/*")}
    names["queues"] = set(simulator.queues)
    for name, protocol in simulator.protocols.items():
        names[f"protocol {name}"] = set(protocol.attributes)
    names["Python's mcc"] = {name for name in package.__all__ if hasattr(package, name)}
    names["Python's mcc.Results"] = {name for name in dir(Results) if name[0] != "_"}
    for name, command in cli.mcc.commands.items():
        flags = [flag for each in command.params for flag in each.opts if flag[0] == "-"]
        choices = [each.type.choices for each in command.params if type(each.type) is click.Choice]
        names[f"./mcc {name}"] = set(flags).union(*choices)
    return names


def run_once(mcc, *words):
    status, _, errors = mcc("run", *words, "--seeds", 1, "--out", "out")
    assert status == 0, errors
    return Results("out")


def throughputs(results, window):
    rows = results.summary.query("metric == 'throughput_kbps' and receiver.isna()")
    return rows[rows["window"] == window].groupby("flow")["mean"].min().drop("all")


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(RELEASE / "results", tmp_path / "old")


def test_the_fixtures_are_as_the_release_left_them():
    digest = hashlib.sha256()
    for path in sorted(path for path in RELEASE.rglob("*") if path.is_file()):
        digest.update(bytes(path.relative_to(RELEASE)) + path.read_bytes())
    assert digest.hexdigest()[:16] == "e4172e28cbd3b11b", "mend the code, and never test/release"


def test_every_name_is_still_there(simulator, tmp_path):
    released = parse_names((RELEASE / "names.txt").read_text())
    present = list_names(simulator, tmp_path)
    assert released.keys() - present.keys() == set()
    assert [(owner, name) for owner in released for name in released[owner] - present[owner]] == []


@pytest.mark.parametrize(
    ("name", "flows", "variants", "figure", "verdicts"),
    [
        ("star", "video radio ftp.0 ftp.1 noise", 2, "interval", ["reproduced", "differs"]),
        ("dumbbell", "video ftp", 3, "rates", ["reproduced"]),
    ],
)
def test_a_scenario_runs(mcc, name, flows, variants, figure, verdicts):
    results = run_once(mcc, RELEASE / f"{name}.toml")
    assert set(throughputs(results, "all").loc[lambda rate: rate > 0].index) == set(flows.split())
    assert results.summary["variant"].nunique() == variants
    assert list(results.verdicts["verdict"]) == verdicts
    assert (results.folder / f"{figure}.png").exists()


@pytest.mark.parametrize("table", TABLES)
def test_a_result_folder_opens_whole(old, table):
    written = pd.read_csv(old / f"{table}.csv")
    read = getattr(Results(old), table)
    assert len(read) == len(written) > 0
    assert set(written) <= set(read)
    for column in written.dropna(axis="columns").select_dtypes("number"):
        assert list(read[column]) == pytest.approx(list(written[column]))


def test_a_result_folder_compares_with_itself(mcc, old):
    status, _, errors = mcc("compare", old, old)
    assert status == 0, errors
    assert set(package.compare(old, old)["outcome"]) == {"same"}


def test_running_into_a_result_folder_keeps_its_files_columns_and_keys(mcc, old, tmp_path):
    folder = shutil.copytree(old, tmp_path / "new")
    status, _, errors = mcc("run", RELEASE / "tree.toml", "--seeds", 3, "--out", folder)
    assert status == 0, errors
    before, after = Results(old), Results(folder)
    assert set(after.runs["seed"]) == {1, 2, 3}
    assert set(before.manifest) <= set(after.manifest)
    assert set(before.manifest["files"]) <= set(after.manifest["files"])
    for table in TABLES:
        columns = list(pd.read_csv(old / f"{table}.csv"))
        assert list(pd.read_csv(folder / f"{table}.csv"))[: len(columns)] == columns
    # A corrected fault may change a mean, which gives 1. Refusing the folder would give 2.
    status, _, errors = mcc("compare", old, folder)
    assert status in (0, 1), errors
    assert "same" in set(package.compare(old, folder)["outcome"])


def test_a_plugin_compiles_and_its_hooks_are_called(mcc):
    results = run_once(mcc, RELEASE / "graph.toml", "--plugin", RELEASE / "plugin.cc")
    # Three layers of 40 kb/s, and the rate that the receiver echoes.
    expected = {"layered": 120, "single": 200}
    assert dict(throughputs(results, "steady")) == pytest.approx(expected, rel=0.02)


def test_a_program_compiles_and_is_recorded(mcc):
    results = run_once(mcc, "--program", RELEASE / "program.cc", "--set", "rate=50kbps")
    rates = throughputs(results, "steady")
    assert set(rates[rates > 0].index) == {"video", "noise", "download", "radio"}
    assert rates["noise"] == pytest.approx(50, rel=0.05)
