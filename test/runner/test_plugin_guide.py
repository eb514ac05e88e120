"""The plugin guide's listings are the example files, and its declarations are the headers'."""

import re

import pytest

from mcc import ROOT

GUIDE = (ROOT / "docs/guides/own-protocol.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"^```c\+\+\n(.*?)^```", GUIDE, re.M | re.S)


def read_code(text):
    """On one line, without comments and attributes."""
    bare = re.sub(r"//.*|/\*(?s:.*?)\*/|\[\[maybe_unused]] ", "", text)
    return " ".join(bare.split())


@pytest.mark.parametrize(
    "example", sorted(ROOT.glob("examples/plugin/*.cc")), ids=lambda path: path.name
)
def test_an_example_is_listed_whole(example):
    code = example.read_text(encoding="utf-8")
    assert code[code.index("#include") :] in BLOCKS


def test_every_declaration_is_in_a_header_of_the_base_classes():
    headers = " ".join(read_code(path.read_text("utf-8")) for path in ROOT.glob("model/*/*.h"))
    shown = " ".join(read_code(block) for block in BLOCKS if "#include" not in block)
    declarations = [each.strip() for each in shown.split(";")[:-1]]
    assert "virtual void OnFeedback(ReceiverId receiver, WireReader& fields) = 0" in declarations
    assert [
        declaration
        for declaration in declarations
        if not re.search(rf"[;:{{}}>] {re.escape(declaration)}(;| {{)", headers)
    ] == []
