"""Broadleaved trees and bushes, conifers, and dead trees."""

import numpy as np
from numpy.random import Generator

from ..geometry import Array, Mesh, Z, ball, curve, join, mix, noise, norm, ramp, tube, unit, vec
from .growth import SNOW, Specimen, leaves, outward, spiral

_YOUNG_WOOD = (0.44, 0.33, 0.29)


def broadleaf(tree: Specimen) -> Mesh:
    """Clumps of leaves spread over an egg, each on a branch from the trunk."""
    plant, rng = tree.plant, tree.random(0)
    height, radius = plant.height * tree.size, plant.radius * tree.size * rng.uniform(0.94, 1.1)
    floor = height * plant.clearance
    lean = rng.normal(0, 0.035 * height, 3) * (1, 1, 0)
    reach = radius * 1.5 / plant.clumps**0.5
    stem = curve(vec(0, 0, 0), Z * height * 0.4 - lean, Z * (height - reach) + lean, 40)

    rise = 1 - (np.arange(plant.clumps) + 0.3) / plant.clumps * 1.6
    spread = np.sqrt(1 - rise**2) * (radius - reach * 0.7) * rng.uniform(0.72, 1.25, plant.clumps)
    levels = np.interp(rise, [-0.6, 1], [floor + reach * 0.6, height - reach * 0.8])
    centres = outward(spiral(plant.clumps, rng)) * spread[:, None] + Z * levels[:, None] + lean * 0.6
    centres[1:, 2] += rng.normal(0, reach * 0.15, plant.clumps - 1)
    reaches = reach * rng.uniform(0.8, 1.3, plant.clumps)

    wood = [_trunk(tree, stem)]
    for centre, out, clump_reach in zip(centres, spread, reaches, strict=True):
        fork = stem[
            np.abs(
                stem[:, 2] - max(floor * rng.uniform(0.7, 1), centre[2] - out * 0.95 - reach * 0.3)
            ).argmin()
        ]
        pull = mix(fork, centre, 0.6) - Z * out * (0.22 - 0.5 * plant.droop) + rng.normal(0, 0.04 * radius, 3)
        branch = curve(fork, pull, centre, 9)
        branch[2:] += rng.normal(0, 0.02 * out, (7, 3))
        girth = plant.trunk * 0.55 * (1.1 - fork[2] / height)
        limb = tube(branch, [girth, girth * 0.6, 0.007], plant.bark)
        # Pale bark darkens toward the tips, which keeps a bare birch visible on snow.
        tipward = ramp(norm(limb.points - fork) / norm(centre - fork), 0.15, 0.8)
        wood.append(limb.painted(_YOUNG_WOOD, tipward * min(plant.bark_marks, 1)))
        if not tree.look.leaves:
            twig_rng = tree.random(1000 + len(wood))
            wood.append(
                join(_twigs(tree, twig_rng, branch, clump_reach * 1.05, 0.006 + 0.04 * plant.trunk, 2))
            )
    parts = [tree.dusted(join(wood), slope=0.62)]
    if tree.look.leaves:
        heart = vec(0, 0, (floor + height) / 2) + lean * 0.6
        parts += [_clump(tree, i, centres[i], reaches[i], heart) for i in range(plant.clumps)]
    return join(parts)


