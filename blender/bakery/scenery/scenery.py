"""Turns a scenery model's file into a clip for each season."""

from functools import partial
from typing import Any

from .. import BakeError, schema
from ..model import Clip, Model
from . import ground_cover, stones, trees
from .growth import Plant, Specimen

_SEASONS = ("spring", "summer", "autumn", "winter", "browsed")
_SHAPES = {
    "broadleaf": trees.broadleaf,
    "conifer": trees.conifer,
    "snag": trees.snag,
    "tuft": ground_cover.tuft,
    "reeds": ground_cover.reeds,
    "flowers": ground_cover.flowers,
    "rocks": stones.rocks,
    "crag": stones.crag,
}


def build_scenery(tables: dict[str, Any]) -> Model:
    plant = schema.read(Plant, tables)
    if plant.shape not in _SHAPES:
        raise BakeError(f"shape must be one of {', '.join(_SHAPES)}, not {plant.shape!r}")
    if "summer" not in plant.seasons or not set(plant.seasons) <= set(_SEASONS):
        raise BakeError("seasons must have summer, and may have spring, autumn, winter and browsed")
    grow = _SHAPES[plant.shape]
    clips = {
        season: Clip(
            [partial(grow, Specimen(plant, look, variant)) for variant in range(plant.variants)], [0]
        )
        for season, look in plant.seasons.items()
    }
    return Model(clips, 2 * plant.radius, plant.height, turns=False, shadow=plant.shadow)
