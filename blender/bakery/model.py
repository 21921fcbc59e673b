"""What the turntable is given, whoever made it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from .geometry import Mesh

# Either arrays, or Blender meshes that bring their own materials.
Figure = Mesh | list[Any]
# Figures are built on demand, since a preview needs few of them.
Builder = Callable[[], Figure]


@dataclass(frozen=True)
class Clip:
    figures: Sequence[Builder]
    order: Sequence[int]  # the figure that each frame shows
    loop: bool = True
    stride: float | None = None
    seconds: float = 1.0


@dataclass(frozen=True)
class Model:
    """An animal is turned to every direction. Scenery is not: a clip's figures are its variants."""

    clips: dict[str, Clip]
    length: float
    height: float
    turns: bool
    shadow: float = 1.0
    detail: float = 1.0  # multiplies the pixels to a tile
