"""Worlds, settings and schedules as the user gives them, turned into the texts that Rust reads."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias, runtime_checkable

import numpy as np
import tomlkit

from . import _native
from ._native import InputError

# Rust's messages leave out this name, and the line number after it.
FROM_A_DICT = "<dict>"
FROM_MEMORY = "<save>"


@runtime_checkable
class Living(Protocol):
    """A `World`."""

    def fork(self) -> "Living": ...
    def to_bytes(self) -> bytes: ...


Path: TypeAlias = str | os.PathLike[str]
Settings: TypeAlias = Mapping[str, Any]
WorldLike: TypeAlias = Path | Settings | bytes | Living
Schedule: TypeAlias = Path | Mapping[str, Any] | Sequence[Mapping[str, Any]]
Named: TypeAlias = tuple[str, bytes]


@dataclass(frozen=True)
class Source:
    """It holds the contents of its files, so it still works in a process that cannot see them."""

    name: str
    contents: bytes | None
    must_be_a_save: bool
    size: str | None
    settings: list[tuple[str, str]]
    controller: str | None
    brain: Named | None


def source(
    world: WorldLike,
    size: int | None,
    settings: Settings | None,
    controller: str | None,
    brain: Path | None,
    *,
    must_be_a_save: bool = False,
) -> Source:
    changes = _changes({} if settings is None else settings)
    contents: bytes | None
    if isinstance(world, bytes | Living):
        name, must_be_a_save = FROM_MEMORY, True
        contents = world if isinstance(world, bytes) else world.to_bytes()
    elif isinstance(world, Mapping):
        dotted = {key: value for key, value in world.items() if "." in str(key)}
        name, contents = FROM_A_DICT, _document({key: world[key] for key in world if key not in dotted})
        changes = _changes(dotted) + changes
    elif isinstance(world, str) and not must_be_a_save and _names_a_built_in(world):
        name, contents = world, None
    elif isinstance(world, str | os.PathLike):
        name, contents = file(world, "world file or save")
    else:
        raise InputError(f"a world is a name, a path, a dict of settings, a save or a World, not {world!r}")
    return Source(
        name=name,
        contents=contents,
        must_be_a_save=must_be_a_save,
        size=None if size is None else spell(size),
        settings=changes,
        controller=None if controller is None else str(controller),
        brain=None if brain is None else file(brain, "brain file"),
    )


def schedule(given: Schedule) -> Named:
    if isinstance(given, str | os.PathLike):
        return file(given, "schedule")
    entries = [given] if isinstance(given, Mapping) else given
    if not isinstance(entries, Sequence) or not all(isinstance(entry, Mapping) for entry in entries):
        raise InputError(f"a schedule is a path, a dict or a list of dicts, not {given!r}")
    return FROM_A_DICT, b"".join(b"[[schedule]]\n" + _document(entry) for entry in entries)


def file(path: Path, kind: str) -> Named:
    return os.fsdecode(path).encode(errors="replace").decode(), _native.read(path, kind)


def spell(value: object) -> str:
    """A value as `--set` takes it."""
    return value if isinstance(value, str) else _inline(value)


def _names_a_built_in(name: str) -> bool:
    """Any bare word does, so that a misspelt one is answered with the choices."""
    return name in _native.WORLDS or not (os.path.exists(name) or any(mark in name for mark in "./\\"))


def _changes(settings: Settings) -> list[tuple[str, str]]:
    if not isinstance(settings, Mapping):
        raise InputError(f'`settings` is a dict such as {{"grass.growth": 6}}, not {settings!r}')
    return [(str(key), spell(value)) for key, value in settings.items()]


def _document(table: Mapping[str, Any]) -> bytes:
    lines = (f"{tomlkit.key(str(key)).as_string()} = {_inline(value)}\n" for key, value in table.items())
    return "".join(lines).encode()


def _inline(value: object) -> str:
    # Within an array, tables too are written on one line.
    holder = tomlkit.array()
    holder.append(_plain(value))
    return holder.as_string()[1:-1]


def _plain(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return _plain(value.tolist())
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    # A DataFrame turns whole numbers into floats, and some settings take only whole ones.
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)
    if isinstance(value, bool | int | float | str):
        return value
    raise InputError(f"a world file or a schedule cannot hold {value!r}; to switch a table off, give False")
