"""The keys of a scenario file that hold for all its variants."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from mcc.errors import InputError, unknown
from mcc.scenario.exhibits import Exhibits, FileName
from mcc.scenario.statements import Cause, Claim, OurMetric, Published, Statement, WindowName
from mcc.scenario.tables import OneOrMore, Table

ENTRANT = "session"  # the flow of a test that each protocol in the arena takes over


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
    over: str | None = Field(default=None, description="Divide by this variant's figure")
    reference: str | None = Field(
        default=None, description="A protocol, such as a TCP, that is scored too but not ranked"
    )
    aspect: str | None = Field(
        default=None, min_length=1, description="The row of the summary that it counts for"
    )
    good: float | None = Field(default=None, description="The worst mean that is graded good")
    fair: float | None = Field(default=None, description="The worst mean that is graded fair")
    needs: str | None = Field(
        default=None, description="Another score; if that is poor, this one earns no praise"
    )

    @property
    def baseline(self) -> str | None:
        """The variant that the others are compared with."""
        return self.over if self.minus is None else self.minus

    @model_validator(mode="after")
    def _check_together(self) -> Self:
        if self.minus is not None and self.over is not None:
            raise InputError("cannot go with minus", "over")
        if self.good is None or self.fair is None:
            if (self.aspect, self.good, self.fair) != (None, None, None):
                missing = "good" if self.good is None else "fair"
                raise InputError("a grade needs both of the bounds good and fair", missing)
        elif self.goal == "one" and self.good < 1:
            raise InputError("must be a factor from 1 up, since the goal is one", "good")
        elif self.fair > self.good if self.goal == "high" else self.fair < self.good:
            raise InputError(f"is a stricter bound than good, which is {self.good:g}", "fair")
        return self


class Study(Exhibits):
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
    scores: list[Score] = Field(default_factory=list)
    jobs: dict[str, Annotated[list[str], Field(min_length=1)]] = Field(
        default_factory=dict, description="For the arena's advice: the aspects that each job needs"
    )

    @model_validator(mode="after")
    def _refuse_twins(self) -> Self:
        names = {
            "scores": [score.name for score in self.scores],
            "claims": [claim.claim for claim in self.claims],
        }
        for key, each in names.items():
            if len(set(each)) < len(each):
                raise InputError(f"two {key} have the same name", key)
        return self

    @model_validator(mode="after")
    def _check_needs(self) -> Self:
        graded = [score.name for score in self.scores if score.fair is not None]
        for index, score in enumerate(self.scores):
            others = [name for name in graded if name != score.name]
            if score.needs is not None and score.needs not in others:
                cause = unknown("other score with bounds", score.needs, others)
                raise InputError(cause, f"scores.{index}.needs")
        return self

    @property
    def statements(self) -> list[Statement]:
        return [*self.claims, *self.published]
