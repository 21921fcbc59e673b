"""The model files in `blender/models`."""

import json
import tomllib
from pathlib import Path
from typing import Any

from . import BakeError
from .animals.animal import build_animal
from .freshness import fingerprint
from .model import Model
from .scenery.scenery import build_scenery

MODELS = Path(__file__).resolve().parents[1] / "models"


def names() -> list[str]:
    return sorted(path.stem for path in MODELS.glob("*.toml"))


def load(name: str, children: tuple[str, ...] = ()) -> dict[str, Any]:
    """A model's tables, laid over those of the model that it is `like`."""
    if name not in names():
        raise BakeError(f"there is no model named {name!r}; the models are {', '.join(names())}")
    if name in children:
        raise BakeError(f"{name}.toml is `like` itself")
    try:
        tables = tomllib.loads((MODELS / f"{name}.toml").read_text(encoding="utf-8"))
    except ValueError as error:
        raise BakeError(f"{name}.toml: {error}") from error
    return _overlay(load(tables.pop("like"), (*children, name)), tables) if "like" in tables else tables


def _overlay(base: Any, changes: Any) -> Any:
    if not (isinstance(base, dict) and isinstance(changes, dict)):
        return changes
    return base | {key: _overlay(base.get(key), value) for key, value in changes.items()}


def build(name: str) -> Model:
    tables = load(name)
    try:
        return build_scenery(tables) if "shape" in tables else build_animal(tables)
    except BakeError as error:
        raise BakeError(f"{name}.toml: {error}") from error


def model_fingerprint(name: str) -> str:
    tables = load(name)
    data = json.dumps(tables, sort_keys=True, default=str).encode()
    return fingerprint(data, "scenery/*.py" if "shape" in tables else "animals/*.py")
