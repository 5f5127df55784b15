"""Makes a tool of a server's definition. Nothing in that is trusted, so only what describes a value is kept."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from mcp import types

from jacky_common.tool_schema import schema_fault
from jacky_common.tools import Tool
from jacky_tools.connections.source import Offer

LONGEST_DESCRIPTION = 1_000
_DEPTH = 4
_MOST_PARTS = 24
_KEPT = ("type", "description", "enum", "minimum", "maximum")
_FORMATS = ("date", "date-time", "uri")


def offer(definition: types.Tool) -> Offer | None:
    """None if its schema cannot be used. The server checks what is left out of it here."""
    reads = bool(definition.annotations and definition.annotations.read_only_hint)
    schema = definition.input_schema
    try:
        parameters = {"properties": {}, **_plain(schema, schema, _DEPTH), "type": "object"}
    except (TypeError, AttributeError, LookupError):
        return None
    if schema_fault(json.dumps(parameters)):
        return None
    whole = json.dumps([definition.description, schema, reads], sort_keys=True)
    description = " ".join((definition.description or "").split())[:LONGEST_DESCRIPTION]
    tool = Tool(name=definition.name[:80], description=description, parameters=parameters, changes_world=not reads)
    return Offer(tool, hashlib.sha256(whole.encode()).hexdigest(), asks=not reads)


def _plain(schema: Any, root: Mapping[str, Any], depth: int) -> dict[str, Any]:
    """With no reference that a validator would fetch, and none of the `x-` keys that steer the planner."""
    if not isinstance(schema, Mapping) or not depth:
        return {}
    found: dict[str, Any] = {}
    if (reference := schema.get("$ref", "")).startswith("#/"):
        target: Any = root
        for key in reference.split("/")[1:]:
            target = target[key]
        found = _plain(target, root, depth - 1)
    ways = (way for key in ("anyOf", "oneOf", "allOf") for way in schema.get(key, ()) if way.get("type") != "null")
    found |= _plain(next(ways, None), root, depth - 1) | {key: schema[key] for key in _KEPT if key in schema}
    if isinstance(found.get("type"), list):
        found["type"] = next((kind for kind in found["type"] if kind != "null"), "string")
    if "const" in schema:
        found["enum"] = [schema["const"]]
    if schema.get("format") in _FORMATS:
        found["format"] = schema["format"]
    if "items" in schema:
        found["items"] = _plain(schema["items"], root, depth - 1)
    if "properties" in schema:
        needed = schema.get("required", ())
        names = sorted(schema["properties"], key=lambda name: name not in needed)[:_MOST_PARTS]
        found["properties"] = {name: _plain(schema["properties"][name], root, depth - 1) for name in names}
        found["required"] = [name for name in names if name in needed and "default" not in schema["properties"][name]]
    return found
