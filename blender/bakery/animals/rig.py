"""The skeleton that all species share, and how a pose moves its bones."""

from dataclasses import dataclass

import numpy as np

from ..geometry import Array, X, Y, Z, mix, norm, rising, shift, transform, turn, unit, vec
from .species import Species

LEGS = ("fore_left", "fore_right", "hind_left", "hind_right")
SIDES = {"left": 1, "right": -1}

# A raised leg that folded further would push its knee out through the back.
_TIGHTEST_FOLD = 0.6
# A hind leg folded over a long foot, in shares of the hip's height.
_CROUCHED = [(0, 1), (0.36, 0.62), (-0.26, 0.26), (0.2, 0)]


@dataclass(frozen=True)
class Step:
    """Where a foot is, from where it stands."""

    forward: float = 0.0
    up: float = 0.0
    out: float = 0.0
    curl: float = 0.0  # degrees that the shank swings back
    lean: float = 1.0  # how far the shank follows the line of the leg


@dataclass(frozen=True)
class Pose:
    """Angles are in degrees, and positive ones raise the part or turn it left."""

    forward: float = 0.0
    up: float = 0.0
    pitch: float = 0.0
    arch: float = 0.0
    neck: float = 0.0
    reach: float = 0.0  # the share by which the neck lengthens
    head: float = 0.0  # from the horizon, whatever the neck does
    look: float = 0.0
    jaw: float = 0.0
    ears_back: tuple[float, float] = (0.0, 0.0)
    tail: float = 0.0
    wag: float = 0.0
    steps: tuple[Step, ...] = (Step(),) * 4