def _twigs(
    tree: Specimen, rng: Generator, branch: Array, length: float, girth: float, forks: int
) -> list[Mesh]:
    twigs = []
    for root in branch[[len(branch) // 2, -3, -2, -1][-2 - forks :]]:
        way = unit(unit(branch[-1] - branch[0]) + Z * 0.15 + rng.normal(0, 0.55, 3)) * length
        path = curve(root, root + way * 0.6, root + way + Z * length * (0.2 - 0.6 * tree.plant.droop), 5)
        twigs.append(tube(path, [girth, girth * 0.45], tree.look.shade, sides=5))
        if forks > 1:
            twigs += _twigs(tree, rng, path, length * 0.5, girth * 0.45, forks - 1)
    return twigs


def _trunk(tree: Specimen, stem: Array, taper: float = 0.92) -> Mesh:
    plant = tree.plant
    t = np.linspace(0, 1, len(stem))
    radii = plant.trunk * tree.size * (1 - taper * t + 0.45 * np.exp(-t * 22))
    pieces = [tube(stem, radii, plant.bark, sides=14)]
    for way in outward(spiral(5, tree.random(1))) * radii[0]:
        root = curve(Z * radii[0] * 2, way * 0.6 + Z * radii[0] * 0.3, way * 1.7, 6)
        pieces.append(tube(root, radii[0] * np.array([0.5, 0.42, 0.12]), plant.bark))
    mesh = join(pieces)
    mesh = mesh.painted(np.multiply(plant.bark, 0.68), ramp(noise(mesh.points, (90, 90, 9)), -0.2, 0.9) * 0.7)
    marks = np.maximum(
        ramp(noise(mesh.points, (30, 30, 75), seed=1), 0.3, 0.6), ramp(mesh.points[:, 2], 0.14, 0) * 0.6
    )
    return mesh.painted((0.2, 0.18, 0.17), marks * min(plant.bark_marks, 1))


def _clump(tree: Specimen, index: int, centre: Array, reach: float, heart: Array) -> Mesh:
    """Leaves lie along the clump's surface, so that it shades as one soft mass."""
    plant, rng = tree.plant, tree.random(10 + index)
    shape = vec(1, 1, 0.68 + 0.6 * plant.droop) * reach
    count = int(7.5 * (reach / plant.leaf) ** 2 * (1 + plant.droop * 0.4))
    ways = unit(rng.normal(size=(count, 3)) + Z * 0.35)
    depth = rng.uniform(0.78, 1.04, count) + rng.exponential(0.04, count) + noise(ways + centre, 4.5) * 0.13
    centres = centre + ways * shape * depth[:, None]
    facing = unit(ways + unit(centres - heart) * 0.55 + Z * 0.3 + rng.normal(0, 0.22, (count, 3)))
    pointing = rng.normal(size=(count, 3)) - Z * (0.8 + 2 * plant.droop)
    crown_height = (centres[:, 2] - heart[2]) / (plant.height - heart[2])
    brightness = (
        0.3 + 0.55 * ways[:, 2] + 0.25 * crown_height + rng.normal(0, 0.08) + rng.normal(0, 0.06, count)
    )
    colours = tree.green(brightness)
    chance, dice = rng.random(count), rng.random(count)
    if tree.accent is not None:
        patches = ramp(
            noise(centres, (4.5 + 9 * plant.speckle) / plant.radius**0.8, seed=tree.variant), -0.1, 0.9
        )
        colours = mix(
            colours,
            tree.accent,
            np.where(dice < patches * plant.speckle, 1, patches * 0.7 * (1 - plant.speckle)),
        )
    kept = chance < tree.look.leaves
    foliage = leaves(
        centres[kept], facing[kept], pointing[kept], plant.leaf, plant.leaf * 0.62, colours[kept]
    )
    return join([foliage, ball(centre, shape * 0.7 * min(tree.look.leaves, 1), tree.look.shade)])


def snag(tree: Specimen) -> Mesh:
    """A bleached trunk with a splintered top, a few crooked limbs, and shelves of fungus."""
    plant, rng = tree.plant, tree.random(0)
    height, girth = plant.height * tree.size, plant.trunk * tree.size
    lean = rng.normal(0, 0.05 * height, 3) * (1, 1, 0)
    # The tree as it stood, of which the top has broken off.
    stem = curve(vec(0, 0, 0), Z * height * 0.6 - lean, Z * height * 1.5 + lean * 2, 90)
    standing = stem[stem[:, 2] < height * 0.9]
    wood = [_trunk(tree, standing, taper=0.5), ball(standing[-1], girth * 0.48, plant.bark)]
    for way in outward(spiral(6, rng)) * girth * 0.28:
        splinter = np.linspace(
            standing[-3] + way, standing[-1] + way * 1.3 + Z * height * rng.uniform(0.03, 0.12), 4
        )
        wood.append(tube(splinter, girth * np.array([0.26, 0.24, 0.02]), plant.bark))
    for way, level in zip(
        outward(spiral(plant.clumps, rng)), np.linspace(plant.clearance, 0.88, plant.clumps), strict=True
    ):
        fork = standing[int(level * len(standing))]
        whole = rng.random() < 0.7
        reach = plant.radius * tree.size * (1.25 - 0.6 * level) * (1 if whole else 0.35)
        limb = curve(
            fork, fork + (way * 0.8 + Z * 0.15) * reach, fork + (way + Z * rng.uniform(0.5, 1)) * reach, 7
        )
        limb[2:] += rng.normal(0, 0.04 * reach, (5, 3))
        wood.append(tube(limb, girth * np.array([0.45, 0.3, 0.1 if whole else 0.2]), plant.bark))
        if whole:
            for root in limb[[3, 5]]:
                tip = root + unit(way * 0.4 + Z * 0.5 + rng.normal(0, 0.6, 3)) * reach * 0.45
                wood.append(tube(np.linspace(root, tip, 3), girth * np.array([0.18, 0.06]), plant.bark))
    mesh = join(wood)
    bark_left = noise(mesh.points, (22, 22, 6), tree.variant) + 0.7 - 2 * mesh.points[:, 2] / height
    mesh = mesh.painted(tree.look.shade, ramp(bark_left, 0, 0.15) * 0.9)
    mesh = mesh.painted(tree.look.light, ramp(mesh.points[:, 2] + noise(mesh.points, 30) * 0.1, 0.22, 0.05))
    shelves = []
    if tree.accent is not None:
        for index, way in enumerate(outward(rng.uniform(-2.8, -0.4) + rng.normal(0, 0.45, 3))):
            centre = standing[len(standing) // 5 + 3 * index] + way * girth * 0.85
            shelves.append(ball(centre, vec(1, 1, 0.3) * girth * (0.72 - 0.12 * index), tree.accent))
    return tree.dusted(join([mesh, *shelves]), slope=0.55)


def conifer(tree: Specimen) -> Mesh:
    """Tiers of sagging boughs, each feathered with sprays of needles."""
    plant, rng = tree.plant, tree.random(0)
    height, radius = plant.height * tree.size, plant.radius * tree.size
    parts = [_trunk(tree, np.linspace(vec(0, 0, 0), Z * height * 0.97, 40))]
    for t in np.linspace(0, 1, plant.clumps):
        span = radius * (1 - 0.82 * t)
        level = height * (plant.clearance + (1 - plant.clearance) * t**0.8) + span * 0.45 * (1 - t)
        parts.append(
            tube(
                np.array([Z * (level - span * 0.62), Z * level]),
                [span * 0.6 * min(tree.look.leaves, 1), 0.01],
                tree.look.shade,
                12,
            )
        )
        count = round(10 - 4 * t)
        for way in outward(np.linspace(0, 2 * np.pi, count, endpoint=False) + rng.uniform(0, 7)):
            length = span * rng.uniform(0.85, 1.1)
            sag = length * (0.62 + 0.9 * t**3) * rng.uniform(0.9, 1.15)
            path = curve(
                Z * level, way * length * 0.45 + Z * (level - sag * 0.8), way * length + Z * (level - sag), 24
            )
            sprays = int(45 + 200 * length**2 / (plant.leaf / 0.06) ** 2 * 2)
            along = rng.random(sprays) ** 0.7
            aside = rng.uniform(-1, 1, sprays)
            sideways = np.cross(Z, way) * aside[:, None]
            breadth = (np.sin(np.pi * along**1.3) * 0.27 + 0.02)[:, None] * length
            centres = path[(along * 23).astype(int)] + (sideways - Z * 0.5 * aside[:, None] ** 2) * breadth
            facing = unit(Z + way * 0.6 + sideways * 0.6 + rng.normal(0, 0.13, (sprays, 3)))
            colours = tree.green(along**2 * 0.75 + t * 0.22 + rng.normal(0, 0.06, sprays))
            if tree.look.snow:
                drift = ramp(np.abs(aside) + noise(centres, 9) * 0.3, 0.8, 0.6) * ramp(along, 0.97, 0.88)
                colours = mix(colours, SNOW, drift)
            spray = plant.leaf * (1 - 0.3 * t)
            pointing, kept = way + sideways * 0.9 - Z * 0.3, slice(round(sprays * tree.look.leaves))
            parts.append(
                leaves(centres[kept], facing[kept], pointing[kept], spray, spray * 0.27, colours[kept])
            )
    return join(parts)
