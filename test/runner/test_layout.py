"""Imports and includes point one way, Python names no protocol, and protocols have one shape."""

import ast
import re
from graphlib import TopologicalSorter

import pytest

from mcc import ROOT
from mcc.vocabulary import Kind

PACKAGE = ROOT / "scripts/mcc"
# Each part may import itself, and the parts before it.
ORDER = [
    "installation",
    "errors",
    "vocabulary",
    "process",
    "text_table",
    "terminal",
    "building",
    "simulator",
    "scenario",
    "analysis",
    "experiment",
    "folder",
    "figures",
    "report",
    "results",
    "campaign",
    "emulation",
    "regression",
    "scoring",
    "ns2",
    "commands",
    "cli",
    "api",
    "__init__",
    "__main__",
]
# It translates the options of dumbbell.tcl, whose words stand for ns-2's own agents.
MAY_NAME_PROTOCOLS = {"ns2.dumbbell"}

SOURCES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts): path.read_text(encoding="utf-8")
    for path in sorted(PACKAGE.rglob("*.py"))
}


def list_imports(source):
    """Our modules that it imports anywhere, be it in a function or for type checks alone."""
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "write imports in full"
            names += [f"{node.module}.{alias.name}" for alias in node.names]
    return {find_module(name.split(".")[1:]) for name in names if name.split(".")[0] == "mcc"}


def find_module(parts):
    choices = (parts, [*parts, "__init__"], parts[:-1], [*parts[:-1], "__init__"])
    return next(name for name in map(".".join, choices) if name in SOURCES)


def list_named(source, protocols):
    """In its strings and identifiers. Docstrings and comments may give examples."""
    nodes = list(ast.walk(ast.parse(source)))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    texts = {
        text
        for node in nodes
        if node not in docstrings
        for _, text in ast.iter_fields(node)
        if isinstance(text, str)
    }
    strings = {node.value for node in nodes if isinstance(node, ast.Constant)} & texts

    def is_named(name):
        if name in list(Kind):  # then only a string of its own counts: tcp_ratio means the kind
            return name in strings
        pattern = rf"(?<![a-z]){name.replace('-', '[-_]')}(?![a-z])"
        return any(re.search(pattern, text) for text in texts)

    return set(filter(is_named, protocols))


def test_every_part_has_its_place_in_the_order():
    assert {module.split(".")[0] for module in SOURCES} == set(ORDER)


def test_no_part_imports_a_later_one():
    def place(module):
        return ORDER.index(module.split(".")[0])

    assert [
        (module, imported)
        for module, source in SOURCES.items()
        for imported in list_imports(source)
        if place(imported) > place(module)
    ] == []


def test_no_modules_import_each_other_in_a_circle():
    TopologicalSorter({name: list_imports(source) for name, source in SOURCES.items()}).prepare()


@pytest.mark.parametrize(
    ("source", "module"),
    [
        ("def late():\n    from mcc.figures import charts", "figures.charts"),
        ("if TYPE_CHECKING:\n    from mcc.results import Results", "results"),
        ("import mcc.report.html", "report.html"),
        ("from mcc import ROOT", "__init__"),
    ],
)
def test_every_form_of_import_is_seen(source, module):
    assert list_imports(source) == {module}


def test_no_code_names_a_protocol(simulator):
    named = {
        module: names
        for module, source in SOURCES.items()
        if module not in MAY_NAME_PROTOCOLS and (names := list_named(source, simulator.protocols))
    }
    assert named == {"vocabulary": {"tcp"}}  # the kind of that name


def test_a_protocols_name_is_seen_in_strings_and_identifiers():
    source = '"""As era/response."""\ncbr_share = several["protocol=flid-dl"] + tcp_ratio'
    assert list_named(source, ["era", "cbr", "flid-dl", "tcp"]) == {"cbr", "flid-dl"}


ARCHITECTURE = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
CPP = {
    path: path.read_text(encoding="utf-8")
    for top in ("model", "helper", "simulator", "emulator")
    for path in sorted((ROOT / top).rglob("*"))
    if path.suffix in (".h", ".cc")
}
HEADERS = {path.name: path for path in CPP}
PROTOCOL_FOLDERS = sorted(path for path in ROOT.glob("model/*/*") if path.is_dir())


def list_documented_folders():
    return re.findall(r"^\| `([\w/-]+)/` \|", ARCHITECTURE, re.M)


def list_includes(path):
    names = re.findall(r'^#include "(?:ns3/)?(.*)"', CPP[path], re.M)
    return {HEADERS[name] for name in names if name in HEADERS}


def list_all_includes(path):
    return set().union(*({each} | list_all_includes(each) for each in list_includes(path)))


def test_the_architecture_lists_every_folder_and_the_packages_in_their_order():
    packages = [part for part in ORDER if (PACKAGE / part).is_dir()]
    folders = {path.parent.relative_to(ROOT).parts for path in CPP}
    rooms = {"/".join(parts[: 1 if parts[0] == "emulator" else 2]) for parts in folders}
    documented = list_documented_folders()
    assert documented[-len(packages) :] == packages
    assert set(documented[: -len(packages)]) == rooms


def test_no_folder_includes_a_later_one():
    def place(path):
        folders = enumerate(list_documented_folders())
        return next(index for index, folder in folders if path.is_relative_to(ROOT / folder))

    assert [(a, b) for a in CPP for b in list_includes(a) if place(b) > place(a)] == []


def test_no_protocol_calls_the_simulator():
    folders = [*PROTOCOL_FOLDERS, *(ROOT / "model" / f for f in ("traffic", "estimators", "tcp"))]
    leak = re.compile(r"Simulator::|ns3::Now|\bAlarm\b")
    assert [path for path in CPP if path.parent in folders and leak.search(CPP[path])] == []


@pytest.mark.parametrize("folder", PROTOCOL_FOLDERS, ids=lambda folder: folder.name)
def test_a_protocol_has_the_one_shape(folder):
    parts = {path.stem.removeprefix(f"{folder.name}-"): path for path in folder.glob("*.h")}
    assert all(path.name.startswith(f"{folder.name}-") for path in folder.iterdir())
    assert {"controller", "sender", "receiver"} <= parts.keys()
    for part in parts.keys() - {"sender", "receiver"}:
        reached = list_all_includes(parts[part])
        assert HEADERS["flow-application.h"] not in reached, part
        assert not {path for path in reached if path.parent in set(PROTOCOL_FOLDERS) - {folder}}
