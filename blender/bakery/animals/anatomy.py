"""Puts flesh and a face on the rig."""

import numpy as np

from ..geometry import Mesh, X, Y, Z, ball, join, mix, ramp, rising, tube, unit, vec
from .clay import Lump
from .rig import LEGS, SIDES, Rig
from .species import DARK


def flesh(rig: Rig) -> list[Lump]:
    legs = [lump for name in LEGS for lump in _leg(rig, name)]
    return [*_trunk(rig), *_neck(rig), *_head(rig), *legs, *_tail(rig)]


def _trunk(rig: Rig) -> list[Lump]:
    body = rig.species.body
    ribs = mix(rig.shoulders, rig.hips, 0.4) - Z * body.chest * 0.08
    loin = mix(rig.shoulders, rig.hips, 0.72) + Z * (body.rump - body.waist) * 0.4
    barrel = (body.chest * 2 + body.waist) / 3
    lumps = [
        Lump("trunk", "chest", rig.shoulders, ribs, body.chest, barrel, body.width),
        Lump("trunk", "hips", ribs, loin, barrel * 0.96, body.waist, body.width, 0.008),
        Lump("trunk", "hips", loin, rig.hips, body.waist, body.rump, body.width, 0.008),
    ]
    if body.hump:
        withers = rig.shoulders + vec(-0.1, 0, 0.35 + 0.45 * body.hump) * body.chest
        back = mix(ribs, loin, 0.5) + Z * body.waist * 0.35
        lumps.append(
            Lump("trunk", "chest", withers, back, body.chest * 0.68, body.waist * 0.6, body.width * 0.9, 0.04)
        )
    return lumps


def _neck(rig: Rig) -> list[Lump]:
    neck = rig.species.neck
    middle = neck.base * 0.42 + neck.top * 0.58
    lumps = [
        Lump("neck", "neck", rig.neck_base, rig.neck_middle, neck.base, middle, 0.85, 0.03),
        Lump("neck", "nape", rig.neck_middle, rig.poll, middle, neck.top, 0.88, 0.006),
    ]
    if neck.ruff:
        rng = np.random.default_rng(1)
        axis, nape = rising(neck.angle), rising(neck.angle + 90)
        for t in (0.25, 0.5, 0.75):
            radius = neck.base + (neck.top - neck.base) * t
            for angle in np.linspace(0, 2 * np.pi, 11, endpoint=False) + t * 3.4:
                out = nape * np.cos(angle) + Y * np.sin(angle) * 0.9
                root = mix(rig.neck_base, rig.poll, t) + out * radius * 0.68
                tip = root + (out * 0.62 * neck.ruff - axis * 0.85 - Z * 0.15) * radius * rng.uniform(
                    0.85, 1.15
                )
                lumps.append(
                    Lump("ruff", "neck" if t < 0.6 else "nape", root, tip, radius * 0.42, 0.005, 1, 0.008)
                )
    return lumps


def _head(rig: Rig) -> list[Lump]:
    head = rig.species.head
    bridge = rig.on_head(0.7, 0, -0.12)
    lumps = [
        Lump("head", "head", rig.skull, rig.on_head(0.3, 0, 0), head.skull, head.skull * 0.9, 0.95),
        Lump("head", "head", bridge, rig.nose, head.muzzle * 0.7 + head.skull * 0.33, head.muzzle, 1, 0.014),
    ]
    if head.overhang:
        arch = mix(bridge, rig.nose, 0.72) + rig.crown * head.muzzle * 0.25 * head.overhang
        lip = rig.nose + (rig.gaze * 0.25 - rig.crown * 0.5) * head.muzzle * head.overhang
        lumps.append(Lump("head", "head", arch, lip, head.muzzle * 1.15, head.muzzle * 0.95, 0.95, 0.014))
    for side, sign in SIDES.items():
        along = rig.ear_lines[side]
        opening = unit(np.cross(along, np.cross(X + Y * sign * 1.1, along)))
        root = rig.ears[side]
        widest = root + along * head.ear_length * (0.2 if head.pointed_ears else 0.52)
        tip = root + along * head.ear_length
        bone = f"ear_{side}"
        lumps += [
            Lump("ear", bone, root, widest, head.ear_width * 0.5, head.ear_width, 0.5, 0.008, opening),
            Lump("ear", bone, widest, tip, head.ear_width, 0.008, 0.5, 0.003, opening),
        ]
        for drop in (0.0, -0.45) if head.cheeks else ():
            tuft = rig.on_head(-0.6, sign * (0.8 + (0.6 + drop * 0.5) * head.cheeks), -0.3 + drop * 1.3)
            root = rig.on_head(0.1, sign * 0.45, -0.2 + drop * 0.5)
            lumps.append(Lump("head", "head", root, tuft, head.skull * 0.55, 0.006, 1, 0.008))
    return lumps


