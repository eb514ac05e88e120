"""./mcc list."""

import textwrap

from mcc.scenario import files
from mcc.scenario.attributes import FLOW_KEYS, show_value
from mcc.simulator import Simulator


def print_catalogue() -> None:
    print("Scenarios")
    for file in files.bundled():
        print(f"  {file.name:<32}{file.read().get('title', '')}")
    simulator = Simulator()
    print("\nProtocols, with their attributes and defaults")
    for protocol in simulator.protocols.values():
        print(f"\n  {protocol.name} ({protocol.kind}): {protocol.summary}")
        for name, attribute in protocol.attributes.items():
            if name == "Layers" or name not in FLOW_KEYS:
                is_by_rule = name == "SendJitter"
                default = "auto" if is_by_rule else show_value(attribute, attribute.default)
                choices = f" One of {attribute.range.replace('|', ', ')}." * (
                    "|" in attribute.range
                )
                print(f"    {FLOW_KEYS.get(name, name)} = {default}")
                print(_indented(attribute.help + choices, 8))
    print("\nQueues\n" + _indented(", ".join(simulator.queues), 2))


def _indented(text: str, depth: int) -> str:
    return textwrap.fill(text, 100, initial_indent=" " * depth, subsequent_indent=" " * depth)
