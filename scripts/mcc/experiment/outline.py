"""What figures and tables need to know of a variant. A plan tells it, and so does a manifest."""

from collections.abc import Sequence
from typing import NamedTuple

from mcc.scenario.plan import Plan, group_of
from mcc.scenario.variants import Variant

Span = Sequence[int] | None  # the earliest and the latest time, if the scenario gives any


class FlowOutline(NamedTuple):
    name: str
    protocol: str
    start: Span
    joins: list[Span]  # of each receiver
    content: str | None = None  # its kind

    @property
    def size(self) -> int:
        return len(self.joins)


class Outline(NamedTuple):
    variant: Variant
    windows: dict[str, tuple[int, int]]
    sample_size: int
    flows: list[FlowOutline]

    @property
    def name(self) -> str:
        return self.variant.name

    def flows_named(self, names: list[str]) -> list[FlowOutline]:
        """A name stands for one flow, or for all that its `count` makes. None stand for all."""
        return [f for f in self.flows if not names or {f.name, group_of(f.name)} & {*names}]


def outline_plan(plan: Plan) -> Outline:
    flows = [
        FlowOutline(
            f.name, f.protocol, f.sender.begin, [end.begin for end in f.receivers], f.content_kind
        )
        for f in plan.flows
    ]
    return Outline(plan.variant, plan.windows, plan.sample_size, flows)


def select_outlines(outlines: list[Outline], names: list[str]) -> list[Outline]:
    return [outline for outline in outlines if outline.variant.answers_to(names)]
