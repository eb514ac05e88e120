"""What a paper states: printed numbers and claims, and the causes of those that we miss."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from mcc.errors import InputError
from mcc.scenario.tables import OneOrMore, Table

METRIC_NAMES = "<metrics>"  # as a key's example, it stands for all of ours

OurMetric = Annotated[str, Field(examples=[METRIC_NAMES])]  # or a plugin's
WindowName = Annotated[str, Field(description="The span of time to take")]
Receivers = Annotated[
    OneOrMore[Annotated[int, Field(ge=0)]], Field(description="Take these receivers, from 0")
]


class Quantity(Table):
    """Where to find a figure of ours. If that names several, the worst one is judged."""

    metric: OurMetric
    flows: OneOrMore[str] = Field(min_length=1)
    variants: OneOrMore[str] = Field(default_factory=list)
    window: WindowName = "all"
    windows: list[str] = Field(default_factory=list)
    each_receiver: bool = Field(default=False, description="Take each receiver, not their mean")
    receivers: Receivers = Field(default_factory=list)
    pooled: bool = Field(default=False, description="Take the mean of the flows or receivers")
    worst_second: bool = Field(default=False, description="Take the peak of the mean curve")
    rises_to: float | None = Field(None, description="Take the time until the curve is this high")
    falls_to: float | None = Field(None, description="Take the time until the curve is this low")
    one_run: bool = Field(default=False, description="Take the first seed's curve, not the mean")

    @model_validator(mode="after")
    def _refuse_clashes(self) -> Self:
        ways = {
            "worst_second": self.worst_second,
            "rises_to": self.rises_to is not None,
            "falls_to": self.falls_to is not None,
            "pooled": self.pooled,
        }
        chosen = [key for key, is_chosen in ways.items() if is_chosen]
        if chosen[1:]:
            raise InputError(f"cannot go with {chosen[0]}", chosen[1])
        if self.one_run and not self.reads_curve:
            raise InputError("goes with worst_second, rises_to or falls_to", "one_run")
        return self

    @property
    def our_metric(self) -> str:
        return self.metric

    @property
    def is_curve_time(self) -> bool:
        return self.rises_to is not None or self.falls_to is not None

    @property
    def reads_curve(self) -> bool:
        return self.worst_second or self.is_curve_time

    def describe_metric(self) -> str:
        name = self.our_metric + " in one run" * self.one_run
        if self.rises_to is not None:
            return f"seconds until {name} rises to {self.rises_to:g}"
        if self.falls_to is not None:
            return f"seconds until {name} falls to {self.falls_to:g}"
        return f"worst second of {name}" if self.worst_second else name

    def split_by_window(self) -> list[Self]:
        parts = [self.model_copy(update={"window": name, "windows": []}) for name in self.windows]
        return parts or [self]


class Statement(Table):
    source: str = Field(description="Where the paper has it")
    evidence: Literal["independent", "fitted", "weak"] = Field(
        default="independent", description="What agreement with it would prove"
    )
    note: str = Field(default="", description="How we read it, or why it is fitted or weak")
    explained_by: str = Field(default="", description="The cause under which we agree with it")
    cause: str = Field(default="", description="Why we disagree, if no experiment shows it")

    @model_validator(mode="after")
    def _refuse_two_causes(self) -> Self:
        if self.explained_by and self.cause:
            raise InputError("cannot go with explained_by", "cause")
        return self

    def list_quantities(self) -> list[Quantity]:
        raise NotImplementedError


class Published(Statement, Quantity):
    """A number that a paper prints."""

    case: str = Field(default="", description="Which of the paper's cases")
    subject: str = Field(description="What the paper speaks of")
    metric: str = Field(description="The metric, as the paper has it", examples=[METRIC_NAMES])
    relation: Literal["~", "<=", ">="] = Field(
        default="~", description="Near the value, or a bound"
    )
    value: float = Field(description="The printed number")
    ci95: float | None = Field(None, ge=0, description="The printed interval's half-width")
    measure: OurMetric = Field(default="", description="Our metric, if it has another name")
    over: str | None = Field(default=None, description="Divide by this variant's figure")
    misprint: bool = Field(default=False, description="The paper's own numbers rule it out")

    @model_validator(mode="after")
    def _divide_only_means(self) -> Self:
        if self.over is not None and (self.reads_curve or self.each_receiver or self.receivers):
            raise InputError("divides the means of whole flows, not curves or receivers", "over")
        return self

    @property
    def our_metric(self) -> str:
        return self.measure or self.metric

    def list_quantities(self) -> list[Quantity]:
        divisors = [] if self.over is None else [self.model_copy(update={"variants": [self.over]})]
        return [self, *divisors]


class Other(Table):
    """How the figure that a check compares with differs from the check's own."""

    variants: OneOrMore[str] = Field(default_factory=list)
    flows: OneOrMore[str] = Field(default=[], min_length=1)
    receivers: Receivers = Field(default_factory=list)
    window: WindowName = "all"


class Check(Quantity):
    relation: Literal["~", "<=", ">=", "<", ">"] = Field(
        default="~", description="Near the value, a bound, or a bound that the interval clears"
    )
    value: float | None = Field(None, description="A number, or with `than` a factor")
    between: list[float] = Field(default=[], description="The lowest and the highest value")
    than: Other | None = Field(None, description="Compare with this figure of ours")

    @model_validator(mode="after")
    def _need_one_standard(self) -> Self:
        if "between" in self.model_fields_set:
            if len(self.between) != 2 or self.between[0] > self.between[1]:
                raise InputError("must be the lowest and the highest value", "between")
            for key in sorted({"relation", "value"} & self.model_fields_set):
                raise InputError("cannot go with between", key)
        elif self.value is None and self.than is None:
            raise InputError("a check needs a value, between or than", "value")
        if self.than and not self.than.model_fields_set:
            raise InputError("must name other variants, flows, receivers or a window", "than")
        return self

    def list_bounds(self) -> list[tuple[str, float]]:
        if self.between:
            return list(zip((">=", "<="), self.between, strict=True))
        return [(self.relation, 1 if self.value is None else self.value)]

    def find_other(self) -> Self | None:
        if self.than is None:
            return None
        changes = self.than.model_dump(exclude_unset=True)
        if "window" in changes:
            changes["windows"] = []
        if "flows" in changes:  # another flow has other receivers
            changes = {"receivers": [], "each_receiver": False} | changes
        return self.model_copy(update=changes)


class Claim(Statement):
    """A conclusion. It holds if all its checks do."""

    claim: str = Field(min_length=1, description="The conclusion, as a sentence")
    checks: list[Check] = Field(min_length=1)

    def list_quantities(self) -> list[Quantity]:
        return [each for check in self.checks for each in (check, check.find_other()) if each]


class Cause(Table):
    """A change to the scenario, under which we agree with the statements that cite it."""

    text: str = Field(min_length=1, description="Why the paper's setting may have been this one")
    set: dict[str, Any] = Field(min_length=1, description="The keys to change, as in a variant")
    variants: OneOrMore[str] = Field(
        default_factory=list, description="Change these, not all that its statements use"
    )
