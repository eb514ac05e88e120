"""The [[figures]] and [[tables]] of a scenario file."""

import re
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from mcc.errors import InputError
from mcc.scenario.statements import OurMetric, WindowName
from mcc.scenario.tables import OneOrMore, Table, flatten

# What a figure can be drawn against, besides time and a swept key.
RECEIVERS, SEEDS, VARIANTS, FLOWS = "receivers", "seeds", "variants", "flows"
OWN_TABLES = ("summary", "claims", "verdicts")  # a result folder has these .tex files anyway
LARGEST_INCHES = 30

_FILE_NAME = r"^[\w-]{1,80}$"
_PER_INCH = {"in": 1, "cm": 2.54, "mm": 25.4, "pt": 72.27}  # TeX's point, as in \columnwidth


def parse_inches(text: str) -> float:
    match = re.fullmatch(r"\s*(\d+\.?\d*|\.\d+)\s*(in|cm|mm|pt)\s*", text)
    if not match:
        raise InputError(f'cannot read "{text}"; write it like "3.3in", "8.5cm", "85mm" or "241pt"')
    inches = float(match[1]) / _PER_INCH[match[2]]
    if not 1 <= inches <= LARGEST_INCHES:
        raise InputError(f'must be from 1in to {LARGEST_INCHES}in, not "{text}"')
    return inches


def _check_length(value: object) -> str:
    parse_inches(str(value))
    return str(value)


def _check_title(value: object) -> object:
    if not isinstance(value, str | bool):
        raise InputError(f"must be text, or false for no title, not {value!r}")
    return value


def _check_unit(value: object) -> object:
    units = value.values() if isinstance(value, dict) else [value]
    if not all(isinstance(unit, str) for unit in units):
        raise InputError('must be like "Mbps", or { throughput_kbps = "Mbps", loss_ratio = "%" }')
    return value


def _check_metrics(names: list[str]) -> list[str]:
    return list(dict.fromkeys(names))


def _check_name(name: object) -> object:
    if isinstance(name, str) and not re.fullmatch(_FILE_NAME, name):
        raise InputError(f'must be 1 to 80 letters, digits, - or _ (it names files), not "{name}"')
    return name


def _check_labels(labels: object) -> object:
    """TOML reads a name with dots as tables within tables."""
    if not isinstance(labels, dict) or not all(isinstance(key, str) for key in labels):
        return labels  # pydantic names those faults
    for path, value in flatten(labels):
        if (name := ".".join(path)) not in labels:
            raise InputError(f'put a name with dots in quotes: "{name}" = "{value}"')
    return labels


FileName = Annotated[str, Field(pattern=_FILE_NAME), BeforeValidator(_check_name)]
Length = Annotated[str, BeforeValidator(_check_length), Field(examples=["3.3in", "8.5cm"])]


class Exhibit(Table):
    """What figures and tables have in common."""

    name: FileName = Field(description="Of its files")
    metrics: Annotated[OneOrMore[OurMetric], AfterValidator(_check_metrics)] = Field(
        default=["throughput_kbps", "level", "loss_ratio"],
        min_length=1,
        description="One panel or column each",
    )
    variants: OneOrMore[str] = Field(default_factory=list)
    flows: OneOrMore[str] = Field(default_factory=list)
    window: WindowName = "all"
    unit: Annotated[str | dict[str, str], BeforeValidator(_check_unit)] = Field(
        default="",
        description="For every metric that it suits, or a table from metrics to units",
        examples=["Mbps", "ms", "%"],
    )
    labels: Annotated[dict[str, str], BeforeValidator(_check_labels)] = Field(
        default_factory=dict,
        description="Your own words for variants, flows, metrics, swept keys and their values",
    )

    @property
    def names_metrics(self) -> bool:
        return "metrics" in self.model_fields_set

    def label(self, name: str) -> str:
        return self.labels.get(name, name)


class Figure(Exhibit):
    """One panel for each metric."""

    kind: Literal["lines", "bars", "cdf"] = Field(default="lines", description="How it is drawn")
    title: Annotated[str | bool, BeforeValidator(_check_title)] = Field(
        default=True, description="Text, or false for no title and no note on the seeds"
    )
    width: Length | None = Field(default=None, description="Of the saved figure")
    height: Length | None = Field(default=None, description="Of the saved figure")
    each_receiver: bool | None = Field(
        default=None, description="Take each receiver, not their mean"
    )
    one_run: bool = Field(default=False, description="Draw the first seed alone")
    together: bool = Field(default=False, description="Draw all variants in one figure over time")
    side_by_side: bool = Field(default=False, description="Give each variant a column of panels")
    reference_lines: bool = Field(
        default=True, description="Draw the equal share, percentiles and printed values"
    )
    against: str | None = Field(
        default=None,
        description="A swept key for the x axis, or what the figure compares",
        examples=[RECEIVERS, SEEDS, VARIANTS, FLOWS],
    )
    axis: str = Field(default="", description="The label of the x axis")

    @model_validator(mode="after")
    def _refuse_clashes(self) -> Self:
        if self.side_by_side and (self.together or self.against):
            raise InputError("cannot go with together or against", "side_by_side")
        for key in ("side_by_side", "each_receiver"):
            if getattr(self, key) and self.kind != "lines":
                raise InputError(f'is for lines over time, not for kind = "{self.kind}"', key)
        if self.axis and self.kind == "cdf":
            raise InputError("a CDF has its metric there; rename that with labels", "axis")
        return self

    @property
    def is_over_time(self) -> bool:
        return self.kind == "lines" and self.against is None


class PaperTable(Exhibit):
    """A LaTeX table, with one column for each metric."""

    digits: int = Field(
        default=3, ge=1, le=9, description="Significant digits of a column's largest mean"
    )

    @model_validator(mode="after")
    def _refuse_taken_name(self) -> Self:
        if self.name.lower() in OWN_TABLES:
            raise InputError(f"mcc writes {self.name}.tex itself; choose another name", "name")
        return self


class Exhibits(Table):
    figures: list[Figure] = Field(default_factory=list)
    tables: list[PaperTable] = Field(default_factory=list)

    @model_validator(mode="after")
    def _refuse_twin_files(self) -> Self:
        for key, entries in (("figures", self.figures), ("tables", self.tables)):
            if len({entry.name for entry in entries}) < len(entries):
                raise InputError(f"two {key} have the same name", key)
        return self
