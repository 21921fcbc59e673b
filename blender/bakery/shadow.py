"""Soft ground shadows, projected rather than traced: they cost little and have no noise to compress."""

import numpy as np

from .geometry import Array, norm
from .projection import PIXELS_PER_TILE, TO_SUN, to_screen

COLOUR = np.array([0.07, 0.09, 0.11])

_GRAINS_PER_PIXEL = 0.7
# Shorter than the sun would cast, so that a shadow stays under its owner at any hour.
_SLANT = 0.22


def surface_grains(points: Array, triangles: Array) -> Array:
    """Points spread evenly over a surface."""
    a, b, c = points[triangles.T]
    area = np.cumsum(norm(np.cross(b - a, c - a))) / 2 * PIXELS_PER_TILE**2
    count = int(np.clip(area[-1] * _GRAINS_PER_PIXEL, 1, 400_000))
    chosen = np.searchsorted(area, (np.arange(count) + 0.5) / count * area[-1])
    u, v, w = np.random.default_rng(0).dirichlet((1, 1, 1), count).T[..., None]
    return a[chosen] * u + b[chosen] * v + c[chosen] * w


def footprint(grains: Array) -> Array:
    """Where on screen each grain's shadow falls."""
    ground = grains - grains[:, 2:] * TO_SUN / TO_SUN[2] * _SLANT
    ground[:, 2] = 0
    return to_screen(ground)


def softness(heights: Array) -> float:
    """The blur in pixels: tall things cast softer shadows."""
    return max(2.2, 3.4 * float(heights.mean()))


def opacity(spots: Array, heights: Array, width: int, height: int) -> Array:
    """The shadow of grains that fall on `spots`: wide and faint, but dark where they touch the ground."""
    cells = spots[:, 1].astype(int) * width + spots[:, 0].astype(int)

    def cover(weights: Array, blur: float) -> Array:
        density = np.bincount(cells, weights, width * height).reshape(height, width)
        return _blur(1 - np.exp(-1.2 * _blur(density, 0.8, 0.6)), blur, blur * 0.6)

    cast = cover(np.ones(len(spots)), softness(heights))
    contact = cover(np.exp(-np.maximum(heights, 0) / 0.03), 1.4)
    return 0.33 * cast + 0.2 * contact


def _blur(image: Array, across: float, down: float) -> Array:
    def kernel(size: int, sigma: float) -> Array:
        gaps = np.subtract.outer(np.arange(size), np.arange(size))
        weights = np.exp(-0.5 * np.minimum((gaps / sigma) ** 2, 50)) / (sigma * np.sqrt(2 * np.pi))
        return weights.astype(np.float32)

    return kernel(image.shape[0], down) @ image.astype(np.float32) @ kernel(image.shape[1], across)
