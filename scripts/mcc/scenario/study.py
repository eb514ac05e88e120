"""The keys of a scenario file that hold for all its variants."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from mcc.errors import InputError
from mcc.scenario.statements import Cause, Claim, OurMetric, Published, Statement, WindowName
from mcc.scenario.tables import OneOrMore, Table

RECEIVERS = "receivers"  # a figure against this shows how a metric is spread over them
ENTRANT = "session"  # the flow of a test that each protocol in the arena takes over

FileName = Annotated[str, Field(pattern=r"^[\w-]{1,80}$")]


class Figure(Table):
    """One panel for each metric: over time, against a swept key, or across the receivers."""

    name: FileName = Field(description="Of the figure's files")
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
    side_by_side: bool = Field(default=False, description="Give each variant a column of panels")
    against: str | None = Field(
        default=None, description='A swept key for the x axis, or "receivers"'
    )
    axis: str = Field(default="", description="The label of the x axis")
    window: WindowName = "all"

    @model_validator(mode="after")
    def _refuse_two_layouts(self) -> Self:
        if self.side_by_side and (self.together or self.against):
            raise InputError("cannot go with together or against", "side_by_side")
        return self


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
    claims: list[Claim] = Field(default_factory=list)
    causes: dict[FileName, Cause] = Field(default_factory=dict)
    published: list[Published] = Field(default_factory=list)
    figures: list[Figure] = Field(default_factory=list)
    scores: list[Score] = Field(default_factory=list)

    @model_validator(mode="after")
    def _refuse_twins(self) -> Self:
        names = {
            "figures": [figure.name for figure in self.figures],
            "scores": [score.name for score in self.scores],
            "claims": [claim.claim for claim in self.claims],
        }
        for key, each in names.items():
            if len(set(each)) < len(each):
                raise InputError(f"two {key} have the same name", key)
        return self

    @property
    def statements(self) -> list[Statement]:
        return [*self.claims, *self.published]
