"""Blender's side of a bake: the camera, the light, the material and image files."""

import contextlib
import math
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix, Vector

from .geometry import Array, Mesh
from .projection import AWAY, DOWN, ELEVATION, PIXELS_PER_TILE, RIGHT, TO_SUN

ENGINE = "CYCLES"

_SUN = (1.0, 0.91, 0.76)
_SKY = (0.60, 0.64, 0.72, 1.0)
_BOUNCE = (0.36, 0.34, 0.28, 1.0)


@contextlib.contextmanager
def quiet() -> Iterator[None]:
    """Hides what Blender's C code prints to standard output."""
    sys.stdout.flush()
    saved = os.dup(1)
    with open(os.devnull, "w") as nowhere:
        os.dup2(nowhere.fileno(), 1)
    try:
        yield
    finally:
        sys.stdout.flush()
        os.dup2(saved, 1)
        os.close(saved)


def clear() -> None:
    with quiet():
        bpy.ops.wm.read_factory_settings(use_empty=True)


def blender_mesh(mesh: Mesh, occlusion: bool) -> Any:
    data = bpy.data.meshes.new("figure")
    data.vertices.add(len(mesh.points))
    data.attributes["position"].data.foreach_set("vector", mesh.points.astype(np.float32).ravel())
    data.loops.add(mesh.triangles.size)
    data.loops.foreach_set("vertex_index", mesh.triangles.astype(np.int32).ravel())
    data.polygons.add(len(mesh.triangles))
    data.polygons.foreach_set("loop_start", np.arange(0, mesh.triangles.size, 3, dtype=np.int32))
    data.update()
    srgb = np.clip(mesh.colours, 0, 1)
    linear = np.where(srgb < 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)
    paint = data.attributes.new("paint", "FLOAT_VECTOR", "POINT")
    paint.data.foreach_set("vector", linear.astype(np.float32).ravel())
    data.materials.append(_paint_material(occlusion))
    return data


def mesh_points(mesh: Any) -> Array:
    points = np.empty((len(mesh.vertices), 3), np.float32)
    mesh.attributes["position"].data.foreach_get("vector", points.ravel())
    return points


def _paint_material(occlusion: bool) -> Any:
    """Sunlight is traced, but skylight is read off the normal, so that few samples leave no noise."""
    name = f"weald paint {occlusion}"
    if name in bpy.data.materials:
        return bpy.data.materials[name]
    material = bpy.data.materials.new(name)
    material.use_nodes = True
    material.cycles.emission_sampling = "NONE"
    tree = material.node_tree
    tree.nodes.clear()

    def node(kind: str, *inputs: Any, **settings: Any) -> Any:
        made = tree.nodes.new("ShaderNode" + kind)
        for key, value in settings.items():
            setattr(made, key, value)
        for socket, value in zip(made.inputs, inputs, strict=False):
            if isinstance(value, bpy.types.NodeSocket):
                tree.links.new(value, socket)
            else:
                socket.default_value = value
        return made.outputs

    paint = node("Attribute", attribute_name="paint")["Color"]
    if not occlusion:
        # A darker rim keeps a small animal apart from the ground and from its neighbours.
        rim = node("MapRange", node("LayerWeight")["Facing"], 0.4, 0.95)[0]
        paint = node("MixRGB", rim, paint, (0.5, 0.45, 0.45, 1), blend_type="MULTIPLY")[0]
    upward = node("SeparateXYZ", node("NewGeometry")["Normal"])["Z"]
    skylight = node("MixRGB", node("MapRange", upward, -0.8, 0.9)[0], _BOUNCE, _SKY)[0]
    openness = 1.0
    if occlusion:
        unblocked = node("AmbientOcclusion", (1, 1, 1, 1), 0.2, samples=2)["AO"]
        openness = node("MapRange", unblocked, 0, 1, 0.5, 1.15)[0]
    ambient = node("Emission", node("MixRGB", 1.0, paint, skylight, blend_type="MULTIPLY")[0], openness)
    node("OutputMaterial", node("AddShader", ambient[0], node("BsdfDiffuse", paint)[0])[0])
    return material


def render(
    placed: list[tuple[Any, Array]], width: int, height: int, depth: float, samples: int, sky: bool
) -> Array:
    """Renders Blender meshes, each under a matrix. The picture's top left corner is the origin."""
    scene = bpy.data.scenes.new("turntable")
    _configure(scene, width, height, samples)

    def add(data: Any) -> Any:
        made = bpy.data.objects.new("turntable", data)
        scene.collection.objects.link(made)
        return made

    lens = bpy.data.cameras.new("camera")
    lens.type = "ORTHO"
    lens.ortho_scale = max(width, height) / PIXELS_PER_TILE
    lens.clip_end = 2 * depth
    scene.camera = add(lens)
    scene.camera.rotation_euler = (math.pi / 2 - ELEVATION, 0, 0)
    scene.camera.location = (RIGHT * width + DOWN * height) / 2 / PIXELS_PER_TILE - AWAY * depth

    sun = bpy.data.lights.new("sun", "SUN")
    sun.energy, sun.color, sun.angle = 2.7, _SUN, math.radians(6)
    sun.cycles.use_multiple_importance_sampling = False
    add(sun).rotation_euler = Vector(TO_SUN).to_track_quat("Z", "Y").to_euler()
    if sky:
        scene.world = bpy.data.worlds.new("sky")
        scene.world.color = _SKY[:3]

    for data, matrix in placed:
        add(data).matrix_world = Matrix(matrix.tolist())
    with tempfile.TemporaryDirectory() as folder, quiet():
        scene.render.filepath = str(Path(folder, "render.tga"))
        bpy.ops.render.render(write_still=True, scene=scene.name)
        pixels = read_image(Path(scene.render.filepath))
    bpy.data.batch_remove([*scene.objects, lens, sun, scene])
    return pixels


def _configure(scene: Any, width: int, height: int, samples: int) -> None:
    try:
        scene.render.engine = ENGINE
    except TypeError as error:
        raise RuntimeError(f"Blender {bpy.app.version_string} has no engine named {ENGINE}") from error
    scene.render.resolution_x, scene.render.resolution_y = width, height
    scene.render.film_transparent = True
    scene.render.dither_intensity = 0
    scene.render.image_settings.file_format = "TARGA_RAW"
    scene.render.image_settings.color_mode = "RGBA"
    scene.view_settings.view_transform = "Standard"
    scene.cycles.samples = samples
    scene.cycles.use_adaptive_sampling = False
    scene.cycles.use_denoising = False
    scene.cycles.use_light_tree = False
    scene.cycles.max_bounces = 0
    scene.cycles.filter_width = 1.2


def read_image(path: Path) -> Array:
    """Rows from the top, as sRGB and straight alpha from 0 to 1."""
    image = bpy.data.images.load(str(path.resolve()))
    width, height = image.size
    pixels = np.empty(width * height * 4, np.float32)
    image.pixels.foreach_get(pixels)
    bpy.data.images.remove(image)
    return pixels.reshape(height, width, 4)[::-1]


def write_image(path: Path, pixels: Array, file_format: str, quality: int) -> None:
    image = bpy.data.images.new("page", pixels.shape[1], pixels.shape[0], alpha=True)
    image.pixels.foreach_set(pixels[::-1].astype(np.float32).ravel())
    image.file_format = file_format
    with quiet():
        image.save(filepath=str(path.resolve()), quality=quality)
    bpy.data.images.remove(image)
