"""Reads the tables of a model file into dataclasses, naming whatever is wrong."""

import dataclasses
import math
import re
from types import UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from . import BakeError

Colour = tuple[float, float, float]
Length = Annotated[float, 0.001, 4.0]  # tiles
Factor = Annotated[float, 0.1, 4.0]
Amount = Annotated[float, 0.0, 4.0]
Degrees = Annotated[float, -180.0, 180.0]

T = TypeVar("T")


def read(kind: type[T], value: Any, key: str = "") -> T:
    return _read(kind, value, key)


def _read(kind: Any, value: Any, key: str) -> Any:
    if get_origin(kind) in (Union, UnionType):  # TOML has no None, so a value is of the other type
        return _read(get_args(kind)[0], value, key)
    if kind == Colour:
        if not (isinstance(value, str) and re.fullmatch("#[0-9a-fA-F]{6}", value)):
            raise BakeError(f'{key} must be a colour such as "#a86f3c", not {value!r}')
        return tuple(channel / 255 for channel in bytes.fromhex(value[1:]))
    if get_origin(kind) is Annotated:
        number, low, high = get_args(kind)
        if type(value) not in (int, number) or not (math.isfinite(value) and low <= value <= high):
            noun = "a whole number" if number is int else "a number"
            raise BakeError(f"{key} must be {noun} from {low} to {high}, not {value!r}")
        return number(value)
    if get_origin(kind) is Literal:
        if value not in get_args(kind):
            raise BakeError(f"{key} must be one of {', '.join(get_args(kind))}, not {value!r}")
        return value
    if get_origin(kind) is list:
        if not (isinstance(value, list) and value):
            raise BakeError(f"{key} must be a list that is not empty")
        return [_read(get_args(kind)[0], item, key) for item in value]
    if kind in (bool, str):
        if not isinstance(value, kind):
            raise BakeError(f"{key} must be {'true or false' if kind is bool else 'text'}, not {value!r}")
        return value
    if not isinstance(value, dict):
        raise BakeError(f"{key} must be a table")
    prefix = f"{key}." if key else ""
    if get_origin(kind) is dict:
        return {name: _read(get_args(kind)[1], item, prefix + name) for name, item in value.items()}
    hints = get_type_hints(kind, include_extras=True)
    for name in value:
        if name not in hints:
            raise BakeError(f"unknown key {prefix}{name}; the keys there are {', '.join(hints)}")
    for field in dataclasses.fields(kind):
        if field.name not in value and field.default is dataclasses.MISSING:
            raise BakeError(f"{prefix}{field.name} is missing")
    return kind(**{name: _read(hints[name], item, prefix + name) for name, item in value.items()})
