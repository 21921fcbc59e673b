"""Melts tapered lumps into one smooth skin."""

from dataclasses import dataclass, field

import numpy as np

from ..geometry import Array, Y, norm, split_quads


@dataclass(frozen=True)
class Lump:
    """Two spheres and the cone between them, flattened along `thin_axis`."""

    part: str
    bone: str
    start: Array
    end: Array
    start_radius: float
    end_radius: float
    thinness: float = 1.0
    melt: float = 0.02  # the width of the fillet where it meets earlier lumps
    thin_axis: Array = field(default_factory=lambda: Y)

    def distance(self, points: Array) -> Array:
        def widened(offset: Array) -> Array:
            return offset + (offset @ self.thin_axis)[..., None] * self.thin_axis * (1 / self.thinness - 1)

        offset, axis = widened(points - self.start), widened(self.end - self.start)
        t = np.clip(offset @ axis / max(float(axis @ axis), 1e-12), 0, 1)
        radius = self.start_radius + (self.end_radius - self.start_radius) * t
        return norm(offset - t[..., None] * axis) - radius


def skin(lumps: list[Lump], cell: float) -> tuple[Array, Array]:
    """The points and triangles of the surface."""
    boxes = []
    for lump in lumps:
        reach = max(lump.start_radius, lump.end_radius) * max(lump.thinness, 1) + lump.melt + 3 * cell
        low, high = np.minimum(lump.start, lump.end) - reach, np.maximum(lump.start, lump.end) + reach
        boxes.append((np.floor(low / cell).astype(int), np.ceil(high / cell).astype(int)))
    origin = np.min([low for low, _ in boxes], axis=0)
    depth = np.ones(np.max([high for _, high in boxes], axis=0) - origin)
    for lump, (low, high) in zip(lumps, boxes, strict=True):
        window = tuple(slice(a, b) for a, b in zip(low - origin, high - origin, strict=True))
        old, new = depth[window], lump.distance((np.moveaxis(np.indices(high - low), 0, -1) + low) * cell)
        overlap = np.maximum(lump.melt - np.abs(old - new), 0)
        depth[window] = np.minimum(old, new) - overlap**2 / (4 * lump.melt)
    points, quads = _surface_net(depth)
    return (points + origin) * cell, split_quads(quads)


def _surface_net(depth: Array) -> tuple[Array, Array]:
    """A quad across each grid edge that the surface cuts, and a point in each cell round such an edge."""
    cells, cuts = [], []
    for axis in range(3):
        along, u, v = np.roll(np.eye(3, dtype=int), -axis, axis=0)
        edges = np.argwhere(np.diff(depth < 0, axis=axis))
        here, there = depth[tuple(edges.T)], depth[tuple((edges + along).T)]
        around = edges[:, None] - np.array([u + v, v, 0 * u, u])
        around = np.where((here < 0)[:, None, None], around, around[:, ::-1])
        cells.append(np.ravel_multi_index(tuple(around.reshape(-1, 3).T), depth.shape))
        cuts.append(np.repeat(edges + (here / (here - there))[:, None] * along, 4, axis=0))
    _, corners, counts = np.unique(np.concatenate(cells), return_inverse=True, return_counts=True)
    sums = np.stack([np.bincount(corners, column) for column in np.concatenate(cuts).T], axis=1)
    return sums / counts[:, None], corners.reshape(-1, 4)
