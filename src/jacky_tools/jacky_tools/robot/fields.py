"""A ROS message of any type, to and from plain values. A field that does not fit raises `ValueError`."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

_JSON_TYPES = {bool: "boolean", int: "integer", float: "number", str: "string"}
_MOST_ITEMS = 12
_LONGEST_TEXT = 1_000


def leaves(message: Any, prefix: str = "") -> Iterator[tuple[str, str]]:
    """Each field that a person could give a value for, by its dotted name, with its JSON type."""
    for name, declared in message.get_fields_and_field_types().items():
        value = getattr(message, name)
        if type(value) in _JSON_TYPES:
            yield prefix + name, _JSON_TYPES[type(value)]
        elif _is_message(value) and declared != "std_msgs/Header":
            yield from leaves(value, f"{prefix}{name}.")


def fill(message: Any, values: Mapping[str, Any]) -> Any:
    for key, value in values.items():
        name, _, inner = key.partition(".")
        if name not in (known := message.get_fields_and_field_types()):
            raise ValueError(f"{type(message).__name__} has no field {name!r}, but {', '.join(known) or 'none'}")
        present = getattr(message, name)
        if _is_message(present) and (inner or isinstance(value, Mapping)):
            fill(present, {inner: value} if inner else value)
            continue
        try:
            setattr(message, name, _converted({inner: value} if inner else value, present, message, name))
        except (AssertionError, TypeError, OverflowError):
            raise ValueError(f"{name} must be of the type {known[name]}, and {str(value)[:40]!r} is not") from None
    return message


def plain(value: Any) -> Any:
    """For a receipt: with no header, no long array, and no number that JSON lacks."""
    if _is_message(value):
        fields = value.get_fields_and_field_types()
        if fields.keys() == {"sec", "nanosec"}:
            return {"seconds": round(value.sec + value.nanosec / 1e9)}
        found = {name: plain(getattr(value, name)) for name, kind in fields.items() if kind != "std_msgs/Header"}
        return {name: each for name, each in found.items() if each is not None}
    if isinstance(value, str):
        return value[:_LONGEST_TEXT]
    if isinstance(value, bytes) or (isinstance(value, float) and not math.isfinite(value)):
        return None
    if isinstance(value, bool | int | float):
        return value
    if len(value) > _MOST_ITEMS:
        return None
    return [plain(each) for each in (value.tolist() if hasattr(value, "tolist") else value)]


def _converted(value: Any, present: Any, message: Any, name: str) -> Any:
    if isinstance(value, list):
        item = dict(zip(message.get_fields_and_field_types(), message.SLOT_TYPES, strict=True))[name]
        if not (item := getattr(item, "value_type", None)):
            raise TypeError
        if namespaces := getattr(item, "namespaces", None):
            kind = getattr(__import__(".".join(namespaces), fromlist=[item.name]), item.name)
            return [fill(kind(), dict(each)) for each in value]
        return [float(each) for each in value] if getattr(item, "typename", "") in ("float", "double") else value
    if isinstance(present, float) and type(value) is int:
        return float(value)
    return str(value) if isinstance(present, str) and type(value) in (int, float) else value


def _is_message(value: Any) -> bool:
    return hasattr(value, "get_fields_and_field_types")
