"""Antlers, horns and tusks: what stays on the skull when the flesh has gone."""

import numpy as np

from ..geometry import Mesh, Y, curve, join, mix, norm, ramp, rising, solid, tube, unit, vec
from . import clay
from .clay import Lump
from .racks import RACKS
from .rig import SIDES, Rig

_ANTLER = (0.45, 0.33, 0.22)
_IVORY = (0.96, 0.92, 0.8)


def grow(rig: Rig) -> list[Mesh]:
    head = rig.species.head
    kinds = [
        (head.antlers, _palms if head.palmate else _antlers),
        (head.shovel, _shovel),
        (head.horns, _horns),
        (head.tusks, _tusks),
    ]
    return [make(rig) for size, make in kinds if size]


def _antlers(rig: Rig) -> Mesh:
    size = rig.species.head.antlers
    pieces = []
    for sign in SIDES.values():
        scale = vec(1, sign, 1) * size
        paths = [rig.on_head(0.05, sign * 0.4, 0.75)[None]]
        for parent, place, pull, end, radius in RACKS[rig.species.head.rack]:
            start = paths[parent][place]
            paths.append(curve(start, start + vec(*pull) * scale, start + vec(*end) * scale, 11))
            pieces.append(tube(paths[-1], np.array([1, 0.9, 0.75, 0.3]) * radius * 1.15 * size**0.5, _ANTLER))
    mesh = join(pieces)
    return mesh.painted((0.9, 0.82, 0.67), ramp(mesh.points[:, 2] - rig.skull[2], 0, size * 0.85))


def _shovel(rig: Rig) -> Mesh:
    """A reindeer's one broad brow tine, which stands on edge over its face."""
    size = rig.species.head.shovel
    root = rig.on_head(0.1, 0.3, 0.8)
    hub = root + vec(0.45, -0.1, 0.1) * size
    lumps = [Lump("antler", "head", root, hub, size * 0.1, size * 0.09, 1, 0.004)]
    for angle in (-25, 10, 45, 80):
        point = hub + rising(angle) * size * 0.55
        lumps.append(Lump("antler", "head", hub, point, size * 0.17, size * 0.05, 0.5, 0.006))
    return solid(*clay.skin(lumps, cell=size / 30), colour=(0.76, 0.66, 0.52))


def _palms(rig: Rig) -> Mesh:
    """Each is a cupped fan on a short beam, with points round its rim."""
    size = rig.species.head.antlers
    lumps = []
    for sign in SIDES.values():
        root, scale = rig.on_head(0.15, sign * 0.5, 0.7), vec(1, sign, 1) * size
        hub = root + vec(-0.04, 0.36, 0.1) * scale
        forward, outward = vec(1, 0, -0.22) * scale, vec(0, 0.6, 0.8) * scale
        normal = unit(np.cross(forward, outward))
        lumps.append(Lump("antler", "head", root, hub, size * 0.06, size * 0.055))
        for angle, reach in (
            (12, 0.34),
            (40, 0.38),
            (72, 0.44),
            (96, 0.5),
            (118, 0.56),
            (139, 0.58),
            (160, 0.52),
        ):
            way = forward * np.cos(np.radians(angle)) + outward * np.sin(np.radians(angle))
            rim = hub + way * reach * 0.85
            point = rim + way * 0.22 + vec(0, -0.05, 0.1) * scale
            lumps += [
                Lump("antler", "head", hub, rim, size * 0.07, size * reach * 0.2, 0.36, 0.006, normal),
                Lump("antler", "head", rim, point, size * 0.048, size * 0.016, 1, 0.006),
            ]
    mesh = solid(*clay.skin(lumps, cell=size / 60), colour=(0.5, 0.38, 0.25))
    return mesh.painted((0.88, 0.79, 0.62), ramp(norm(mesh.points - rig.skull) / size, 0.25, 0.95))


def _horns(rig: Rig) -> Mesh:
    size = rig.species.head.horns
    horns = []
    for sign in SIDES.values():
        root, scale = rig.on_head(0.05, sign * 0.75, 0.5), vec(1, sign, 1) * size
        path = curve(root, root + vec(0.05, 1.0, -0.05) * scale, root + vec(0.2, 0.62, 0.95) * scale, 12)
        horn = tube(path, np.array([0.21, 0.18, 0.12, 0.02]) * size, (0.86, 0.8, 0.68), 9)
        horns.append(
            horn.painted((0.3, 0.26, 0.23), ramp(horn.points[:, 2] - root[2], size * 0.6, size * 1.1))
        )
    return join(horns)


def _tusks(rig: Rig) -> Mesh:
    head = rig.species.head
    tusks = []
    for sign in SIDES.values():
        root = mix(rig.nose, rig.skull, 0.24) + (Y * sign * 0.9 - rig.crown * 0.7) * head.muzzle
        pull = root + (Y * sign * 0.6 + rig.gaze * 0.4) * head.tusks
        tip = root + (Y * sign * 0.55 + rig.crown * 0.9 + rig.gaze * 0.05) * head.tusks
        tusks.append(tube(curve(root, pull, tip), np.array([0.17, 0.15, 0.1, 0.02]) * head.tusks, _IVORY))
    return join(tusks)
