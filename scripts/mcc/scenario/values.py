"""The kinds of value that several tables of a scenario have in common."""

from typing import Annotated

from pydantic import (
    Field,
    GetCoreSchemaHandler,
    GetJsonSchemaHandler,
    PlainValidator,
    WithJsonSchema,
)
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import CoreSchema, core_schema

from mcc.errors import InputError, unknown
from mcc.scenario import units
from mcc.scenario.tables import above_zero, text_like

TWO_RATES = ("1.5Mbps", "500kbps")

Span = tuple[int, int | None]  # None for the end of the run


def parse_window(value: object) -> Span:
    if not isinstance(value, list) or len(value) != 2:
        raise InputError('must be two times, such as ["100s", "200s"] or ["100s", "end"]')
    return units.parse_time(value[0]), None if value[1] == "end" else units.parse_time(value[1])


def or_steps(value: JsonSchemaValue, *others: JsonSchemaValue) -> WithJsonSchema:
    steps = {"type": "object", "additionalProperties": value}
    return WithJsonSchema({"anyOf": [value, steps, *others]})


def or_list(value: JsonSchemaValue) -> WithJsonSchema:
    return WithJsonSchema({"anyOf": [value, {"type": "array", "items": value}]})


class Choice:
    """Annotates a text that is one of `names`, in any case. Messages call it `what`."""

    def __init__(self, what: str, *names: str) -> None:
        self._what = what
        self._names = names

    def __get_pydantic_core_schema__(
        self, source: type, handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        return core_schema.no_info_after_validator_function(self._check, handler(source))

    def __get_pydantic_json_schema__(
        self, _: CoreSchema, __: GetJsonSchemaHandler
    ) -> JsonSchemaValue:
        return {"enum": list(self._names)}

    def _check(self, name: str) -> str:
        if name.lower() not in self._names:
            raise InputError(unknown(self._what, name, self._names))
        return name.lower()


# A type that we parse ourselves says what it is like in the file, for the JSON Schema.
RATES = or_steps(text_like("400kbps", "1Mbps..2Mbps"))
ABOUT_RATES = "A rate; steps by time, which may be 0; on a link, also a range or a trace"
ABOUT_TARGETS = "A node of the graph; for a flow, one or several"

Time = Annotated[int, PlainValidator(units.parse_time), WithJsonSchema({"type": "string"})]
Window = Annotated[
    Span,
    PlainValidator(parse_window),
    WithJsonSchema({"type": "array", "items": text_like("100s", "end")}),
]
Rate = Annotated[
    int, PlainValidator(above_zero(units.parse_rate)), WithJsonSchema(text_like("1.5Mbps"))
]
Size = Annotated[
    int, PlainValidator(above_zero(units.parse_size)), WithJsonSchema(text_like("50kB"))
]
Count = Annotated[int, Field(ge=1)]
