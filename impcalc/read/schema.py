"""The JSON Schema of problem files, made from the models that validate them."""

import msgspec

from impcalc.read import fields as f
from impcalc.read.models import KINDS, ConfusionKeys, NodeKeys


def _field_schema(field: type) -> f.Schema:
    assert issubclass(field, f.Field)
    return dict(field.schema)


def problem_schema() -> f.Schema:
    models = [*KINDS.values(), NodeKeys, ConfusionKeys]
    references, definitions = msgspec.json.schema_components(models, schema_hook=_field_schema)
    for kind, model in KINDS.items():
        definitions[model.__name__]["properties"]["kind"] = {
            "const": kind,
            "description": "The kind of problem.",
        }
    named_counts = {
        **f.map_of(f.NUMBER),
        "propertyNames": {"not": {"enum": [*NodeKeys.__struct_fields__, "total", "size"]}},
    }
    definitions["Node"] = f.either(f.NUMBER, f.list_of(f.NUMBER), named_counts, {"$ref": "#/$defs/NodeKeys"})
    definitions["Tree"] = f.either(f.LABEL, f.NODE, f.map_of(f.TREE))
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "impcalc problem file",
        "anyOf": list(references[: len(KINDS)]),
        "$defs": definitions,
    }
