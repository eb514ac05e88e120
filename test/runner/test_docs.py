"""The docs' snippets run, their links lead somewhere, and their generated parts are current.

Blocks marked `console` or `pycon` need another machine, or what test_install.py sets up.
"""

import re
import subprocess

import pytest

from mcc import ROOT, building
from mcc.commands.renew import REFERENCE
from mcc.experiment.loading import load_experiment
from mcc.scenario.files import ScenarioFile
from mcc.simulator import Emulator

PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]
PROTOCOL_HEADINGS = [
    "How it works",
    "Using it",
    "What is from the source, and what is ours",
    "How it was checked",
    "Results",
    "Limits",
    "Sources",
]

HARNESS = """
#include "ns3/core-module.h"
#include "ns3/mcc-module.h"
#include "ns3/traffic-control-module.h"
using namespace ns3;
using namespace ns3::mcc;
int main()
{
SNIPPETS
}
"""
# Each snippet has a network of its own.
SCOPE = """{
    Star star(Link{DataRate("1Mbps"), MilliSeconds(1)});
    const Ptr<Node> source = star.AddSender();
    const Ptr<Node> member = star.AddLeaf({DataRate("1Mbps"), MilliSeconds(1)});
    const NodeContainer nodes = star.GetNodes();
    SNIPPET
    Simulator::Stop(Seconds(100));
    Simulator::Run();
    Simulator::Destroy();
}
"""


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def each_of(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: str(page.relative_to(ROOT)))


def pages_with(language):
    return each_of([page for page in PAGES if blocks(page, language)])


@pages_with("sh")
def test_commands(page, tmp_path):
    for name in ("mcc", "examples"):
        (tmp_path / name).symlink_to(ROOT / name)
    for name in re.findall(r"Save this as `(.*?)`", page.read_text(encoding="utf-8")):
        (tmp_path / name).write_text(blocks(page, "toml")[0])
    script = re.sub(r"(?m)^\./mcc test\b.*", "", "".join(blocks(page, "sh")))  # it is running now
    process = subprocess.run(
        ["bash", "-e", "-c", script],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert process.returncode == 0, process.stderr


@pages_with("toml")
def test_scenarios(page, scenario, simulator):
    for block in blocks(page, "toml"):
        program = Emulator() if 'protocol = "command"' in block else simulator
        assert load_experiment(ScenarioFile("study", scenario(block)), [], program).plans


@pages_with("python")
def test_python(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec("".join(blocks(page, "python")), {})
    assert list(tmp_path.iterdir())


def test_cpp(tmp_path):
    snippets = "".join(
        SCOPE.replace("SNIPPET", block) for page in PAGES for block in blocks(page, "cpp")
    )
    source = tmp_path / "snippets.cc"
    source.write_text(HARNESS.replace("SNIPPETS", snippets))
    printed = subprocess.check_output(
        [building.compile_if_source(source, tmp_path, "-O0")], text=True
    )
    assert printed.split() == re.findall(r"std::cout.*// (\S+)", snippets)


@each_of(PAGES)
def test_links(page):
    for path, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
    ):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [
                re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings
            ], path


def test_the_contents_list_every_page():
    contents = ROOT / "docs/README.md"
    linked = re.findall(r"\]\((.*?\.md)\)", contents.read_text(encoding="utf-8"))
    assert {contents, *(contents.parent / path for path in linked)} == {*ROOT.glob("docs/**/*.md")}


def test_every_protocol_has_a_page_with_the_same_headings(simulator):
    overview = (ROOT / "docs/protocols/README.md").read_text(encoding="utf-8")
    pages = {name: page for page, name in re.findall(r"\]\((.*?)\) \| `(.*?)`", overview)}
    assert set(pages) == {p.name for p in simulator.protocols.values() if p.kind.is_multicast}
    for page in pages.values():
        text = (ROOT / "docs/protocols" / page).read_text(encoding="utf-8")
        assert re.findall(r"^## (.*)", text, re.M) == PROTOCOL_HEADINGS, page


@pytest.mark.parametrize("path", REFERENCE, ids=lambda path: path.name)
def test_generated_files_are_current(path):
    assert path.read_text(encoding="utf-8") == REFERENCE[path](), "run ./mcc renew reference"
