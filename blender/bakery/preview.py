"""A quick contact sheet over grass, for judging models without baking them."""

from pathlib import Path

import numpy as np

from . import studio
from .model import Model
from .projection import yaw
from .turntable import Sprite, shoot

_GRASS = (0.45, 0.58, 0.28, 1.0)
_WIDTH = 1000


def sample(model: Model) -> list[Sprite]:
    """An animal's first clip from five sides and a pose of each other clip, or all of a plant."""
    first, *others = model.clips.values()
    if not model.turns:
        figures = [build() for clip in model.clips.values() for build in clip.figures]
        return [sides[0] for sides in shoot(model, figures, [0.0])]
    sprites = shoot(model, [first.figures[0]()], [yaw(direction) for direction in (0, 1, 3, 7, 14)])[0]
    if others:
        figures = [clip.figures[len(clip.figures) // 2]() for clip in others]
        sprites += [sides[0] for sides in shoot(model, figures, [-20.0])]
    return sprites


def write(sprites: list[Sprite], path: Path) -> None:
    width = max(_WIDTH, *(sprite.pixels.shape[1] for sprite in sprites))
    places, x, top, bottom = [], 0, 0, 0
    for sprite in sprites:
        if x + sprite.pixels.shape[1] > width:
            x, top = 0, bottom
        places.append((x, top))
        x += sprite.pixels.shape[1] + 6
        bottom = max(bottom, top + sprite.pixels.shape[0] + 6)
    sheet = np.full((bottom, width, 4), _GRASS)
    for sprite, (x, y) in zip(sprites, places, strict=True):
        pixels = sprite.pixels / 255
        under = sheet[y : y + pixels.shape[0], x : x + pixels.shape[1], :3]
        under += (pixels[..., :3] - under) * pixels[..., 3:]
    studio.write_image(path, sheet, "PNG", 90)
