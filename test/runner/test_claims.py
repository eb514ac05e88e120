"""Claims. On STAR, ERA holds the layers of 20 kb/s that fit: 5 on leaf 0, and 75 on the others."""

import math

import pandas as pd
import pytest

import mcc as package
from mcc.analysis.measures import TENTH
from mcc.errors import InputError
from mcc.experiment.estimates import Estimate
from mcc.experiment.rule import Standard
from mcc.scenario import files
from samples import NO_FIGURE, STAR

NETWORK = f"""{STAR}
[windows]
early = ["0s", "1s"]
late = ["5s", "end"]
[variants]
both = {{ "flows.video.leaves" = [0, 1] }}
slow = {{ "flows.video.leaves" = [0] }}
fast = {{ "flows.video.leaves" = [1] }}
absent = {{ "flows.video.leaves" = [0, 1], "flows.video.leave" = ["2s", "10s"] }}
dead = {{ "flows.video.leaves" = [0, 1], "topology.leaves.0.loss" = 1 }}
{NO_FIGURE}"""
LEVEL = 'metric = "level", window = "late"'
CHECKS = {
    f'{LEVEL}, variants = "both", value = 40': True,
    f'{LEVEL}, variants = "both", value = 40, each_receiver = true': False,
    f'{LEVEL}, variants = "both", value = 75, receivers = 1': True,
    f'{LEVEL}, variants = "both", value = 40, receivers = [0, 1], pooled = true': True,
    f'{LEVEL}, variants = ["slow", "fast"], between = [5, 75]': True,
    f'{LEVEL}, variants = ["slow", "fast"], between = [6, 75]': False,
    f'{LEVEL}, variants = "slow", relation = "<=", value = 5': True,
    f'{LEVEL}, variants = "slow", relation = "<", value = 5': False,
    f'{LEVEL}, variants = "fast", relation = ">", than = {{ variants = "slow" }}': True,
    f'{LEVEL}, variants = "both", relation = ">", than = {{ variants = ["slow", "fast"] }}': False,
    f'{LEVEL}, variants = "fast", value = 15, than = {{ variants = "slow" }}': True,
    f'{LEVEL}, variants = "fast", relation = ">", than = {{ window = "early" }}': True,
    f'{LEVEL}, variants = "both", receivers = 0, relation = "<", than = {{ receivers = 1 }}': True,
    # ERA begins on level 0 in both, so only their peaks tell them apart.
    'metric = "level", variants = "slow", worst_second = true, relation = "<", '
    'than = { variants = "fast" }': True,
    'metric = "delay_ms", variants = "dead", receivers = [0, 1], pooled = true, '
    'relation = "<=", value = 1000': False,
    f'{LEVEL}, variants = "fast", rises_to = 75, value = 0': True,
    f'{LEVEL}, variants = "slow", rises_to = 6, relation = "<=", value = 1000': False,
    'metric = "tcp_ratio", variants = "both", relation = "<=", value = 1000': False,
    # One that has left is not judged, but one that is present and gets nothing is.
    'metric = "delay_ms", window = "late", variants = "absent", each_receiver = true, '
    'relation = "<=", value = 1000': True,
    'metric = "delay_ms", window = "late", variants = "dead", each_receiver = true, '
    'relation = "<=", value = 1000': False,
}


def claim(text, *checks, more=""):
    listed = ", ".join(f'{{ flows = "video", {check} }}' for check in checks)
    return f"[[claims]]\nclaim = '{text}'\nsource = 's'\nchecks = [{listed}]\n{more}\n"


def test_each_kind_of_check(scenario):
    text = NETWORK + "".join(claim(check, check) for check in CHECKS)
    claims = package.run(scenario(text), seeds=2).claims
    assert dict(zip(claims["claim"], claims["verdict"] == "holds", strict=True)) == CHECKS