class Rig:
    """The joints of a species as it stands."""

    def __init__(self, species: Species) -> None:
        self.species = species
        body, neck, head, tail = species.body, species.neck, species.head, species.tail
        self.shoulders = vec(body.length * 0.42, 0, body.shoulder_height)
        self.hips = vec(-body.length * 0.58, 0, body.hip_height)
        self.middle = (self.shoulders + self.hips) / 2

        self.neck_base = self.shoulders + vec(0.4, 0, 0.2) * body.chest
        self.poll = self.neck_base + rising(neck.angle) * neck.length
        self.neck_middle = (self.neck_base + self.poll) / 2 - rising(neck.angle + 90) * neck.length * 0.06
        self.gaze, self.crown = rising(head.angle), rising(head.angle + 90)
        self.skull = self.poll + self.gaze * head.skull * 0.35
        self.nose = self.on_head(head.muzzle_length / head.skull, 0, -0.25)
        self.jaw = self.on_head(0.2, 0, -0.55)
        self.ears = {side: self.on_head(-0.4, 0.58 * sign, 0.6) for side, sign in SIDES.items()}
        spread, lean = np.radians(head.ear_spread), X * (0.02 if head.pointed_ears else 0.3)
        self.ear_lines = {
            side: unit(Z * np.cos(spread) + Y * sign * np.sin(spread) - lean) for side, sign in SIDES.items()
        }

        root = self.hips + rising(145) * body.rump * 0.9
        bend = root + rising(180 - tail.angle * 0.7) * tail.length * 0.45
        self.tail = (root, bend, bend + rising(180 - tail.angle * 1.15) * tail.length * 0.55)
        self.legs = {name: self._leg(name) for name in LEGS}

    def on_head(self, forward: float, left: float, up: float) -> Array:
        """A point given in skull radii from the skull's centre."""
        return self.skull + (self.gaze * forward + Y * left + self.crown * up) * self.species.head.skull

    def _leg(self, name: str) -> Array:
        """Shoulder, elbow, wrist and foot; or hip, knee, hock and foot."""
        body, legs = self.species.body, self.species.legs
        if name.startswith("fore"):
            top, girth = self.shoulders + vec(0.15, 0, 0.15) * body.chest, body.chest
            outline = [(0, 1), (-0.1, 0.66), (-0.055, legs.hock * 0.95), (-0.055, 0)]
        else:
            top, girth = self.hips, body.rump
            outline = [(0, 1), (0.09, 0.69), (-0.14, legs.hock * 1.08), (-0.1, 0)]
            outline = mix(outline, _CROUCHED, legs.crouch).tolist()
        side = SIDES[name.split("_")[1]] * girth * body.width
        joints = np.array([vec(top[0] + x * top[2], side * (0.5 + 0.06 * z), z * top[2]) for x, z in outline])
        joints[3, 2] = legs.thickness * 1.7
        return joints

    def bones(self, pose: Pose) -> dict[str, Array]:
        """The matrix that takes each bone from standing to posed."""
        trunk = shift(vec(pose.forward, 0, pose.up)) @ turn(-Y, pose.pitch, self.middle)
        chest = trunk @ turn(Y, pose.arch, self.middle)
        hips = trunk @ turn(-Y, pose.arch, self.middle)
        bones = {"chest": chest, "hips": hips}

        def bend(parent: Array, joint: Array, up: float, left: float) -> Array:
            return parent @ turn(Z, left, joint) @ turn(-Y, up, joint)

        stretch = shift((self.poll - self.neck_base) * pose.reach / 2)
        bones["neck"] = bend(chest, self.neck_base, pose.neck * 0.78, 0) @ stretch
        bones["nape"] = bend(bones["neck"], self.neck_middle, pose.neck * 0.22, pose.look * 0.35) @ stretch
        poll = transform(bones["nape"], self.poll)
        bones["head"] = bend(shift(poll - self.poll), self.poll, pose.head, pose.look)
        bones["jaw"] = bend(bones["head"], self.jaw, -pose.jaw, 0)
        for (side, sign), back in zip(SIDES.items(), pose.ears_back, strict=True):
            bones[f"ear_{side}"] = bend(bones["head"], self.ears[side], back, sign * back * 0.6)
        bones["tail"] = bend(hips, self.tail[0], -pose.tail * 0.8, pose.wag * 0.6)
        bones["tail_tip"] = bend(bones["tail"], self.tail[1], -pose.tail * 0.35, pose.wag * 0.6)

        for name, step in zip(LEGS, pose.steps, strict=True):
            standing = self.legs[name]
            posed = self._reach(name, step, chest if name.startswith("fore") else hips)
            for index in range(3):
                bones[f"{name}_{index}"] = _align(standing[index : index + 2], posed[index : index + 2])
            flick = turn(Y, max(step.curl, 0) * 1.2, standing[3])
            bones[f"{name}_foot"] = shift(posed[3] - standing[3]) @ flick
        return bones

    def _reach(self, name: str, step: Step, girdle: Array) -> Array:
        """Places a planted foot exactly, and bends the leg to suit. A leg that is too short stretches."""
        standing = self.legs[name]
        top = transform(girdle, standing[0])
        foot = standing[3] + vec(step.forward, step.out * np.sign(standing[3, 1]), step.up)
        swing = _slope(foot - top) - _slope(standing[3] - standing[0])
        hock = foot + transform(turn(Y, step.curl - swing * step.lean), standing[2] - standing[3])
        upper, lower = norm(np.diff(standing[:3], axis=0))
        span = float(norm(hock - top))
        if step.up and span < _TIGHTEST_FOLD * (upper + lower):
            drop = Z * min(_TIGHTEST_FOLD * (upper + lower) - span, step.up * 0.7)
            hock, foot = hock - drop, foot - drop
            span = float(norm(hock - top))
        along = np.clip((upper**2 - lower**2 + span**2) / (2 * span), -upper, None)
        if span > upper + lower:
            along = span * upper / (upper + lower)
        sideways = unit(np.cross(hock - top, Y)) * (-1 if name.startswith("fore") else 1)
        knee = mix(top, hock, along / span) + sideways * np.sqrt(max(upper**2 - along**2, 0))
        return np.array([top, knee, hock, foot])


def _slope(limb: Array) -> float:
    """Degrees forward of straight down."""
    return float(np.degrees(np.arctan2(limb @ X, -limb @ Z)))


def _align(standing: Array, posed: Array) -> Array:
    def frame(start: Array, end: Array) -> Array:
        ahead = unit(np.cross(end - start, Y))
        matrix = shift(start)
        matrix[:3, :3] = np.stack([end - start, ahead, unit(np.cross(end - start, ahead))], axis=1)
        return matrix

    return frame(*posed) @ np.linalg.inv(frame(*standing))
