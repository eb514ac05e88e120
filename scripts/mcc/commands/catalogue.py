"""./mcc list, and the same attributes as a page of the docs."""

import textwrap
from collections.abc import Iterator, Sequence

from mcc.scenario import files
from mcc.scenario.attributes import FLOW_KEYS, show_value
from mcc.simulator import Protocol, Simulator

COMMON = ("PacketSize", "SendJitter")


def print_catalogue(plugins: Sequence[str]) -> None:
    print("Scenarios")
    for file in files.bundled():
        print(f"  {file.name:<32}{file.read().get('title', '')}")
    simulator = Simulator(plugins)
    print("\nProtocols, with their attributes and defaults")
    for protocol in simulator.protocols.values():
        print(f"\n  {protocol.name} ({_classify(protocol)}): {protocol.summary}")
        for name, default, meaning in _list_attributes(protocol):
            if name == "Layers" or name not in FLOW_KEYS:
                print(f"    {FLOW_KEYS.get(name, name)} = {default}")
                print(_indented(meaning, 8))
        for name, label, unit, _ in protocol.own_metrics:
            print(f"    reports {name}\n" + _indented(f"{label} ({unit})" if unit else label, 8))
    print("\nQueues\n" + _indented(", ".join(simulator.queues), 2))


def write_attribute_page() -> str:
    protocols = Simulator().protocols
    any_protocol = next(iter(protocols.values()))
    lines = [
        "# Attributes",
        "",
        "`./mcc renew reference` writes this page from the code. "
        "In a scenario, set them under a flow's",
        "`attributes`; `PacketSize`, `Layers`, `Rate` and those of `on_off` have keys of their",
        "own. In C++, use",
        "`FlowHelper::SetAttribute` or [any of ns-3's ways](../guides/cpp.md#ns-3s-own-tools).",
    ]
    sections = [
        (
            "All protocols",
            "",
            [row for row in _list_attributes(any_protocol) if row[0] in COMMON],
        )
    ]
    for name, protocol in protocols.items():
        sections.append(
            (
                name,
                f"{protocol.summary} ({_classify(protocol)}).\n\n",
                [row for row in _list_attributes(protocol) if row[0] not in COMMON],
            )
        )
    for title, summary, rows in sections:
        lines += [
            "",
            f"## {title}",
            "",
            f"{summary}| Attribute | Default | Meaning |",
            "|---|---|---|",
        ]
        lines += [f"| `{name}` | {default} | {meaning} |" for name, default, meaning in rows]
    return "\n".join(lines) + "\n"


def _classify(protocol: Protocol) -> str:
    return ", ".join(filter(None, [protocol.kind, protocol.basis]))


def _list_attributes(protocol: Protocol) -> Iterator[tuple[str, str, str]]:
    for name, attribute in protocol.attributes.items():
        default = "auto" if name == "SendJitter" else show_value(attribute, attribute.default)
        choices = f" One of {attribute.range.replace('|', ', ')}." * ("|" in attribute.range)
        yield name, default, attribute.help + choices


def _indented(text: str, depth: int) -> str:
    return textwrap.fill(text, 100, initial_indent=" " * depth, subsequent_indent=" " * depth)
