"""Paints the markings on a standing animal."""

import numpy as np
from numpy.typing import ArrayLike

from ..geometry import Array, X, Y, mix, noise, norm, ramp, rising, unit, vec
from .rig import Rig


def paint(rig: Rig, points: Array, normals: Array, parts: dict[str, Array]) -> Array:
    """`parts` says how much each point belongs to the trunk, the head and so on."""
    coat, body, head = rig.species.coat, rig.species.body, rig.species.head
    x, y, z = points.T
    colours = np.zeros_like(points) + coat.flank

    def brush(colour: ArrayLike, amount: Array) -> None:
        colours[:] = mix(colours, colour, np.clip(amount, 0, 1))

    ruff = parts.get("ruff", np.zeros_like(x))
    trunk, neck = parts["trunk"] + parts["haunch"], parts["neck"] + ruff
    ragged = noise(points, (45, 70, 35)) * 0.2 * coat.grizzle
    spine = np.interp(x, [rig.hips[0], rig.shoulders[0]], [rig.hips[2], rig.shoulders[2]])
    level = (z - spine) / body.chest + ragged
    brush(coat.back, trunk * ramp(level, 0.05, 0.85))
    brush(coat.belly, parts["trunk"] * ramp(level, -0.35, -0.75))
    brush(
        coat.legs,
        (parts["leg"] + parts["haunch"] + parts["foot"]) * ramp(z / body.shoulder_height, 0.8, 0.42),
    )
    brush(coat.belly, (parts["leg"] + parts["haunch"]) * ramp(-normals[:, 1] * np.sign(y), 0.3, 0.9) * 0.6)
    brush(coat.feet, ramp(z / rig.species.legs.thickness, 3.0, 2.0))

    offset = points - rig.neck_middle
    axis = rising(rig.species.neck.angle)
    nape = unit(offset - (offset @ axis)[:, None] * axis) @ rising(rig.species.neck.angle + 90) + ragged
    brush(coat.ruff, neck)
    brush(coat.nape or coat.back, neck * ramp(nape, 0.35, 1.1) * 0.85)
    bib = ramp(norm(points - rig.jaw) / head.skull, 2.1 + 3 * coat.mask, 1.2 + 2 * coat.mask)
    brush(coat.throat, neck * ramp(nape, -0.15, -0.6) * bib)

    on_head = (points - rig.skull) / head.skull
    forward, up = on_head @ rig.gaze, on_head @ rig.crown
    brush(coat.face, parts["head"])
    brush(coat.back, parts["head"] * ramp(np.abs(on_head[:, 1]), 0.6, 0.1) * ramp(up, 0, 0.5) * 0.6)
    cheek_line = -0.6 + 0.62 * coat.mask - 0.1 * coat.mask * np.maximum(forward, 0)
    brush(coat.throat, parts["head"] * ramp(up - cheek_line, 0.14, -0.14))
    brush(coat.throat, parts["head"] * ramp(norm(points - rig.nose) / head.muzzle, 1.7, 1.1) * 0.5)
    if "sideburn" in parts:
        brush(coat.throat, parts["sideburn"])
        brush(coat.tail_tip, parts["sideburn"] * ramp(norm(on_head), 1.35, 1.65) * 0.8)
    opening = normals @ X * 0.8 + normals @ Y * np.sign(y) * 0.6
    brush(coat.ear_backs or coat.back, parts["ear"] * (1.0 if coat.ear_backs else 0.8))
    brush(coat.ears, parts["ear"] * ramp(opening, 0.55, 0.9))
    if coat.ear_tips:
        up_the_ear = np.minimum(*(norm(points - root) for root in rig.ears.values())) / head.ear_length
        brush(coat.ear_tips, parts["ear"] * ramp(up_the_ear, 0.72, 0.86))

    seat = rig.hips + vec(-1.0, 0, -0.3) * body.rump
    from_seat = norm((points - seat) * (1.3, 0.9, 0.55)) / body.rump / coat.patch_size
    brush(coat.rump or coat.belly, ramp(from_seat, 0.85, 0.55) * coat.rump_patch)
    root, _, tip = rig.tail
    upper_side = normals @ unit(np.cross(Y, tip - root))
    brush(mix(coat.rump or coat.belly, coat.flank, 1 - coat.rump_patch), parts["tail"])
    brush(coat.back, parts["tail"] * ramp(upper_side + ragged, 0.0, 0.7) * 0.9)
    from_tip = norm(points - tip) / rig.species.tail.length
    brush(
        coat.tail_tip,
        parts["tail"] * ramp(from_tip, 0.3 * coat.tip_length + 0.1, 0.3 * coat.tip_length - 0.1),
    )

    if coat.cape:
        fore = ramp((x - rig.middle[0]) / body.length + ragged * 0.2, 0.0, 0.1)
        wool = mix(
            coat.ruff,
            coat.cape,
            ramp(level + noise(points, 60, seed=5) * 0.3, -0.7, 1.1) * ramp(x, rig.poll[0], rig.shoulders[0]),
        )
        brush(wool, (trunk + neck) * fore + parts.get("cape", 0))
    for part, colour in (
        ("cape", None if coat.cape else coat.ruff),
        ("beard", coat.ruff),
        ("crest", coat.back),
    ):
        if colour and part in parts:
            brush(colour, parts[part])

    if coat.spots:
        brush(coat.belly, trunk * _spots(rig, points, spine) * coat.spots)
    if coat.stripes:
        around = np.arctan2(np.abs(y), z - spine) + noise(points, 25, seed=6) * 0.05
        brush(
            coat.belly,
            (trunk + neck * 0.6)
            * ramp(-np.cos(around * 9.5), -0.1, 0.5)
            * ramp(around, 2.1, 1.9)
            * coat.stripes,
        )
    if coat.dapples:
        brush(
            coat.tail_tip,
            (trunk + parts["leg"] + neck * 0.5) * _dapples(points, body.chest * 0.42) * coat.dapples,
        )
    mottle = 0.045 * noise(points, 22, seed=2) + 0.09 * coat.grizzle * noise(points, (50, 190, 150), seed=3)
    return colours * (1 + mottle)[:, None]


def _dapples(points: Array, spacing: float) -> Array:
    """Small spots all over, no two closer than `spacing`."""
    gap = np.full(len(points), np.inf)
    for index in np.random.default_rng(7).permutation(len(points)):
        if gap[index] > spacing:
            gap = np.minimum(gap, norm(points - points[index]))
    return ramp(gap / spacing, 0.36, 0.18)


def _spots(rig: Rig, points: Array, spine: Array) -> Array:
    """Staggered rows on each side of the spine."""
    body = rig.species.body
    rng = np.random.default_rng(4)
    around = np.arctan2(np.abs(points[:, 1]), points[:, 2] - spine) * body.chest
    spots = np.zeros(len(points))
    pitch = body.chest * 0.62
    for row, angle in enumerate((0.3, 0.82, 1.35)):
        for x in np.arange(rig.hips[0] - pitch * (0.7 - row % 2 / 2), rig.shoulders[0] + pitch * 0.2, pitch):
            dx, dy = rng.normal(0, pitch * 0.07, 2)
            gap = np.hypot((points[:, 0] - x + dx) * 0.85, around - angle * body.chest + dy)
            spots = np.maximum(spots, ramp(gap / pitch, 0.26, 0.16))
    return spots
