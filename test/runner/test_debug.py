"""./mcc debug, and the log of single-rate senders. test_stuck_runs.py has the printed command."""

import re
import shlex
import shutil
import subprocess

import pytest

from mcc import ROOT
from mcc.cli import main
from samples import DUMBBELL

VARIANTS = """
[flows.ftp]
protocol = "tcp"
start = "0s..3s"

[variants.near]
[variants."far away"]
topology.bottleneck.delay = "80ms"
"""


def test_it_gives_the_numbers_of_that_run_and_writes_nothing(
    mcc, scenario, tmp_path, without_figures
):
    path = scenario(DUMBBELL + VARIANTS)
    setting = ["--set", "topology.bottleneck.loss=1%"]
    status, alone, errors = mcc("debug", path, "--variant", "far away", "--seed", 5, *setting)
    assert status == 0, errors
    assert list(tmp_path.iterdir()) == [path]
    among = mcc("run", path, "--first-seed", 5, "--seeds", 1, *setting)[1]

    def list_rows(text, start):
        return [row.split() for row in re.findall(rf"^ *{start} *(all .*\d.*)", text, re.M)]

    assert len(list_rows(alone, "")) >= 3  # two flows, and their sum
    assert list_rows(alone, "") == list_rows(among, "far away")


@pytest.mark.parametrize("words", [[], ["--variant", "far"]], ids=["none", "unknown"])
def test_the_variants_are_listed_until_one_is_chosen(mcc, scenario, words):
    status, _, errors = mcc("debug", scenario(DUMBBELL + VARIANTS), *words)
    assert status == 2
    assert errors.endswith("\n    --variant near\n    --variant 'far away'\n")


def test_a_missing_gdb_is_named(mcc, scenario, monkeypatch):
    monkeypatch.setenv("PATH", "")
    status, _, errors = mcc("debug", scenario(DUMBBELL), "--gdb")
    assert status == 2
    assert "gdb was not found" in errors


# It crashes as it loads, which spares the time to compile a whole protocol.
CRASHING = """#include "ns3/log.h"
NS_LOG_COMPONENT_DEFINE("Mine");
int Divide(int losses)
{
    NS_LOG_INFO("losses: " << losses);
    return *static_cast<volatile int*>(nullptr) / losses;
}
const int RESULT = Divide(42);
"""


@pytest.mark.skipif(not shutil.which("gdb"), reason="it needs gdb")
def test_gdb_shows_a_plugins_line_variables_and_log(mcc, scenario, tmp_path, monkeypatch):
    (tmp_path / "mine.cc").write_text(CRASHING)
    advice = mcc("run", scenario(DUMBBELL), "--plugin", "mine.cc")[2].splitlines()[-1]
    assert shlex.split(advice)[:2] == [str(ROOT / "mcc"), "debug"]
    monkeypatch.setenv("NS_LOG", "Mine=info")
    gdb = subprocess.run(
        f"{advice} --gdb", shell=True, input="print losses + 1", capture_output=True, text=True
    )
    assert gdb.returncode != 0
    assert "losses: 42" in gdb.stderr
    assert re.search(r"#0 .*Divide \(losses=42\)\s+at \S+/mine.cc:6", gdb.stdout)
    assert "$1 = 43" in gdb.stdout


# Each protocol's reason for a rise, for a fall, and for what it does while nothing gets through.
REASONS = {
    "tfmcc": ["slow start", "the limiting receiver's rate", "no receiver reports"],
    "pgmcc": ["packets are acknowledged", "the acker has lost", "a timeout without an acker"],
    "lesbcc": ["a round trip has passed", "a NAK has passed", "a round trip has passed"],
    "mdp-cc": ["a timely reply", "TCP's rate on the worst path", "the worst receiver's reply"],
    "asmp": ["the lowest reported", "the lowest reported", "the last receiver has left or fallen"],
}


@pytest.mark.parametrize("protocol", REASONS)
def test_a_single_rate_sender_says_why_its_rate_changes(scenario, monkeypatch, capfd, protocol):
    monkeypatch.setenv("NS_LOG", "MccRate=info")
    outage = '"20ms", loss = { "0s" = 0, "40s" = "100%" }'
    text = DUMBBELL.replace('"10s"', '"80s"').replace('"20ms"', outage).replace("era", protocol)
    assert main(["debug", str(scenario(text))]) == 0
    log = re.findall(r"goes from \D*(\S+) to (\S+) .*?: (.*)", capfd.readouterr().err)
    rise, fall, silence = REASONS[protocol]
    assert (log[0][0], log[0][2]) == ("0", "it starts")
    assert any(why.startswith(rise) and float(old) < float(new) for old, new, why in log)
    assert any(why.startswith(fall) and float(old) > float(new) for old, new, why in log)
    assert log[-1][2].startswith(silence)
    assert not any("decided so" in why for *_, why in log)
