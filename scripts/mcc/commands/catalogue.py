"""./mcc list, and the same attributes as a page of the docs."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from mcc import terminal
from mcc.installation import COMMAND
from mcc.scenario import files
from mcc.scenario.attributes import FLOW_KEYS, show_value
from mcc.simulator import Protocol, Simulator

PREFACE = Path(__file__).with_name("attributes-preface.txt")
COMMON = ("PacketSize", "SendJitter")


def print_catalogue(plugins: Sequence[str]) -> None:
    print("Scenarios")
    for file in files.bundled():
        print(f"  {file.name:<32}{file.read().get('title', '')}")
    simulator = Simulator(plugins)
    print("\nProtocols, with their attributes and defaults")
    for protocol in simulator.protocols.values():
        print(f"\n  {protocol.name} ({classify(protocol)}): {protocol.summary}")
        for setting, meaning in list_settings(protocol):
            print(f"    {setting}\n{terminal.wrap(meaning, 8)}")
        for name, meaning in list_own_metrics(protocol):
            print(f"    reports {name}\n{terminal.wrap(meaning, 8)}")
    print("\nQueues\n" + terminal.wrap(", ".join(simulator.queues), 2))
    print("\nFor less at a time:")
    print(f"  {COMMAND} list protocols   a line for each protocol")
    print(f"  {COMMAND} list scenarios   the scenarios, folder by folder")
    print(f"  {COMMAND} list NAME        one protocol, scenario or folder")


def list_settings(protocol: Protocol) -> list[tuple[str, str]]:
    """Each attribute with its default, and its meaning."""
    return [
        (f"{FLOW_KEYS.get(name, name)} = {default}", meaning)
        for name, default, meaning in _list_attributes(protocol)
        if name == "Layers" or name not in FLOW_KEYS
    ]


def list_own_metrics(protocol: Protocol) -> list[tuple[str, str]]:
    return [(m.name, m.label + f" ({m.unit})" * bool(m.unit)) for m in protocol.own_metrics]


def write_attribute_page() -> str:
    protocols = Simulator().protocols
    any_protocol = next(iter(protocols.values()))
    keys = "\n".join(f"| `{name}` | `{key}` |" for name, key in FLOW_KEYS.items())
    lines = [PREFACE.read_text(encoding="utf-8").strip().replace("{flow_keys}", keys)]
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
                f"{protocol.summary} ({classify(protocol)}).\n\n",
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


def classify(protocol: Protocol) -> str:
    return ", ".join(filter(None, [protocol.kind, protocol.basis]))


def _list_attributes(protocol: Protocol) -> Iterator[tuple[str, str, str]]:
    for name, attribute in protocol.attributes.items():
        default = "auto" if name == "SendJitter" else show_value(attribute, attribute.default)
        choices = f" One of {attribute.range.replace('|', ', ')}." * ("|" in attribute.range)
        yield name, default, attribute.help + choices
