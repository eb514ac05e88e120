"""Which ends of a scenario's flows are real, and what they run."""

import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from mcc.errors import InputError, blame, unknown
from mcc.scenario.plan import FlowPlan, Plan, RealEnd, group_of
from mcc.scenario.planner import name_faults_key
from mcc.scenario.run_file import write_run
from mcc.simulator import Emulator, RunFileError
from mcc.vocabulary import ALL, COMMAND_FLOW

MOST_REAL_ENDS = 100  # ns-3 waits for frames with select(), which knows only 1,024 descriptors
_PARTS = ("sender", "receivers")

Choice = tuple[str, str]  # a flow, and the part of it or nothing


def read_choices(words: Sequence[str], plans: list[Plan]) -> list[Choice]:
    """Each word is FLOW, FLOW:sender, FLOW:receivers or FLOW:N."""
    flows = [flow for plan in plans for flow in plan.flows]
    names = [*(group_of(flow.name) for flow in flows), *(flow.name for flow in flows), ALL]
    choices = []
    for word in words:
        name, _, part = (word, "", "") if word in names or ":" not in word else word.rpartition(":")
        with blame(f"--real {word}"):
            if name not in names:
                raise InputError(unknown("flow", name, names))
            most = max(len(flow.receivers) for flow in flows if _is_meant(flow, name))
            if name != word and part not in _PARTS and not (part.isdecimal() and int(part) < most):
                raise InputError(
                    f"after the colon comes sender, receivers, or a number from 0 to {most - 1}"
                )
        choices.append((name, part))
    return choices


def cast(plan: Plan, choices: list[Choice], emulator: Emulator, folder: Path) -> Plan:
    """The plan with its real ends. Their programs are looked for from `folder`."""
    draft = replace(plan, flows=[_choose_ends(flow, choices) for flow in plan.flows])
    if (count := sum(len(flow.real_ends) for flow in draft.flows)) > MOST_REAL_ENDS:
        cause = f"makes {count:,} real ends, and the limit is {MOST_REAL_ENDS}"
        raise InputError(f"{cause}. FLOW:sender and FLOW:0 leave the others simulated", "--real")
    try:
        found = emulator.check(write_run(draft))["flows"]
    except RunFileError as fault:
        raise InputError(fault.cause, name_faults_key(fault)) from None
    flows = [
        flow._replace(real_ends=tuple(RealEnd(**end) for end in each["real"]))
        for flow, each in zip(draft.flows, found, strict=True)
    ]
    for flow in flows:
        _check_programs(flow, folder)
    return replace(draft, flows=flows)


def _is_meant(flow: FlowPlan, name: str) -> bool:
    return name in (ALL, flow.name, group_of(flow.name))


def _choose_ends(flow: FlowPlan, choices: list[Choice]) -> FlowPlan:
    parts = {part for name, part in choices if _is_meant(flow, name)}
    # A flow that runs a user's programs must be named, so that `all` starts nothing unseen.
    is_named = any(name != ALL and _is_meant(flow, name) for name, _ in choices)
    has_words = (flow.programs or {}).keys() & {"sender", "receiver"}
    if has_words and not is_named and (parts or flow.protocol == COMMAND_FLOW):
        cause = f"this flow runs programs, so it needs --real {group_of(flow.name)}"
        raise InputError(cause, flow.key or "")
    numbers = {int(part) for part in parts if part.isdecimal()}
    ends = [RealEnd(None)] * bool(parts & {"", "sender"})
    ends += [
        RealEnd(receiver)
        for receiver in range(len(flow.receivers))
        if parts & {"", "receivers"} or receiver in numbers
    ]
    return flow._replace(real_ends=tuple(ends))


def _check_programs(flow: FlowPlan, folder: Path) -> None:
    for end in flow.real_ends:
        for program, *_ in () if end.driver else end.commands:
            is_path = "/" in program
            if not shutil.which(folder.absolute() / program if is_path else program):
                where = f"from {folder.absolute()}" if is_path else "on the PATH"
                raise InputError(
                    f'no program "{program}" is found {where}. Install it, or give its path and '
                    "make it executable",
                    f"{flow.key}.{end.name.split()[0]}",
                )
