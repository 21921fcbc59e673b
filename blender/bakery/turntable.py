"""Photographs figures from several sides. One render holds many shots, since starting a render is slow."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import bpy
import numpy as np

from . import BakeError, shadow, studio
from .geometry import Array, Mesh, Z, norm, shift, transform, turn
from .model import Figure, Model
from .packing import pack
from .projection import AWAY, DOWN, PIXELS_PER_TILE, RIGHT, to_screen

# Alpha is stored without loss, and fewer levels make it much smaller.
_SHADOW_LEVELS = 28
_EDGE_LEVELS = 7


@dataclass(frozen=True)
class Sprite:
    pixels: Array  # bytes: sRGB and straight alpha
    pivot: tuple[int, int]


@dataclass(frozen=True)
class _Shot:
    meshes: list[Any]
    matrix: Array
    pivot: Array
    body: tuple[slice, slice]  # the part of the frame that needs rendering
    shadow: Array


def shoot(model: Model, figures: Sequence[Figure], yaws: Sequence[float]) -> list[list[Sprite]]:
    """A trimmed sprite for each figure and yaw."""
    shots, made, radius = [], [], 0.0
    for figure in figures:
        if isinstance(figure, Mesh):
            enlarged = replace(figure, points=figure.points * model.detail)
            meshes = [studio.blender_mesh(enlarged, not model.turns)]
        else:
            meshes = figure
        made += meshes
        points, grains = _surface(meshes)
        radius = max(radius, float(norm(points).max()))
        shots += [_frame(meshes, points, grains, yaw, model.shadow) for yaw in yaws]

    windows = [shot.shadow[shot.body].shape for shot in shots]
    layout = pack([(width, height) for height, width in windows], side=4096, gap=0)
    if len(layout.pages) > 1:
        raise BakeError("the model is too large to render: make it smaller")
    # The camera cannot see depth, so shots stand far apart along its axis and do not shade each other.
    spacing = 6 * radius + 1
    placed = []
    for index, (shot, (_, x, y)) in enumerate(zip(shots, layout.places, strict=True)):
        right, down = (shot.pivot + (x - shot.body[1].start, y - shot.body[0].start)) / PIXELS_PER_TILE
        stand = shift(RIGHT * right + DOWN * down + AWAY * spacing * (index - len(shots) / 2))
        placed += [(mesh, stand @ shot.matrix) for mesh in shot.meshes]
    own_materials = not isinstance(figures[0], Mesh)
    samples = 8 if model.turns and not own_materials else 16
    picture = studio.render(placed, *layout.pages[0], spacing * (len(shots) + 1), samples, sky=own_materials)
    bpy.data.batch_remove(made)

    sprites = [
        _finish(shot, picture[y : y + height, x : x + width])
        for shot, (_, x, y), (height, width) in zip(shots, layout.places, windows, strict=True)
    ]
    return [sprites[start : start + len(yaws)] for start in range(0, len(sprites), len(yaws))]


def _surface(meshes: list[Any]) -> tuple[Array, Array]:
    all_points, grains = [], []
    for mesh in meshes:
        points = studio.mesh_points(mesh)
        triangles = np.empty((len(mesh.loop_triangles), 3), np.int32)
        mesh.loop_triangles.foreach_get("vertices", triangles.ravel())
        all_points.append(points)
        grains.append(shadow.surface_grains(points, triangles))
    return np.concatenate(all_points), np.concatenate(grains)


def _frame(meshes: list[Any], points: Array, grains: Array, yaw: float, darkness: float) -> _Shot:
    matrix = turn(Z, yaw)
    body_low, body_high = _bounds(to_screen(transform(matrix, points)), 1)
    spots = shadow.footprint(transform(matrix, grains))
    shadow_low, shadow_high = _bounds(spots, round(2.8 * shadow.softness(grains[:, 2])))
    low = np.minimum(body_low, shadow_low)
    width, height = (np.maximum(body_high, shadow_high) - low).tolist()
    (left, top), (right, bottom) = body_low - low, body_high - low
    shade = shadow.opacity(spots - low, grains[:, 2], width, height) * darkness
    return _Shot(meshes, matrix, -low, (slice(top, bottom), slice(left, right)), shade)


def _bounds(spots: Array, margin: int) -> tuple[Array, Array]:
    xs, ys = spots.T
    low, high = np.floor([xs.min(), ys.min()]), np.ceil([xs.max(), ys.max()])
    return low.astype(int) - margin, high.astype(int) + margin


def _finish(shot: _Shot, rendered: Array) -> Sprite:
    """Lays the body over its shadow and trims the frame."""
    body = np.zeros((*shot.shadow.shape, 4), np.float32)
    body[shot.body] = rendered
    cover = np.round(body[..., 3:] * _EDGE_LEVELS) / _EDGE_LEVELS
    shade = np.round(shot.shadow[..., None] * _SHADOW_LEVELS) / _SHADOW_LEVELS * (1 - cover)
    alpha = cover + shade
    colour = (body[..., :3] * cover + shadow.COLOUR * shade) / np.maximum(alpha, 1e-6)
    alpha = np.where(cover > 0, np.round(alpha * _EDGE_LEVELS) / _EDGE_LEVELS, alpha)
    rows, columns = np.nonzero(alpha[..., 0])
    if len(rows) == 0:
        raise BakeError("a frame came out empty")
    top, left = rows.min(), columns.min()
    pixels = np.concatenate([colour, alpha], axis=-1)[top : rows.max() + 1, left : columns.max() + 1]
    return Sprite(
        np.round(pixels * 255).astype(np.uint8), (int(shot.pivot[0] - left), int(shot.pivot[1] - top))
    )
