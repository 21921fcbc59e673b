"""A body on its side, eaten from the belly outward until bones are left."""

from dataclasses import replace

import numpy as np

from ..geometry import (
    Array,
    Mesh,
    X,
    Y,
    Z,
    ball,
    curve,
    join,
    mix,
    noise,
    norm,
    ramp,
    shift,
    transform,
    tube,
    turn,
    vec,
)
from .hide import Hide
from .rig import LEGS, SIDES, Pose, Rig, Step

STAGES = (0.0, 0.3, 0.52, 0.85, 1.3, 9.0)  # how far the eating has spread, in body lengths

_BONE = (0.86, 0.81, 0.71)
_FLESH = (0.56, 0.25, 0.22)
_DRIED = (0.3, 0.2, 0.17)


def fallen_pose(rig: Rig) -> Pose:
    leg = rig.species.body.shoulder_height
    steps = [(0.3, 0.15, 35), (-0.1, 0.2, 60), (-0.3, 0.1, 0), (0.15, 0.15, -10)]
    return Pose(
        neck=38 - rig.species.neck.angle,
        head=-5,
        ears_back=(40, 40),
        steps=tuple(Step(forward * leg, up * leg, curl=curl) for forward, up, curl in steps),
    )


def carcass(rig: Rig, hide: Hide, headgear: list[Mesh], spread: float) -> Mesh:
    body = rig.species.body
    bones = rig.bones(fallen_pose(rig))
    mesh = hide.posed(bones)
    half_width = body.chest * body.width
    parts = [mesh]
    if spread:
        standing = hide.mesh.points
        gap = norm((standing - rig.middle + Z * body.chest * 0.3) * (1, 0.3, 1)) / body.length
        eaten = spread - gap + noise(standing, 45) * 0.05
        meat = mix(_FLESH, _DRIED, ramp(eaten + noise(standing, 80, seed=1) * 0.12, 0.05, 0.4))
        mesh = mesh.painted(meat, ramp(eaten, -0.03, 0.02))
        points = mesh.points.copy()
        points[:, 1] += (-half_width * 0.6 - points[:, 1]) * ramp(eaten, 0, 0.3) * 0.9
        left = mesh.triangles[(eaten[mesh.triangles] < 0.62).all(axis=1)]
        parts = [Mesh(points, left, mesh.colours), _skeleton(rig, bones)]

    whole = join([*parts, *(piece.moved(bones["head"]) for piece in headgear)])
    whole = whole.moved(shift(vec(0, rig.middle[2] * 0.8, half_width * 0.8)) @ turn(X, 90))
    # Whatever the trunk does not hold up sinks to the ground.
    points = whole.points.copy()
    legs_out = points[:, 1] + rig.middle[2] * 0.2 - body.chest
    neck_out = points[:, 0] - rig.neck_base[0]
    points[:, 2] *= 1 - np.maximum(
        0.3 * ramp(neck_out, 0, body.chest), 0.72 * ramp(legs_out, 0, body.chest * 1.8)
    )
    points[:, 2] = np.maximum(points[:, 2], points[:, 2] * 0.05)
    used, triangles = np.unique(whole.triangles, return_inverse=True)
    return replace(
        whole, points=points[used], colours=whole.colours[used], triangles=triangles.reshape(-1, 3)
    )


def _skeleton(rig: Rig, bones: dict[str, Array]) -> Mesh:
    body, head = rig.species.body, rig.species.head
    thick = rig.species.legs.thickness * 0.62
    withers, croup = rig.shoulders + Z * body.chest * 0.6, rig.hips + Z * body.rump * 0.5
    skull = [
        ball(rig.skull, head.skull * 0.76, _BONE),
        tube(np.linspace(rig.skull, rig.nose, 3), [head.skull * 0.66, head.muzzle * 0.55], _BONE),
        ball(rig.on_head(0.3, 0.52, 0.12), head.skull * 0.24, _DRIED),
    ]
    pieces = [join(skull).moved(bones["head"]), ball(rig.hips, vec(0.5, 0.35, 0.42) * body.rump, _BONE)]
    poll = transform(bones["head"], rig.poll)
    for vertebra in [*np.linspace(croup, withers, 13), *curve(withers, rig.neck_base, poll, 9)]:
        pieces.append(ball(vertebra, thick * 1.8, _BONE, rings=5))
    for t, depth in zip(np.linspace(0, 0.58, 6), (0.8, 0.95, 1, 1, 0.9, 0.7), strict=True):
        top = mix(withers, croup, t)
        for sign in SIDES.values():
            out = Y * sign * body.chest * body.width * depth
            end = top + out * 0.4 - (Z * 1.3 + X * 0.15) * body.chest * depth
            pieces.append(tube(curve(top, top + out * 1.35 - Z * body.chest * 0.4, end), thick * 0.8, _BONE))
    for name in LEGS:
        for index in range(3):
            ends = rig.legs[name][index : index + 2]
            limb = join([tube(ends, thick, _BONE), ball(ends[1], thick * 1.35, _BONE, rings=5)])
            pieces.append(limb.moved(bones[f"{name}_{index}"]))
    return join(pieces)
