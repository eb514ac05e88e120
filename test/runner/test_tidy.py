"""Batches for clang-tidy, with a stand-in for it: these tests run without the linters."""

import pytest

from mcc.commands import tidy

# Finds each line with FAULT, but only in a file in which at most one has CLASH.
STAND_IN = """#!/bin/sh
[ "$(grep -c CLASH "$2")" -lt 2 ] || { echo "$2:1:1: error: no [clang-diagnostic-error]"; exit 1; }
! grep -Hn FAULT "$2" | sed 's/:FAULT/:1: error: a fault/' | grep .
"""


@pytest.fixture
def sources(tmp_path):
    def write(*texts):
        paths = [tmp_path / f"{index}.cc" for index in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text)
        return paths

    return write


@pytest.mark.parametrize(
    "declaration",
    [
        "const bool REGISTERED =\n    true;",
        "constexpr std::array<int, 2> SIZES{1, 2};",
        "class Probe : public Base\n{\n};",
        "void\nHelp(int value)\n{\n}",
        "using Pair = std::pair<int, int>;",
    ],
)
def test_only_sources_that_declare_the_same_name_are_kept_apart(sources, declaration):
    common = "using namespace ns3;\nvoid\nClass::Method()\n{\n}\nTEST(Suite, Case)\n{\n}\n"
    first, second, third = sources(common + declaration, common + declaration, common)
    assert tidy.make_batches([first, second, third]) == [[first, third], [second]]


@pytest.mark.parametrize("line", ["fine", "CLASH"])
def test_a_finding_has_the_line_of_its_own_source(sources, tmp_path, line):
    tool = tmp_path / "clang-tidy"
    tool.write_text(STAND_IN)
    tool.chmod(0o755)
    batch = sources(f"{line}\nFAULT", f"FAULT\n{line}\n", "\n\nFAULT\n")
    places = [f"{batch[0]}:2", f"{batch[1]}:1", f"{batch[2]}:3"]
    assert tidy.find_faults(tool, batch, []) == [f"{at}:1: error: a fault\n" for at in places]


def test_a_crash_is_a_finding(sources):
    (finding,) = tidy.find_faults("false", sources("fine"), [])
    assert "clang-tidy failed on" in finding
