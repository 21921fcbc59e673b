"""The game's projection. The camera looks along +y, so +x is right on screen."""

import math

import numpy as np

from .geometry import Array, unit, vec

ELEVATION = math.radians(30)
DIRECTIONS = 16
PIXELS_PER_TILE = 120.0

RIGHT = vec(1, 0, 0)
DOWN = vec(0, -math.sin(ELEVATION), -math.cos(ELEVATION))
AWAY = vec(0, math.cos(ELEVATION), -math.sin(ELEVATION))
TO_SUN = unit(vec(-0.55, -0.42, 0.8))


def to_screen(points: Array) -> Array:
    """Pixels right of and below the pivot."""
    return points @ np.stack([RIGHT, DOWN], axis=1) * PIXELS_PER_TILE


def yaw(direction: int) -> float:
    """Degrees to turn a model that faces +x so that it faces a direction on screen.

    The ground is foreshortened, so even steps on screen are uneven steps of the turntable.
    """
    clockwise = 2 * math.pi * direction / DIRECTIONS
    return math.degrees(math.atan2(-math.sin(clockwise), math.sin(ELEVATION) * math.cos(clockwise)))
