"""What the tables of a scenario file have in common: strict keys, and errors that name them."""

from collections.abc import Callable
from typing import Annotated, Any, Self, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    PlainValidator,
    ValidationError,
    model_validator,
)

from mcc.errors import InputError, unknown

T = TypeVar("T")

_CAUSES = {
    "missing": "this key is required",
    "model_type": "must be a table",
    "dict_type": "must be a table",
    "list_type": "must be a list",
    "too_short": "must not be empty",
}

OneOrMore = Annotated[
    list[T], BeforeValidator(lambda value: value if isinstance(value, list) else [value])
]


class Table(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, data: object) -> object:
        known = [field.alias or name for name, field in cls.model_fields.items()]
        for key in data if isinstance(data, dict) else ():
            if key not in known:
                raise InputError(unknown("key", key, known), key)
        return data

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
            cause = _CAUSES.get(error["type"], f"{wanted}, not {error['input']!r}")
            raise InputError(cause, ".".join(path)) from None


def one_of(tag: str, tables: dict[str, type[Table]]) -> PlainValidator:
    """Read a table as the kind that its key `tag` names."""

    def read(data: Any) -> Table:
        if not isinstance(data, dict):
            raise InputError("must be a table")
        if tag not in data:
            raise InputError(f"this key is required; choose from {', '.join(tables)}", tag)
        table = tables.get(str(data[tag]).lower())
        if table is None:
            raise InputError(unknown(tag, data[tag], tables), tag)
        return table.model_validate(data)

    return PlainValidator(read)


def above_zero(parse: Callable[[object], int]) -> Callable[[object], int]:
    def read(text: object) -> int:
        if (value := parse(text)) == 0:
            raise InputError("must be more than 0")
        return value

    return read
