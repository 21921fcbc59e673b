"""Coloured triangle meshes as arrays. Lengths are in tiles; x is forward, y left and z up."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]

X, Y, Z = np.eye(3)


@dataclass(frozen=True)
class Mesh:
    points: Array
    triangles: Array
    colours: Array  # sRGB from 0 to 1, a row per point

    def moved(self, matrix: Array) -> "Mesh":
        return replace(self, points=transform(matrix, self.points))

    def painted(self, colour: ArrayLike, amount: ArrayLike) -> "Mesh":
        return replace(self, colours=mix(self.colours, colour, amount))

    def normals(self) -> Array:
        a, b, c = self.points[self.triangles.T]
        sums = np.zeros_like(self.points)
        np.add.at(sums, self.triangles, np.cross(b - a, c - a)[:, None])
        return unit(sums)


def solid(points: Array, triangles: ArrayLike, colour: ArrayLike) -> Mesh:
    return Mesh(points, np.asarray(triangles), np.zeros_like(points) + np.asarray(colour))


def join(meshes: Iterable[Mesh]) -> Mesh:
    parts = list(meshes)
    starts = np.cumsum([0] + [len(part.points) for part in parts[:-1]])
    return Mesh(
        np.concatenate([part.points for part in parts]),
        np.concatenate([part.triangles + start for part, start in zip(parts, starts, strict=True)]),
        np.concatenate([part.colours for part in parts]),
    )


def vec(x: float, y: float, z: float) -> Array:
    return np.array([x, y, z], dtype=float)


def norm(vectors: Array) -> Array:
    return np.sqrt((vectors * vectors).sum(axis=-1))


def unit(vectors: Array) -> Array:
    return vectors / np.maximum(norm(vectors), 1e-12)[..., None]


def rising(degrees: float) -> Array:
    """The unit vector that points forward, raised by an angle."""
    return vec(np.cos(np.radians(degrees)), 0, np.sin(np.radians(degrees)))


def ramp(values: ArrayLike, start: float, end: float) -> Array:
    """Eases from 0 at `start` to 1 at `end`, which may be the smaller."""
    t = np.clip((np.asarray(values) - start) / (end - start), 0, 1)
    return t * t * (3 - 2 * t)


def mix(a: ArrayLike, b: ArrayLike, amount: ArrayLike) -> Array:
    return np.asarray(a) + (np.asarray(b) - np.asarray(a)) * np.asarray(amount)[..., None]


def noise(points: Array, frequency: ArrayLike, seed: int = 0) -> Array:
    """Smooth blotches, mostly between -1 and 1."""
    rng = np.random.default_rng(seed)
    waves = unit(rng.normal(size=(12, 3))) * rng.uniform(0.6, 1.5, (12, 1)) * np.asarray(frequency)
    return np.sin(points @ waves.T + rng.uniform(0, 7, 12)).sum(axis=1) / 4


def shift(offset: Array) -> Array:
    matrix = np.eye(4)
    matrix[:3, 3] = offset
    return matrix


def turn(axis: Array, degrees: float, about: Array | None = None) -> Array:
    cross = np.cross(np.eye(3), axis)
    matrix = np.eye(4)
    matrix[:3, :3] += np.sin(np.radians(degrees)) * cross + (1 - np.cos(np.radians(degrees))) * cross @ cross
    return matrix if about is None else shift(about) @ matrix @ shift(-about)


def transform(matrix: Array, points: Array) -> Array:
    return points @ matrix[:3, :3].T + matrix[:3, 3]


def curve(start: Array, pull: Array, end: Array, count: int = 8) -> Array:
    """Points along a quadratic Bézier curve."""
    t = np.linspace(0, 1, count)
    return mix(mix(start, pull, t), mix(pull, end, t), t)


def tube(path: Array, radii: ArrayLike, colour: ArrayLike, sides: int = 7) -> Mesh:
    """A skin round a path. `radii` are spread evenly along it."""
    stops = np.atleast_1d(np.asarray(radii))
    radius = np.interp(np.linspace(0, 1, len(path)), np.linspace(0, 1, len(stops)), stops)
    along = unit(np.gradient(path, axis=0))
    across = unit(np.cross(along, np.eye(3)[np.abs(along).max(axis=0).argmin()]))
    angle = np.linspace(0, 2 * np.pi, sides, endpoint=False)[None, :, None]
    ring = across[:, None] * np.cos(angle) + np.cross(along, across)[:, None] * np.sin(angle)
    points = (path[:, None] + ring * radius[:, None, None]).reshape(-1, 3)
    here = np.arange(len(points) - sides).reshape(-1, sides)
    beside = np.roll(here, -1, axis=1)
    quads = np.stack([here, beside, beside + sides, here + sides], axis=-1).reshape(-1, 4)
    return solid(points, split_quads(quads), colour)


def ball(centre: Array, radii: ArrayLike, colour: ArrayLike, rings: int = 7) -> Mesh:
    latitude = np.linspace(-np.pi / 2, np.pi / 2, rings)
    sphere = tube(np.sin(latitude)[:, None] * Z, np.cos(latitude), colour, sides=rings + 2)
    return replace(sphere, points=sphere.points * np.asarray(radii) + centre)


def split_quads(quads: Array) -> Array:
    return np.concatenate([quads[:, [0, 1, 2]], quads[:, [0, 2, 3]]])