def _leg(rig: Rig, name: str) -> list[Lump]:
    body, legs = rig.species.body, rig.species.legs
    top, knee, hock, foot = rig.legs[name]
    bone = legs.thickness
    if name.startswith("fore"):
        haunch, joint, calf = body.chest * 0.6, bone + body.chest * 0.2, bone + body.chest * 0.16
    else:
        haunch, joint, calf = body.rump * 0.85, bone + body.rump * 0.38, bone + body.rump * 0.29
    sinew = mix(knee, hock, 0.62)
    toe = vec(foot[0] + bone * (0.7 if legs.hooves else 1.1), foot[1], bone * 1.05)
    return [
        Lump("haunch", f"{name}_0", top, knee, haunch, joint, 0.6, 0.02),
        Lump("leg", f"{name}_1", knee, sinew, calf, bone * 1.35, 0.72, 0.012),
        Lump("leg", f"{name}_1", sinew, hock, bone * 1.25, bone * 1.1, 0.9, 0.004),
        Lump("leg", f"{name}_2", hock, foot, bone, bone * 0.92, 1, 0.008),
        Lump("foot", f"{name}_foot", foot, toe, bone, bone * (1.1 if legs.hooves else 1.2), 1.1, 0.005),
    ]


def _tail(rig: Rig) -> list[Lump]:
    thickness = rig.species.tail.thickness
    root, bend, tip = rig.tail
    brush = mix(bend, tip, 0.45)
    return [
        Lump("tail", "tail", root, bend, thickness * 0.6, thickness * 0.95, 1, 0.01),
        Lump("tail", "tail_tip", bend, brush, thickness * 0.95, thickness, 1, 0.003),
        Lump("tail", "tail_tip", brush, tip, thickness, thickness * 0.25, 1, 0.003),
    ]


def jaw(rig: Rig) -> Mesh:
    """Apart from the skin, so that the mouth can open."""
    head = rig.species.head
    chin = rig.nose - rig.crown * head.muzzle * 0.75
    radii = np.array([head.skull * 0.42, head.muzzle * 0.85, head.muzzle * 0.62])
    colour = rig.species.coat.throat
    mesh = join([tube(np.linspace(rig.jaw, chin, 5), radii, colour, 10), ball(chin, radii[2], colour)])
    return mesh.painted((0.55, 0.2, 0.2), ramp(mesh.normals() @ rig.crown, 0.6, 0.9))


def features(rig: Rig) -> Mesh:
    head = rig.species.head
    eyes = [
        ball(rig.on_head(0.72, sign * 0.66, 0.28), head.skull * 0.165 * head.eyes, DARK)
        for sign in SIDES.values()
    ]
    return join([*eyes, _snout(rig) if head.snout else _nose(rig)])


def _nose(rig: Rig) -> Mesh:
    head, colour = rig.species.head, rig.species.coat.nose
    # A smaller nose sits further out, or the muzzle would swallow it.
    out = 0.62 + 0.5 * (1 - head.nose) + 0.2 * head.overhang
    centre = rig.nose + (rig.gaze * out + rig.crown * (0.25 - 0.5 * head.overhang)) * head.muzzle
    return ball(centre, head.muzzle * 0.66 * head.nose, colour)


def _snout(rig: Rig) -> Mesh:
    """A pig's flat disc."""
    radius = rig.species.head.muzzle
    path = rig.nose + np.outer((0.1, 0.8, 1.1, 1.2, 1.21), rig.gaze) * radius
    disc = tube(path, np.array([0.95, 1.0, 1.12, 0.95, 0.0]) * radius, rig.species.coat.nose, 12)
    return join(
        [disc, *(ball(path[3] + Y * sign * radius * 0.42, radius * 0.24, DARK) for sign in SIDES.values())]
    )
