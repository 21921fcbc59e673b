"""Grass, reeds and flowers."""

import numpy as np

from ..geometry import (
    Array,
    Mesh,
    X,
    Z,
    ball,
    curve,
    join,
    mix,
    ramp,
    solid,
    split_quads,
    tube,
    unit,
    vec,
)
from .growth import SNOW, Specimen, leaves, outward, spiral


def tuft(grass: Specimen) -> Mesh:
    return join(_blades(grass, grass.plant.height * grass.size))


def _blades(grass: Specimen, height: float) -> list[Mesh]:
    """Ribbons that arch away from the middle, and face the camera."""
    plant, rng = grass.plant, grass.random(0)
    blades = []
    for index, way in enumerate(outward(spiral(plant.clumps, rng))):
        edge = ((index + 0.5) / plant.clumps) ** 0.5
        tall = (
            height * rng.uniform(0.65, 1.05) * (1.1 - 0.45 * edge) * (0.5 + 0.5 * min(grass.look.leaves, 1))
        )
        root = way * plant.radius * edge * 0.6
        tip = root + way * plant.radius * edge * rng.uniform(0.3, 0.9) + X * tall * 0.1 + Z * tall
        path = curve(root, root + Z * tall * (0.65 + 0.5 * plant.droop * edge), tip, 7)
        t = np.linspace(0, 1, 7)
        half = X * (plant.leaf * (1.05 - t**2))[:, None]
        colours = grass.green(t * 0.9 + rng.normal(0.1, 0.12))
        if grass.look.snow:
            colours = mix(colours, SNOW, ramp(t, 0.4, 0.05))
        quads = np.arange(6)[:, None] + np.array([0, 7, 8, 1])
        blades.append(
            solid(np.concatenate([path - half, path + half]), split_quads(quads), np.tile(colours, (2, 1)))
        )
    return blades


def _stalks(herb: Specimen, count: int) -> list[Array]:
    plant, rng = herb.plant, herb.random(1)
    stalks = []
    for index, way in enumerate(outward(spiral(count, rng))):
        out = way * plant.radius * ((index + 0.5) / count) ** 0.5
        top = out + Z * plant.height * herb.size * rng.uniform(0.65, 1)
        stalks.append(curve(out * 0.5, out * 0.55 + Z * top[2] * 0.6, top, 12))
    return stalks


def reeds(herb: Specimen) -> Mesh:
    parts = _blades(herb, herb.plant.height * herb.size * 0.85)
    if herb.accent is not None:
        for stalk in _stalks(herb, 4 + herb.variant % 3):
            head = np.linspace(stalk[8], stalk[10], 6)
            parts += [
                tube(stalk, [0.006, 0.003], herb.green(0.6), sides=5),
                tube(head, [0.004, 0.015, 0.016, 0.016, 0.015, 0.004], herb.accent),
            ]
    return join(parts)


def flowers(herb: Specimen) -> Mesh:
    parts = _blades(herb, herb.plant.height * 0.6)
    if herb.accent is not None:
        rng = herb.random(2)
        stalks = _stalks(herb, 7 + herb.variant % 3)
        for stalk in stalks[: max(1, round(len(stalks) * herb.look.leaves))]:
            facing = unit(vec(-0.1, -0.55, 1) + rng.normal(0, 0.2, 3))
            petals = unit(np.cross(facing, outward(np.linspace(0, 2 * np.pi, 6, endpoint=False))))
            size = rng.uniform(0.012, 0.016)
            parts += [
                tube(stalk, 0.0035, herb.green(0.4), sides=4),
                leaves(
                    stalk[-1] + petals * size,
                    petals * 0 + facing,
                    petals,
                    size,
                    size * 0.62,
                    np.array(herb.accent),
                ),
                ball(stalk[-1] + facing * 0.004, size * 0.55, (0.96, 0.74, 0.2), rings=5),
            ]
    return join(parts)
