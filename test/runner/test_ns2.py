import pytest

from mcc.ns2 import cases

SMALL = "rate=300k tcp=0 start=2 cbr=0:20k duration=40 window=15:40"


def test_plm_and_reno_agree_with_ns2(mcc, monkeypatch):
    monkeypatch.setattr(cases, "VALIDATION", [cases.Case("Small", SMALL)])
    status, output, errors = mcc("validate", "--seeds", 2)
    assert status == 0, errors
    rows = [line.split(" | ") for line in output.splitlines() if line.endswith("| 10% |")]
    assert [row[1] for row in rows] == ["plm", "tcp"]
    # A pair among three flows measures 100 kb/s, and nine layers are 12 x 1.3^8 kb/s.
    assert float(rows[0][2].split()[0]) == pytest.approx(97.9, rel=0.05)


def test_a_difference_beyond_the_tolerance_fails(mcc, monkeypatch):
    monkeypatch.setattr(cases, "VALIDATION", [cases.Case("Strict", SMALL, tolerance=0)])
    status, _, errors = mcc("validate", "--seeds", 1)
    assert status == 1
    assert "Strict, plm, mcc" in errors
