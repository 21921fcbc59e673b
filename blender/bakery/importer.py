"""Reads someone's own animated glTF or .blend file as a model."""

import re
import sys
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import bpy
import numpy as np
from mathutils import Matrix

from . import BakeError, studio
from .geometry import Array, X, Z, shift, turn, vec
from .model import Clip, Model

# Degrees that turn each heading, as seen from above in Blender, to +x.
FORWARD = {"south": 90, "east": 0, "north": -90, "west": 180}

# The words that mark an action as a clip. The clip's own name is the best match.
_CLIP_WORDS = {
    "idle": ("idle", "stand", "survey"),
    "walk": ("walk",),
    "trot": ("trot",),
    "run": ("run", "gallop", "sprint"),
    "eat": ("eat", "graz", "feed"),
    "drink": ("drink",),
    "rest": ("rest", "sleep", "lie"),
    "lunge": ("lunge", "attack", "bite"),
    "carcass": ("carcass",),
}
_STAND_INS = {"walk": "idle", "run": "walk", "eat": "idle", "drink": "eat", "rest": "idle", "lunge": "run"}
_USUAL_STRIDES = {"walk": 0.6, "trot": 0.85, "run": 1.4}  # in body lengths
_MOST_FRAMES = 12


@dataclass(frozen=True)
class Source:
    path: Path
    length: float
    forward: str

    def __post_init__(self) -> None:
        if self.path.suffix.lower() not in (".glb", ".gltf", ".blend"):
            raise BakeError(f"{self.path} is not a .glb, .gltf or .blend file")
        if not self.path.is_file():
            raise BakeError(f"there is no file {self.path}")
        if not 0.1 <= self.length <= 2.5:
            raise BakeError(f"--length must be from 0.1 to 2.5 tiles, not {self.length}")

    def contents(self) -> bytes:
        """All that the sheets depend on. A .gltf keeps its buffers and textures in files beside it."""
        data = self.path.read_bytes()
        if self.path.suffix.lower() == ".gltf":
            for uri in re.findall(rb'"uri"\s*:\s*"(?!data:)([^"]+)"', data):
                beside = self.path.parent / unquote(uri)
                data += beside.read_bytes() if beside.is_file() else b""
        return data + f"{self.length} {self.forward}".encode()

    def build(self) -> Model:
        self._open()
        actions = _match_actions()
        if "idle" in actions:
            _show(actions["idle"], 0)
        facing = turn(Z, FORWARD[self.forward])
        points = _points(facing)
        low, high = points.min(axis=0), points.max(axis=0)
        if high[0] - low[0] < 1e-6:
            raise BakeError(f"{self.path} has no length toward the {self.forward}: check --forward")
        scale = self.length / (high[0] - low[0])
        centre = (low + high) / 2
        fit = np.diag([scale, scale, scale, 1]) @ shift(-vec(centre[0], centre[1], low[2])) @ facing

        still = _meshes(fit)
        clips = {"idle": Clip([lambda: [mesh.copy() for mesh in still]], [0])}
        for name, action in actions.items():
            clips[name] = self._clip(name, action, fit)
            print(f"{name}: from the action {action.name!r}", file=sys.stderr)
        for name, stand_in in _STAND_INS.items():
            if name not in clips:
                print(f"{name}: no action has that name, so it shows {stand_in}", file=sys.stderr)
                clips[name] = clips[stand_in]
                if name in _USUAL_STRIDES and not clips[name].stride:
                    clips[name] = replace(clips[name], stride=_USUAL_STRIDES[name] * self.length)
        clips["lunge"] = replace(clips["lunge"], loop=False, stride=None)
        if "carcass" not in clips:
            fallen = shift(vec(0, high[2] - low[2], high[1] - low[1]) * scale / 2) @ turn(X, 90)
            clips["carcass"] = Clip(
                [lambda: _moved([mesh.copy() for mesh in still], fallen)], [0], loop=False
            )
        return Model(clips, self.length, float((high[2] - low[2]) * scale), turns=True)

    def _open(self) -> None:
        try:
            with studio.quiet():
                if self.path.suffix.lower() == ".blend":
                    bpy.ops.wm.open_mainfile(filepath=str(self.path.resolve()), use_scripts=False)
                else:
                    bpy.ops.import_scene.gltf(filepath=str(self.path.resolve()), disable_bone_shape=True)
        except RuntimeError as error:
            raise BakeError(
                f"Blender cannot read {self.path}: {str(error).strip().splitlines()[-1]}"
            ) from error
        if not any(len(mesh.polygons) for mesh in _meshes(np.eye(4))):
            raise BakeError(f"{self.path} has no visible mesh")

    def _clip(self, name: str, action: Any, fit: Array) -> Clip:
        first, last = action.frame_range
        render = bpy.context.scene.render
        seconds = max(last - first, 1) * render.fps_base / render.fps
        loop = name not in ("lunge", "carcass")
        gait = name in _USUAL_STRIDES
        count = int(np.clip(last - first, 1, _MOST_FRAMES if gait else _MOST_FRAMES // 2))

        # A gait that travels is held on the spot, and its travel is its stride.
        travel = _travel(action, fit) if gait else 0.0

        def figure(phase: float) -> list[Any]:
            _show(action, phase)
            return _meshes(shift(-X * travel * phase) @ fit)

        figures = [partial(figure, phase) for phase in np.linspace(0, 1, count, endpoint=not loop)]
        stride = (
            ((travel if travel > 0.01 else self._stride(action, fit)) or _USUAL_STRIDES[name] * self.length)
            if gait
            else None
        )
        return Clip(figures, range(count), loop, stride and round(stride, 4), round(seconds, 3))

    def _stride(self, action: Any, fit: Array) -> float | None:
        """How far the ground must pass in a cycle to keep up with the points that touch it."""
        samples = 24
        poses = []
        for phase in np.linspace(0, 1, samples + 1):
            _show(action, phase)
            poses.append(_points(fit))
        if len({len(pose) for pose in poses}) > 1:
            return None
        x, _, z = np.moveaxis(np.array(poses), -1, 0)
        grounded = z < z.min() + self.length * 0.015
        slips = -np.diff(x, axis=0)[grounded[1:] & grounded[:-1]]
        stride = float(np.median(slips)) * samples if len(slips) else 0.0
        return stride if stride > self.length * 0.05 else None


def _travel(action: Any, fit: Array) -> float:
    ends = []
    for phase in (0, 1):
        _show(action, phase)
        ends.append(float(_points(fit)[:, 0].mean()))
    return ends[1] - ends[0]


def _match_actions() -> dict[str, Any]:
    matched = {}
    by_length = sorted(bpy.data.actions, key=lambda action: (len(action.name), action.name))
    for clip, words in _CLIP_WORDS.items():
        for word, action in product(words, by_length):
            if re.search(rf"(?<![a-z]){word}", re.sub("(?<=[a-z])(?=[A-Z])", " ", action.name).lower()):
                matched[clip] = action
                break
    return matched


def _show(action: Any, phase: float) -> None:
    """Plays one action alone on everything that it has a slot for."""
    for owner in [*bpy.data.objects, *bpy.data.shape_keys]:
        animation = owner.animation_data
        if animation is None:
            continue
        slots = [slot for slot in action.slots if slot.target_id_type in (owner.id_type, "UNSPECIFIED")]
        own = [slot for slot in slots if slot.name_display == owner.name]
        if not own and getattr(owner, "type", "") == "ARMATURE" and len(slots) == 1:
            own = slots
        animation.use_nla = False
        animation.action = action if own else None
        if own:
            animation.action_slot = own[0]
            # Bones that this action does not key would keep the last action's pose.
            for bone in owner.pose.bones if getattr(owner, "pose", None) else ():
                bone.matrix_basis = Matrix()
    first, last = action.frame_range
    frame, subframe = divmod(first + (last - first) * phase, 1)
    bpy.context.scene.frame_set(int(frame), subframe=subframe)


def _meshes(fit: Array) -> list[Any]:
    """A copy of each visible mesh as it is posed now."""
    graph = bpy.context.evaluated_depsgraph_get()
    meshes = []
    for thing in bpy.context.scene.objects:
        if thing.type == "MESH" and thing.visible_get() and not thing.hide_render:
            posed = thing.evaluated_get(graph)
            mesh = bpy.data.meshes.new_from_object(posed, preserve_all_data_layers=True, depsgraph=graph)
            if mesh.polygons:
                meshes += _moved([mesh], fit @ np.array(posed.matrix_world))
    return meshes


def _moved(meshes: list[Any], matrix: Array) -> list[Any]:
    for mesh in meshes:
        mesh.transform(Matrix(matrix.tolist()))
    return meshes


def _points(fit: Array) -> Array:
    meshes = _meshes(fit)
    points = np.concatenate([studio.mesh_points(mesh) for mesh in meshes])
    bpy.data.batch_remove(meshes)
    return points
