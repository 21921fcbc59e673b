"""Turns an animal's model file into clips of figures."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from .. import schema
from ..geometry import Mesh, join
from ..model import Clip, Model
from . import headgear
from .carcass import STAGES, carcass
from .clips import animations
from .hide import grow
from .rig import Pose, Rig
from .species import Species


def build_animal(tables: dict[str, Any]) -> Model:
    coats = tables.get("coat"), tables.get("winter_coat")
    if isinstance(coats[0], dict) and isinstance(coats[1], dict):
        tables = tables | {"winter_coat": coats[0] | coats[1]}
    species = schema.read(Species, tables)
    model = _build(species)
    if species.winter_coat is None:
        return model
    winter = _build(replace(species, coat=species.winter_coat))
    return replace(model, clips=model.clips | {f"winter_{name}": clip for name, clip in winter.clips.items()})


def _build(species: Species) -> Model:
    rig = Rig(species)
    hide = grow(rig)
    worn = headgear.grow(rig)
    scale = species.length / float(np.ptp(hide.mesh.points[:, 0]))

    def living(pose: Pose) -> Mesh:
        bones = rig.bones(pose)
        mesh = join([hide.posed(bones), *(piece.moved(bones["head"]) for piece in worn)])
        # The ground flattens what rests on it.
        return replace(mesh, points=np.maximum(mesh.points, (-np.inf, -np.inf, 0)) * scale)

    def dead(spread: float) -> Mesh:
        mesh = carcass(rig, hide, worn, spread)
        return replace(mesh, points=mesh.points * scale)

    clips = {
        name: Clip(
            [partial(living, pose) for pose in animation.poses],
            animation.order or range(len(animation.poses)),
            animation.loop,
            animation.stride and round(animation.stride * scale, 4),
            animation.seconds,
        )
        for name, animation in animations(rig).items()
    }
    clips["carcass"] = Clip([partial(dead, spread) for spread in STAGES], range(len(STAGES)), loop=False)
    height = float(living(Pose()).points[:, 2].max())
    return Model(clips, species.length, height, turns=True, detail=species.detail)
