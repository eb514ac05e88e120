"""What the tables of a scenario file have in common: strict keys, and errors that name them."""

from collections.abc import Callable, Iterator
from functools import reduce
from operator import or_
from typing import Annotated, Any, Self, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    GetCoreSchemaHandler,
    GetJsonSchemaHandler,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import CoreSchema, core_schema

from mcc.errors import InputError, unknown
from mcc.scenario.examples import QuietGenerator, show_example
from mcc.scenario.units import show_input

T = TypeVar("T")
KeyPath = tuple[str, ...]
Override = tuple[KeyPath, Any]

_CAUSES = {
    "missing": "this key is required",
    "model_type": "must be a table",
    "dict_type": "must be a table",
    "list_type": "must be a list",
    "too_short": "must not be empty",
}
_KINDS = {
    "int_type": "a whole number",
    "float_type": "a number",
    "bool_type": "true or false",
    "string_type": "text in quotes",
    "list_type": "a list",
}


class _ListOrItem:
    def __get_pydantic_json_schema__(
        self, core: CoreSchema, handler: GetJsonSchemaHandler
    ) -> JsonSchemaValue:
        listed = handler(core)
        return {"anyOf": [listed["items"], listed]}


OneOrMore = Annotated[
    list[T],
    BeforeValidator(lambda value: value if isinstance(value, list) else [value]),
    _ListOrItem(),
]


class Table(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True, allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, data: object) -> object:
        known = [field.alias or name for name, field in cls.model_fields.items()]
        for key in data if isinstance(data, dict) else ():
            if key not in known:
                raise InputError(unknown("key", key, known), key)
        return data

    @field_validator("*", mode="wrap")
    @classmethod
    def _give_an_example(
        cls, value: object, read: ValidatorFunctionWrapHandler, info: ValidationInfo
    ) -> object:
        """If a table or a list stands where it does not belong."""
        try:
            return read(value)
        except ValidationError as errors:
            error = errors.errors()[0]
            if error["type"] not in _KINDS or not isinstance(error["input"], dict | list):
                raise
            field = cls.model_fields[str(info.field_name)]
            raise InputError(
                f"must be {_KINDS[error['type']]}, not {show_input(error['input'])}; "
                f"write it like {field.alias or info.field_name} = {show_example(field)}",
                ".".join(map(str, error["loc"] if isinstance(value, list) else ())),
            ) from None

    @classmethod
    def describe(cls) -> JsonSchemaValue:
        """For the JSON Schema, if it is only one form of a key's value."""
        return cls.model_json_schema(schema_generator=QuietGenerator)

    @classmethod
    def parse(cls, data: object) -> Self:
        try:
            return cls.model_validate(data)
        except ValidationError as errors:
            error = errors.errors()[0]
            path = [str(part) for part in error["loc"] if part != "[key]"]
            fault = error.get("ctx", {}).get("error")
            if isinstance(fault, InputError):
                raise InputError(fault.cause, ".".join(filter(None, [*path, fault.key]))) from None
            wanted = error["msg"].replace("Input should", "must").replace("a valid ", "of type ")
            cause = _CAUSES.get(error["type"], f"{wanted}, not {show_input(error['input'])}")
            raise InputError(cause, ".".join(path)) from None


class OneOf:
    """Annotates a key whose table is read as the kind that its key `tag` names."""

    def __init__(self, tag: str, tables: dict[str, type[Table]]) -> None:
        self._tag = tag
        self._tables = tables

    def __get_pydantic_core_schema__(self, _: object, handler: GetCoreSchemaHandler) -> CoreSchema:
        choices = handler.generate_schema(reduce(or_, self._tables.values()))
        return core_schema.no_info_wrap_validator_function(
            lambda data, _: self._read(data), choices
        )

    def __get_pydantic_json_schema__(
        self, core: CoreSchema, handler: GetJsonSchemaHandler
    ) -> JsonSchemaValue:
        described = handler(core)
        for name, choice in zip(self._tables, described["anyOf"], strict=True):
            handler.resolve_ref_schema(choice)["properties"][self._tag] = {"const": name}
        return described

    def _read(self, data: object) -> Table:
        tag, tables = self._tag, self._tables
        if not isinstance(data, dict):
            raise InputError("must be a table")
        if tag not in data:
            raise InputError(f"this key is required; choose from {', '.join(tables)}", tag)
        table = tables.get(str(data[tag]).lower())
        if table is None:
            raise InputError(unknown(tag, data[tag], tables), tag)
        return table.model_validate(data)


def flatten(table: dict[str, Any], prefix: KeyPath = ()) -> Iterator[Override]:
    """Nested tables merge into the scenario. A quoted, dotted key replaces what it names."""
    for key, value in table.items():
        if isinstance(value, dict) and "." not in key:
            yield from flatten(value, (*prefix, key))
        else:
            yield (*prefix, *key.split(".")), value


def text_like(*examples: str) -> JsonSchemaValue:
    return {"type": "string", "examples": list(examples)}


def above_zero(parse: Callable[[object], float]) -> Callable[[object], float]:
    def read(text: object) -> float:
        if (value := parse(text)) == 0:
            raise InputError("must be more than 0")
        return value

    return read
