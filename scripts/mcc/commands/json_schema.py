"""The scenario format as a JSON Schema, for editors, from the models that read it.

It tells keys and types. No key is required, since a variant may supply it, and ranges are left
to mcc's own messages.
"""

import json
from typing import Any

from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import core_schema

from mcc.analysis.metrics import METRICS
from mcc.scenario.link_schema import FAST_QUEUES
from mcc.scenario.schema import PROTOCOLS, Setup
from mcc.scenario.statements import METRIC_NAMES
from mcc.scenario.study import Study
from mcc.simulator import Simulator
from mcc.vocabulary import COMMAND_FLOW

Schema = dict[str, Any]


class _File(Study, Setup):
    pass


class _Generator(GenerateJsonSchema):
    """Without null, which TOML lacks, and defaults, which we hold in parsed form."""

    def nullable_schema(self, schema: core_schema.NullableSchema) -> Schema:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> Schema:
        return self.generate_inner(schema["schema"])


def describe_format() -> str:
    simulator = Simulator()
    names = {
        FAST_QUEUES: simulator.fast_queues,
        PROTOCOLS: [*simulator.protocols, COMMAND_FLOW],
        METRIC_NAMES: list(METRICS),
    }
    whole = _File.model_json_schema(schema_generator=_Generator)

    def simplify(node: Schema) -> Schema:
        if "$ref" in node:  # a model's docstring is for its programmers
            model = whole["$defs"][node["$ref"].rpartition("/")[2]]
            node = {"type": "object", "properties": model["properties"]} | node
        form = next((key for key in ("const", "enum", "type") if key in node), None)
        kept = {key: node[key] for key in ("description", form) if key in node}
        if kept.get("type") == "integer":
            kept["minimum"] = 0
        if "examples" in node:
            kept["examples"] = [one for each in node["examples"] for one in names.get(each, [each])]
        if "anyOf" in node:
            kept["anyOf"] = [simplify(choice) for choice in node["anyOf"]]
        if "items" in node:
            kept["items"] = simplify(node["items"])
        if "properties" in node:
            keys = {key: simplify(value) for key, value in node["properties"].items()}
            kept |= {"properties": keys, "additionalProperties": False}
        elif node.get("type") == "object":
            values = node.get("additionalProperties")
            kept["additionalProperties"] = simplify(values) if isinstance(values, dict) else {}
        return kept

    head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "mcc scenario"}
    return json.dumps(head | simplify(whole), indent=1) + "\n"
