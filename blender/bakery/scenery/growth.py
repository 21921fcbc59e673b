"""What a scenery model's file says, and the pieces that plants are made of."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from ..geometry import Array, Mesh, mix, noise, ramp, solid, split_quads, unit
from ..schema import Amount, Colour, Length

SNOW = (0.92, 0.95, 0.99)


@dataclass(frozen=True)
class Look:
    """A plant in one season."""

    shade: Colour
    light: Colour
    accents: list[Colour] | None = None  # blossom, berries or seed heads; variants take them in turn
    leaves: Amount = 1.0
    snow: bool = False


@dataclass(frozen=True)
class Plant:
    shape: str
    variants: Annotated[int, 1, 16]
    height: Length
    radius: Length
    seasons: dict[str, Look]
    leaf: Length = 0.03
    bark: Colour = (0.4, 0.3, 0.2)
    bark_marks: Amount = 0.0
    trunk: Length = 0.05
    clearance: Annotated[float, 0.0, 0.8] = 0.35  # the share of the height that is below the crown
    clumps: Annotated[int, 1, 200] = 20
    droop: Amount = 0.0
    speckle: Annotated[float, 0.0, 1.0] = 0.0  # accents dot single leaves at 1, and wash over them at 0
    shadow: Annotated[float, 0.0, 1.5] = 1.0


@dataclass(frozen=True)
class Specimen:
    """One variant in one season."""

    plant: Plant
    look: Look
    variant: int

    def random(self, part: int) -> Generator:
        """The same numbers in every season, so that one season can fade into the next."""
        return np.random.default_rng([self.variant, part])

    @property
    def size(self) -> float:
        return (1.0, 0.86, 0.94, 0.78)[self.variant % 4]

    @property
    def accent(self) -> Colour | None:
        return self.look.accents[self.variant % len(self.look.accents)] if self.look.accents else None

    def green(self, brightness: ArrayLike) -> Array:
        return mix(self.look.shade, self.look.light, np.clip(brightness, 0, 1))

    def dusted(self, mesh: Mesh, slope: float = 0.45) -> Mesh:
        """In snow, whitens what faces the sky."""
        if not self.look.snow:
            return mesh
        upward = mesh.normals()[:, 2] + noise(mesh.points, 16) * 0.15
        return mesh.painted(SNOW, ramp(upward, slope, slope + 0.2))


def outward(angle: ArrayLike) -> Array:
    return np.stack([np.cos(angle), np.sin(angle), np.zeros_like(angle)], axis=-1)


def spiral(count: int, rng: Generator) -> Array:
    """Angles that leave no side bare."""
    return np.arange(count) * 2.39996 + rng.uniform(0, 7) + rng.normal(0, 0.2, count)


def leaves(
    centres: Array, facing: Array, pointing: Array, length: float, width: float, colours: Array
) -> Mesh:
    """A flat, six-cornered leaf at each centre."""
    across = unit(np.cross(facing, pointing))
    along = unit(np.cross(across, facing))
    outline = np.array([(-1, 0), (-0.45, -1), (0.35, -0.9), (1, 0), (0.35, 0.9), (-0.45, 1)]) * (
        length,
        width,
    )
    points = centres[:, None] + along[:, None] * outline[:, :1] + across[:, None] * outline[:, 1:]
    quads = np.arange(len(centres))[:, None, None] * 6 + np.array([[0, 1, 2, 3], [0, 3, 4, 5]])
    paint = np.repeat(np.broadcast_to(colours, centres.shape), 6, axis=0)
    return solid(points.reshape(-1, 3), split_quads(quads.reshape(-1, 4)), paint)
