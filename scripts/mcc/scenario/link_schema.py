"""The keys of a link. docs/reference/links.md describes them."""

from collections.abc import Callable
from decimal import Decimal
from typing import Annotated, Any

from pydantic import AfterValidator, Field, PlainValidator, WithJsonSchema

from mcc.errors import InputError
from mcc.scenario import units
from mcc.scenario.tables import Table, text_like
from mcc.scenario.units import Bdp, Range, Schedule
from mcc.scenario.values import ABOUT_RATES, RATES, TWO_RATES, Count, or_steps

# As a key's example, it stands for all such names that the simulator has.
FAST_QUEUES = "<fast queues>"


def _from_the_start(parse: Callable[[object], float], examples: tuple[str, str]) -> PlainValidator:
    def read(value: object) -> Schedule[float] | Range:
        if isinstance(value, str) and ".." in value:
            return units.parse_range(value, parse)
        schedule = units.parse_schedule(value, parse, examples)
        if schedule.steps[0][0] != 0:
            raise InputError('needs a value at "0s"')
        return schedule

    return PlainValidator(read)


LinkRate = Annotated[
    Schedule[int] | Range,
    _from_the_start(units.parse_rate, TWO_RATES),
    AfterValidator(units.check_link_rate),
    RATES,
]
Delay = Annotated[
    Schedule[int],
    _from_the_start(units.parse_time, ("20ms", "50ms")),
    or_steps(text_like("20ms")),
]
Loss = Annotated[
    Schedule[float] | Range,
    _from_the_start(units.parse_chance, ("1%", "5%")),
    or_steps({"type": ["number", "string"], "examples": ["1%"]}),
]
Limit = Annotated[
    int | Bdp,
    PlainValidator(units.parse_limit),
    WithJsonSchema({"type": ["integer", "string"], "examples": ["2bdp"]}),
    Field(description="Packets that may wait, or bandwidth-delay products"),
]


class LinkKeys(Table):
    """Any of a link's keys. `model_fields_set` tells which of them the scenario gives."""

    rate: LinkRate | None = Field(None, description=ABOUT_RATES)
    delay: Delay | None = Field(None, description="One-way propagation time, or steps by time")
    queue: str = Field(
        "droptail", description="What holds the packets that wait", examples=[FAST_QUEUES]
    )
    queue_attributes: dict[str, Any] = Field(
        default_factory=dict, description="The ns-3 attributes of a queue disc"
    )
    limit: Limit = Bdp(Decimal(2))
    loss: Loss = Field(
        Schedule([(0, 0.0)]), description="Random loss towards the receivers; steps; or a range"
    )

    def given(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in self.model_fields_set}


class Link(LinkKeys):
    rate: LinkRate = Field(description=ABOUT_RATES)
    delay: Delay = Field(description="One-way propagation time, or steps by time")


class AccessLink(Link):
    limit: Limit = 1000


class Leaves(Link):
    count: Count = Field(1, description="How many")

    @property
    def cluster_size(self) -> int:
        """How many of them hang on one link."""
        return 1
