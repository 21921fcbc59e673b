"""Turns an animal's model file into clips of figures."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from .. import schema
from ..geometry import Mesh, join
from ..model import Clip, Model
from . import anatomy
from .carcass import STAGES, carcass
from .clips import animations
from .hide import grow
from .rig import Pose, Rig
from .species import Species


def build_animal(tables: dict[str, Any]) -> Model:
    species = schema.read(Species, tables)
    rig = Rig(species)
    hide = grow(rig)
    antlers = [anatomy.antlers(rig)] if species.head.antlers else []
    scale = species.length / float(np.ptp(hide.mesh.points[:, 0]))

    def living(pose: Pose) -> Mesh:
        bones = rig.bones(pose)
        mesh = join([hide.posed(bones), *(antler.moved(bones["head"]) for antler in antlers)])
        # The ground flattens what rests on it.
        return replace(mesh, points=np.maximum(mesh.points, (-np.inf, -np.inf, 0)) * scale)

    def dead(spread: float) -> Mesh:
        mesh = carcass(rig, hide, antlers, spread)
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
    return Model(clips, species.length, float(living(Pose()).points[:, 2].max()), turns=True)
