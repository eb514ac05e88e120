"""An example of a key's value, for the message that says that it is of the wrong kind."""

import json

from pydantic import TypeAdapter
from pydantic.fields import FieldInfo
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

_BY_TYPE = {"integer": "2", "number": "1.5", "boolean": "true", "string": '"some text"'}


class QuietGenerator(GenerateJsonSchema):
    ignored_warning_kinds = {"skipped-choice", "non-serializable-default"}  # noqa: RUF012


def show_example(field: FieldInfo) -> str:
    """As TOML."""
    if field.default and isinstance(field.default, str | int | list):
        return json.dumps(field.default)
    schema = TypeAdapter(field.rebuild_annotation()).json_schema(schema_generator=QuietGenerator)
    return _show(schema | ({"examples": field.examples} if field.examples else {}))


def _show(schema: JsonSchemaValue) -> str:
    for example in schema.get("examples") or schema.get("enum") or ():
        if str(example).startswith("<"):  # it stands for all such names, as <protocols> does
            return f'"NAME", with one of the {example.strip("<>")}'
        return json.dumps(example)
    if "anyOf" in schema:
        return _show(schema["anyOf"][0])
    if "items" in schema:
        return f"[{_show(schema['items'])}]"
    return _BY_TYPE.get(schema.get("type", ""), "{ KEY = VALUE }")
