"""Long hair that changes an animal's outline."""

import numpy as np

from ..geometry import Array, Mesh, X, Y, Z, curve, mix, rising, tube, unit
from .clay import Lump
from .rig import SIDES, Rig
from .species import DARK


def long_hair(rig: Rig, flesh: list[Lump]) -> list[Lump]:
    body, head, tail = rig.species.body, rig.species.head, rig.species.tail
    return [
        *(_shag(rig, flesh) if body.shag else ()),
        *(_bristles(rig, flesh) if body.bristles else ()),
        *(_mane(rig) if rig.species.neck.mane else ()),
        *(_beard(rig) if head.beard else ()),
        *(_sideburns(rig) if head.sideburns else ()),
        *([_tassel(rig)] if tail.tassel else ()),
    ]


def _shag(rig: Rig, flesh: list[Lump]) -> list[Lump]:
    """Locks that hang over the forequarters, and a cap of curls."""
    body, skull = rig.species.body, rig.species.head.skull
    rng = np.random.default_rng(5)
    lock = body.chest * 0.17 * body.shag
    locks: list[Lump] = []
    for lump in flesh:
        foreleg = lump.bone.startswith("fore") and lump.start_radius > 2 * rig.species.legs.thickness
        if not (foreleg or lump.bone in ("chest", "neck", "nape")):
            continue
        for _ in range(int(4.5 * (lump.start_radius / (body.chest * 0.17)) ** 2) + 8):
            t, out = rng.random(), unit(rng.normal(size=3))
            radius = lump.start_radius + (lump.end_radius - lump.start_radius) * t
            root = mix(lump.start, lump.end, t) + out * (1, lump.thinness, 1) * (radius - lock * 0.4)
            if root[0] < rig.middle[0] + body.length * 0.08 or _depth(flesh, root) > lock:
                continue
            tip = root + (out * 0.75 - Z * (1.3 - out[2]) - X * 0.3) * lock * rng.uniform(0.8, 1.3)
            locks.append(Lump("cape", lump.bone, root, tip, lock * 0.8, lock * 0.3, 1, 0.004))
    for forward, left, up in unit(rng.normal((0.25, 0, 1), (0.5, 0.4, 0.1), (16, 3))):
        curl = rig.on_head(forward * 0.95, left * 0.85, up * 0.95)
        locks.append(Lump("beard", "head", curl, curl, skull * 0.3, skull * 0.3, 1, 0.004))
    return locks


def _depth(flesh: list[Lump], point: Array) -> float:
    return -min(float(lump.distance(point)) for lump in flesh)


def _bristles(rig: Rig, flesh: list[Lump]) -> list[Lump]:
    """A crest from the poll to the loins, tallest over the shoulders."""
    body = rig.species.body
    rng = np.random.default_rng(6)
    back = [lump for lump in flesh if lump.part in ("trunk", "neck")]
    crest = []
    for t in np.linspace(0, 1, 17):
        column = mix(rig.poll, rig.hips, t * 0.88) + np.outer(np.linspace(0, 3 * body.chest, 90), Z)
        distances = np.array([lump.distance(column) for lump in back])
        top = np.flatnonzero(distances.min(axis=0) < 0).max(initial=0)
        height = (
            body.chest * 0.42 * body.bristles * (0.4 + 0.6 * np.sin(np.pi * t**0.6)) * rng.uniform(0.8, 1.15)
        )
        root = column[top] - Z * height * 0.2
        tip = root + (Z * 1.15 - X * 0.55 + Y * rng.normal(0, 0.12)) * height
        crest.append(
            Lump("crest", back[distances[:, top].argmin()].bone, root, tip, height * 0.42, 0.004, 0.8, 0.005)
        )
    return crest


def _mane(rig: Rig) -> list[Lump]:
    """Locks that hang from the throat, longest at its middle."""
    neck = rig.species.neck
    locks = []
    for t, fall in zip(np.linspace(0.1, 0.85, 6), (0.6, 0.85, 1.0, 1.0, 0.8, 0.55), strict=True):
        radius = neck.base + (neck.top - neck.base) * t
        root = mix(rig.neck_base, rig.poll, t) + rising(neck.angle - 90) * radius * 0.6
        tip = root + (X * 0.15 - Z) * neck.base * (0.4 + fall * neck.mane)
        locks.append(Lump("ruff", "neck" if t < 0.6 else "nape", root, tip, radius * 0.6, 0.006, 0.75, 0.01))
    return locks


def _beard(rig: Rig) -> list[Lump]:
    head = rig.species.head
    root = rig.on_head(0.3, 0, -0.7)
    fullest, tip = root - Z * head.beard * 0.55, root - (Z + X * 0.1) * head.beard
    return [
        Lump("beard", "head", root, fullest, head.skull * 0.55, head.skull * 0.42, 0.7, 0.012),
        Lump("beard", "head", fullest, tip, head.skull * 0.42, 0.007, 0.7, 0.004),
    ]


def _sideburns(rig: Rig) -> list[Lump]:
    head = rig.species.head
    lumps = []
    for sign in SIDES.values():
        root = rig.on_head(0.05, sign * 0.72, -0.25)
        for out, down in ((0.68, 0.3), (0.38, 0.95)):
            tip = root + (Y * sign * out - Z * down) * head.skull * head.sideburns * 1.2
            lumps.append(Lump("sideburn", "head", root, tip, head.skull * 0.48, 0.005, 0.7, 0.006, X))
    return lumps


def _tassel(rig: Rig) -> Lump:
    tail = rig.species.tail
    _, bend, tip = rig.tail
    return Lump(
        "tail",
        "tail_tip",
        mix(bend, tip, 0.8),
        mix(bend, tip, 1.3),
        tail.thickness * (1 + tail.tassel),
        0.005,
        1,
        0.01,
    )


def ear_tufts(rig: Rig) -> list[tuple[str, Mesh]]:
    """Each with its bone. They are too fine to be part of the skin."""
    head = rig.species.head
    tufts = []
    for side, along in rig.ear_lines.items() if head.ear_tufts else ():
        root = rig.ears[side] + along * head.ear_length * 0.9
        path = curve(root, root + along * head.ear_tufts * 0.6, root + unit(along + Z) * head.ear_tufts, 5)
        tufts.append((f"ear_{side}", tube(path, np.array([0.2, 0.16, 0.05]) * head.ear_tufts, DARK)))
    return tufts
