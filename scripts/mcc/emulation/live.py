"""One end of one of our protocols on a real interface, for a testbed."""

import os
import secrets
import signal
import socket
from ipaddress import IPv4Address, IPv4Network
from typing import Any, NamedTuple, NoReturn

from mcc.errors import InputError, blame, unknown
from mcc.scenario.attributes import FLOW_KEYS
from mcc.scenario.flows import find_protocol
from mcc.scenario.plan import Plan
from mcc.scenario.planner import make_plan
from mcc.scenario.run_file import write_run
from mcc.scenario.units import show_rate
from mcc.scenario.variants import expand, parse_setting
from mcc.simulator import Emulator, Protocol
from mcc.vocabulary import COMMAND_FLOW, Kind

GROUPS_OF_A_SESSION = 4096
DATA_SHARE = 0.95  # of the bound; control messages and repairs by unicast come on top
_KEYS = ("attributes", "layers", "packet_size")
_FLOW = "flows.live"
_GROUPS, _LINK_LOCAL = IPv4Network("224.0.0.0/4"), IPv4Network("224.0.0.0/24")


class LiveEnd(NamedTuple):
    group: str
    interface: str
    port: int
    ttl: int
    duration: int | None
    source: str | None = None  # of a receiver
    max_rate: int | None = None  # of a sender


def become(name: str, end: LiveEnd, settings: list[str], plugins: tuple[str, ...]) -> NoReturn:
    """Replaces this process, so that nothing outlives it, however it ends."""
    _check_addresses(end)
    emulator = Emulator(plugins)
    multicast = {
        name: protocol
        for name, protocol in emulator.protocols.items()
        if protocol.kind.is_multicast and name != COMMAND_FLOW
    }
    if name in emulator.protocols.keys() - multicast.keys():
        raise InputError(f"{name} is not one of mcc's multicast protocols", "protocol")
    protocol = find_protocol(name, multicast)
    if (
        protocol.kind is Kind.LAYERED
        and IPv4Address(end.group) + GROUPS_OF_A_SESSION - 1 not in _GROUPS
    ):
        raise InputError(
            f"its layers need the {GROUPS_OF_A_SESSION:,} groups from it on", "--group"
        )
    plan = _plan(protocol, end, settings, emulator)
    live = {key: value for key, value in end._asdict().items() if value is not None}
    # Receivers that drew alike would answer at the same moments, or take the same identity.
    request = emulator.request(write_run(plan) | {"live": live}, secrets.randbits(32))
    with os.fdopen(os.memfd_create("request"), "w+b") as file:
        file.write(request)
        file.seek(0)
        os.dup2(file.fileno(), 0)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and so would the program
    os.execv(emulator.program, emulator.command("live"))


def _check_addresses(end: LiveEnd) -> None:
    group = _read_address(end.group, "--group")
    if group not in _GROUPS or group in _LINK_LOCAL:
        cause = f"{group} is no routed multicast group. Source-specific ones are in 232.0.0.0/8"
        raise InputError(cause, "--group")
    if end.source is not None:
        source = _read_address(end.source, "--source")
        if source.is_multicast or source.is_unspecified or source.is_reserved:
            raise InputError(f"must be the address of the sender's host, not {source}", "--source")
    interfaces = [name for _, name in socket.if_nameindex()]
    if end.interface not in interfaces:
        raise InputError(unknown("interface", end.interface, interfaces), "--interface")


def _read_address(text: str, flag: str) -> IPv4Address:
    try:
        return IPv4Address(text)
    except ValueError:
        raise InputError(f'"{text}" is no IPv4 address, such as 232.1.0.0', flag) from None


def _plan(protocol: Protocol, end: LiveEnd, settings: list[str], emulator: Emulator) -> Plan:
    """As a scenario's only flow, so that its keys mean and check the same. No link is used."""
    has_cap = end.max_rate and "MaxRate" in protocol.attributes
    attributes = {"MaxRate": f"{DATA_SHARE * (end.max_rate or 0):.0f}bps"} if has_cap else {}
    link = {"rate": "1000Gbps", "delay": "0s", "limit": 1}
    document: dict[str, Any] = {
        "duration": "1s",
        "topology": {"kind": "star", "access": link, "leaves": [link]},
        "flows": {"live": {"protocol": protocol.name, "attributes": attributes}},
    }
    overrides = []
    for path, value in map(parse_setting, settings):
        if path[0] not in _KEYS:
            raise InputError(unknown("key", path[0], _KEYS), "--set")
        overrides.append((("flows", "live", *path), value))
    with blame("--set"):
        try:
            plan = make_plan(expand(document, overrides)[1][0], emulator)
        except InputError as error:
            raise InputError(str(error).replace(f"{_FLOW}.", "")) from None
    _check_rate(plan.flows[0].attributes, end.max_rate)
    return plan


def _check_rate(attributes: dict[str, Any], bound: int | None) -> None:
    for name, rate in (
        ("MaxRate", attributes.get("MaxRate", 0)),
        ("Layers", sum(attributes.get("Layers", []))),
    ):
        if bound and rate > bound:
            raise InputError(
                f"is {show_rate(bound)}, but the session may send {show_rate(rate)}. "
                f"Raise it, or lower {FLOW_KEYS.get(name, f'attributes.{name}')} with --set",
                "--max-rate",
            )