def test_a_claim_needs_all_its_checks_and_the_page_begins_with_those_that_fail(
    mcc, scenario, tmp_path
):
    right, wrong = (f'{LEVEL}, variants = "slow", value = {value}' for value in (5, 6))
    text = NETWORK + claim("<b>Five", right, more='evidence = "fitted"')
    text += claim("Five and six", right, wrong)
    status, output, _ = mcc("reproduce", scenario(text), "--seeds", 2, "--out", "out")
    assert status == 0
    assert (tmp_path / "out/claims.csv").read_text().splitlines() == [
        "scenario,claim,source,verdict,cause",
        "study,<b>Five,s,holds,",
        "study,Five and six,s,fails,unexplained",
    ]
    assert list(pd.read_csv(tmp_path / "out/checks.csv")["measured"]) == [5, 5, 5]
    page = (tmp_path / "out/study/report.html").read_text(encoding="utf-8")
    assert page.index("Five and six") < page.index("&lt;b&gt;Five") < page.index("<figure")
    # None holds on independent evidence, one fails, and one is fitted.
    assert output.strip().splitlines()[-1].split()[:5] == ["No", "paper", "0", "1", "1"]


@pytest.mark.parametrize(("mean", "is_met"), [(6.9, True), (7, False), (9, False)])
def test_a_ranking_needs_intervals_that_lie_apart(mean, is_met):
    assert Standard("<", 10, 2, TENTH).is_met(Estimate(mean, 1, coverage=1)) == is_met


@pytest.mark.parametrize(("mean", "is_met"), [(111, True), (112, False)])
def test_a_wide_interval_of_ours_counts_only_up_to_the_tolerance(mean, is_met):
    assert Standard("~", 100, 1, TENTH).is_met(Estimate(mean, 500, coverage=1)) == is_met


def test_a_curve_that_never_arrives_is_later_than_any_other_but_not_than_its_like():
    never = Estimate(math.inf, math.nan, coverage=1)
    assert Standard(">", 5, math.nan, TENTH).is_met(never)
    assert not Standard(">", math.inf, math.nan, TENTH).is_met(never)
    assert not Standard("~", math.inf, math.nan, TENTH).is_met(never)


@pytest.mark.parametrize(
    ("check", "message"),
    [
        ('metric = "level"', "claims.0.checks.0.value: a check needs"),
        ('metric = "levle", value = 1', "claims.0.checks.0.metric: .*level"),
        ('metric = "level", between = [2, 1]', "between: must be the lowest and the highest"),
        ('metric = "level", between = [1, 2], value = 1', "value: cannot go with between"),
        ('metric = "level", than = { flows = "video" }', "than: names the check's own figure"),
        ('metric = "level", than = {}', "than: must name"),
        ('metric = "level", than = { variants = "slwo" }', "than.variants: .*slow"),
        ('metric = "level", value = 1, receivers = 1', "receivers: there is no receiver 1"),
        ('metric = "jain_index", value = 1, rises_to = 1', "has no values over time"),
    ],
)
def test_a_faulty_check_is_refused_by_its_key(load, check, message):
    with pytest.raises(InputError, match=f"study.toml.*{message}"):
        load(NETWORK + claim("c", check))


def test_every_experiment_of_a_paper_has_a_claim_and_no_cause_without_an_experiment():
    for file in files.bundled():
        document = file.read()
        assert document.get("claims") or "paper" not in document, file.name
        for statement in document.get("claims", []) + document.get("published", []):
            assert "cause" not in statement or statement.get("misprint"), file.name
            assert statement.get("note") or "evidence" not in statement, file.name


@pytest.mark.parametrize(
    ("name", "key", "other", "broken"),
    [
        ("era/convergence", "flows.era", "rlm", "ERA reaches the rate of its bottleneck fast."),
        ("layered/response", "variants.plm.flows.session", "rlm", "PLM converges sooner than"),
        ("single-rate/shared-loss", "variants.lesbcc.flows.session", "plm", "LESBCC is friendly"),
    ],
)
@pytest.mark.usefixtures("without_figures")
def test_a_protocol_of_another_character_breaks_a_claim(name, key, other, broken):
    def judge(changes):
        claims = package.run(package.load(name) | {"figures": []}, seeds=3, set=changes).claims
        return claims[claims["claim"].str.startswith(broken)]["verdict"].item()

    assert (judge({}), judge({f"{key}.protocol": other})) == ("holds", "fails")
