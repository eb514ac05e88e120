"""The keys of a scenario file that hold for all its variants."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from mcc.errors import InputError, unknown
from mcc.scenario.tables import OneOrMore, Table
from mcc.vocabulary import METRICS


def _check_metric(name: str) -> str:
    if name not in METRICS:
        raise InputError(unknown("metric", name, METRICS))
    return name


Metric = Annotated[str, AfterValidator(_check_metric)]


class Published(Table):
    """A number that a paper prints, and where to find ours."""

    case: str = ""
    subject: str
    metric: Metric
    relation: Literal["~", "<=", ">="] = "~"
    value: float
    ci95: float | None = Field(None, ge=0)
    source: str

    flows: OneOrMore[str] = Field(min_length=1)
    variants: OneOrMore[str] = Field(default_factory=list)
    window: str = "all"
    worst_second: bool = False
    each_receiver: bool = False

    cause: str = ""
    misprint: bool = False


class Figure(Table):
    """One panel for each metric: over time, or against a swept key."""

    name: str = Field(pattern=r"^[\w-]{1,80}$")
    title: str = ""
    metrics: list[Metric] = Field(default=["throughput_kbps", "level", "loss_ratio"], min_length=1)
    variants: OneOrMore[str] = Field(default_factory=list)
    flows: OneOrMore[str] = Field(default_factory=list)
    each_receiver: bool | None = None
    against: str | None = None
    axis: str = ""
    window: str = "all"


class Study(Table):
    format: Literal[1] = 1
    title: str = ""
    description: str = ""
    variants: dict[str, dict[str, Any]] = Field(default_factory=dict)
    sweep: dict[str, Any] = Field(default_factory=dict)
    along: dict[str, dict[str, Any]] = Field(default_factory=dict)
    published: list[Published] = Field(default_factory=list)
    figures: list[Figure] = Field(default_factory=list)
