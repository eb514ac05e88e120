"""The keys of a scenario file that hold for all its variants."""

from typing import Annotated, Any, Literal

from pydantic import Field

from mcc.scenario.tables import OneOrMore, Table

RECEIVERS = "receivers"  # a figure against this shows how a metric is spread over them
ENTRANT = "session"  # the flow of a test that each protocol in the arena takes over
METRIC_NAMES = "<metrics>"  # as a key's example, it stands for all of ours

OurMetric = Annotated[str, Field(examples=[METRIC_NAMES])]  # or a plugin's
AnyMetric = Annotated[
    str,
    Field(
        description="The metric; of a printed number, as the paper has it", examples=[METRIC_NAMES]
    ),
]
WindowName = Annotated[str, Field(description="The span of time to take")]


class Published(Table):
    """A number that a paper prints, and where to find ours."""

    case: str = Field(default="", description="Which of the paper's cases")
    subject: str = Field(description="What the paper speaks of")
    metric: AnyMetric
    relation: Literal["~", "<=", ">="] = Field(
        default="~", description="Near the value, or a bound"
    )
    value: float = Field(description="The printed number")
    ci95: float | None = Field(None, ge=0, description="The printed interval's half-width")
    source: str = Field(description="Where it is printed")

    flows: OneOrMore[str] = Field(min_length=1)
    variants: OneOrMore[str] = Field(default_factory=list)
    window: WindowName = "all"
    windows: list[str] = Field(default_factory=list)
    worst_second: bool = Field(default=False, description="The peak of the mean curve answers")
    each_receiver: bool = Field(default=False, description="Take each receiver, not their mean")
    measure: OurMetric = Field(default="", description="Our metric, if it has another name")
    over: str | None = Field(default=None, description="Divide by this variant's figure")

    cause: str = Field(default="", description="Why ours differs")
    misprint: bool = Field(default=False, description="The paper's own numbers rule it out")

    @property
    def our_metric(self) -> str:
        return self.measure or self.metric

    def split_by_window(self) -> list["Published"]:
        return [self.model_copy(update={"window": name}) for name in self.windows] or [self]


class Figure(Table):
    """One panel for each metric: over time, against a swept key, or across the receivers."""

    name: str = Field(pattern=r"^[\w-]{1,80}$", description="Of the figure's files")
    title: str = Field(default="", description="Shown in the report")
    metrics: list[OurMetric] = Field(
        default=["throughput_kbps", "level", "loss_ratio"],
        min_length=1,
        description="One panel each",
    )
    variants: OneOrMore[str] = Field(default_factory=list)
    flows: OneOrMore[str] = Field(default_factory=list)
    each_receiver: bool | None = Field(
        default=None, description="Take each receiver, not their mean"
    )
    one_run: bool = Field(default=False, description="Draw the first seed alone")
    together: bool = Field(default=False, description="Draw all variants in one figure over time")
    against: str | None = Field(
        default=None, description='A swept key for the x axis, or "receivers"'
    )
    axis: str = Field(default="", description="The label of the x axis")
    window: WindowName = "all"


class Score(Table):
    """A row of the arena's scorecard."""

    name: str = Field(min_length=1, description="Of the scorecard's row")
    metric: OurMetric
    goal: Literal["high", "low", "one"] = Field(description="What counts as better")
    flows: OneOrMore[str] = Field(default=[ENTRANT], min_length=1)
    receiver: int | None = Field(None, ge=0, description="Take this receiver, not the mean of all")
    variants: OneOrMore[str] = Field(default_factory=list)
    window: WindowName = "all"
    minus: str | None = Field(default=None, description="Subtract this variant's figure")


class Study(Table):
    format: Literal[1] = Field(default=1, description="The version of this format")
    title: str = Field(default="", description="Shown in the report")
    description: str = Field(default="", description="Shown in the report")
    paper: str = Field(default="", description="The source whose experiment this is")
    variants: dict[str, dict[str, Any]] = Field(default_factory=dict)
    sweep: dict[str, Any] = Field(
        default_factory=dict, description="Lists of values for dotted keys; every combination runs"
    )
    along: dict[str, dict[str, Any]] = Field(
        default_factory=dict, description="For a swept key, other keys that change in step"
    )
    published: list[Published] = Field(default_factory=list)
    figures: list[Figure] = Field(default_factory=list)
    scores: list[Score] = Field(default_factory=list)
