"""The animal's surface, bound to its bones."""

from dataclasses import dataclass, replace

import numpy as np

from ..geometry import Array, Mesh, join, ramp, solid, transform
from . import anatomy, clay, coat, fur
from .rig import Rig


@dataclass(frozen=True)
class Hide:
    mesh: Mesh
    weights: dict[str, Array]  # by bone, a weight for each point

    def posed(self, bones: dict[str, Array]) -> Mesh:
        points = np.zeros_like(self.mesh.points)
        for bone, weight in self.weights.items():
            held = weight > 0
            points[held] += transform(bones[bone], self.mesh.points[held]) * weight[held, None]
        return replace(self.mesh, points=points)


def grow(rig: Rig) -> Hide:
    lumps = anatomy.flesh(rig)
    lumps += fur.long_hair(rig, lumps)
    size = rig.species.body.length + rig.species.body.shoulder_height
    skin = solid(*clay.skin(lumps, cell=size / 125), colour=0)
    distances = np.array([lump.distance(skin.points) for lump in lumps])
    parts = _shares([lump.part for lump in lumps], distances, size * 0.007)
    # A sole follows its foot alone, or the shank would drag it along the ground.
    sole = ramp(skin.points[:, 2] / rig.species.legs.thickness, 2.0, 0.6)
    feet = np.array([lump.part == "foot" for lump in lumps])
    weights = _shares(
        [lump.bone for lump in lumps], distances + np.outer(~feet, sole) * size * 0.05, size * 0.011
    )
    skin = replace(skin, colours=coat.paint(rig, skin.points, skin.normals(), parts))

    rigid = [("jaw", anatomy.jaw(rig)), ("head", anatomy.features(rig)), *fur.ear_tufts(rig)]
    weights["jaw"] = np.zeros(len(skin.points))
    return Hide(
        join([skin, *(mesh for _, mesh in rigid)]),
        {
            bone: np.concatenate(
                [weight, *(np.full(len(mesh.points), owner == bone) for owner, mesh in rigid)]
            )
            for bone, weight in weights.items()
        },
    )


def _shares(owners: list[str], distances: Array, softness: float) -> dict[str, Array]:
    """Divides each point among the owners of the nearest lumps."""
    names = sorted(set(owners))
    nearest = np.array([distances[[owner == name for owner in owners]].min(axis=0) for name in names])
    shares = np.maximum(np.exp((nearest.min(axis=0) - nearest) / softness) - 0.02, 0)
    return dict(zip(names, shares / shares.sum(axis=0), strict=True))
