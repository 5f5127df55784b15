"""Checks the schema that a tool brings."""

import json
from functools import lru_cache

import jsonschema


@lru_cache(256)
def schema_fault(schema: str) -> str:
    """What is wrong with the JSON Schema of a tool's arguments; empty if nothing is."""
    parameters = json.loads(schema)
    try:
        jsonschema.Draft202012Validator.check_schema(parameters)
    except jsonschema.SchemaError as error:
        return error.message
    described = all(isinstance(each, dict) for each in parameters.get("properties", {}).values())
    return "" if described else "each property must be an object"
