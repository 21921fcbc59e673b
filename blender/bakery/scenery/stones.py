"""Loose rocks, and the crags that ridges are made of."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from ..geometry import Array, Mesh, X, Z, ball, join, noise, ramp, transform, turn, unit, vec
from .growth import Specimen, outward, spiral


def rocks(stone: Specimen) -> Mesh:
    """A boulder and a few pebbles: balls with slices cut off, and moss on top."""
    plant, rng = stone.plant, stone.random(0)
    parts = []
    for index, way in enumerate(
        outward(rng.uniform(-2.6, -0.5) + np.arange(2 + stone.variant % 3) * 0.9 - 0.9)
    ):
        mesh = ball(vec(0, 0, 0), 1, 0, rings=41)
        points = mesh.points
        for cut in unit(rng.normal(size=(26, 3))):
            points = points - np.maximum(points @ cut - rng.uniform(0.5, 0.85), 0)[:, None] * cut
        size = stone.size * (rng.uniform(0.28, 0.5) if index else 1)
        points = (points + Z * 0.3) * vec(plant.radius * 1.15, plant.radius, plant.height / 1.1) * size
        points = np.maximum(points + way * plant.radius * stone.size * (1.15 if index else 0), (-9, -9, 0))
        brightness = 0.3 + 0.6 * points[:, 2] / (plant.height * size) + noise(points, (14, 14, 50)) * 0.16
        parts.append(replace(mesh, points=points, colours=stone.green(brightness)))
    mesh = join(parts)
    if stone.accent is not None:
        damp = (
            noise(mesh.points, 13, stone.variant) + noise(mesh.points, 70) * 0.3 + mesh.normals()[:, 2] * 0.5
        )
        mesh = mesh.painted(stone.accent, ramp(damp, 0.75, 1.0) * 0.8)
    return stone.dusted(mesh, slope=0.68)


def crag(stone: Specimen) -> Mesh:
    """A tall block among lower ones. Its foot is round, so that a row has no gap whichever way it runs."""
    plant, rng = stone.plant, stone.random(0)
    height = plant.height * (1.0, 0.7, 0.88, 0.62, 0.95, 0.78)[stone.variant % 6]
    summit = outward(rng.uniform(0, 7)) * plant.radius * 0.12
    blocks = [_block(stone, rng, summit, plant.radius * 0.8, height)]
    for way in outward(spiral(plant.clumps, rng)):
        width = plant.radius * rng.uniform(0.38, 0.55)
        blocks.append(
            _block(stone, rng, way * (plant.radius - width * 0.8), width, height * rng.uniform(0.3, 0.68))
        )
    for way in outward(spiral(plant.clumps, rng)):
        width = plant.radius * rng.uniform(0.1, 0.2)
        blocks.append(_block(stone, rng, way * plant.radius * 0.98, width, width * 1.1))
    mesh = join(blocks)
    if stone.accent is not None:
        damp = noise(mesh.points, 7, stone.variant) * 0.8 + noise(mesh.points, 45) * 0.25
        mesh = mesh.painted(stone.accent, ramp(damp + mesh.normals()[:, 2] * 0.75, 0.75, 1.05) * 0.75)
    return stone.dusted(mesh, slope=0.55)


def _block(stone: Specimen, rng: Generator, foot: Array, width: float, height: float) -> Mesh:
    """A ball cut down to flat faces. All blocks lean alike, as beds of one rock do."""
    mesh = ball(vec(0, 0, 0), 1, 0, rings=81)
    walls = outward(spiral(9, rng)) + Z * rng.uniform(-0.05, 0.35, (9, 1))
    shoulders = outward(spiral(6, rng)) + Z * rng.uniform(0.7, 1.3, (6, 1))
    faces = unit(np.concatenate([walls, shoulders, [Z + rng.normal(0, 0.15, 3)]]))
    depths = np.concatenate([rng.uniform(0.75, 1, 9), rng.uniform(0.9, 1.12, 6), [1]])
    # A high norm finds the nearest face, and leaves the edges a little worn.
    nearness = np.maximum(mesh.points @ faces.T / depths, 0)
    points = mesh.points / ((nearness**60).sum(axis=1, keepdims=True) + 0.6**60) ** (1 / 60)
    points = (points + Z * 0.25) * vec(width, width, height / 1.25)
    points = transform(turn(unit(X + rng.normal(0, 0.4, 3)), 6), points) + foot
    beds = noise(points, (2.5, 2.5, 26), seed=5)
    points[:, :2] += (points - foot)[:, :2] * (0.025 * beds + 0.012 * noise(points, 24))[:, None]
    above_ground = mesh.triangles[points[mesh.triangles, 2].max(axis=1) > 0]
    points[:, 2] = np.maximum(points[:, 2], 0)
    facet = rng.normal(0, 0.12, len(faces))[nearness.argmax(axis=1)]
    brightness = 0.15 + 0.65 * points[:, 2] / height + 0.1 * beds + facet + noise(points, 70) * 0.07
    cracks = ramp(np.abs(noise(points, (3, 3, 9), seed=6)), 0.07, 0.01) * ramp(
        noise(points, 6, seed=7), -0.3, 0.3
    )
    return Mesh(points, above_ground, stone.green(brightness) * (1 - 0.3 * cracks)[:, None])
