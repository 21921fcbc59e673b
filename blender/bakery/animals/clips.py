"""The animations, as poses of the rig."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import cos, pi, sin, tau

import numpy as np

from ..geometry import transform
from .rig import Pose, Rig, Step


@dataclass(frozen=True)
class Animation:
    poses: list[Pose]
    order: Sequence[int] = ()  # each pose in turn, unless given
    loop: bool = True
    stride: float | None = None
    seconds: float = 1.0


def animations(rig: Rig) -> dict[str, Animation]:
    hunter, hops = rig.species.gait.hunter, rig.species.gait.hops
    return {
        "idle": _idle(),
        "walk": _hop(rig) if hops else _walk(rig),
        **({"trot": _trot(rig)} if hunter else {}),
        "run": _bound(rig) if hops else _run(rig),
        "eat": _tear(rig) if hunter else _graze(rig),
        "drink": _drink(rig),
        "rest": _rest(rig),
        "lunge": _lunge(rig),
    }


def _cycle(frames: int, pose_at: Callable[[float], Pose]) -> list[Pose]:
    return [pose_at(frame / frames) for frame in range(frames)]


def _steps(
    phase: float, landings: Sequence[float], stride: float, duty: float, lift: float, curl: float
) -> tuple[Step, ...]:
    """Each foot lands at its phase, and for `duty` of the cycle moves back exactly as fast as the ground."""
    steps = []
    sweep = stride * duty
    for leg, landing in enumerate(landings):
        since = (phase - landing) % 1
        if since <= duty:
            steps.append(Step(forward=sweep / 2 - stride * since))
            continue
        t = (since - duty) / (1 - duty)
        # The foot leaves and lands still moving backward, which gives a gallop its reach.
        follow_through = stride * (1 - duty) * 0.6 * t * (1 - t) * (1 - 2 * t)
        forward = sweep * (t * t * (3 - 2 * t) - 0.5) - follow_through
        fold = sin(pi * t**0.8) ** 1.5 * (1.0 if leg < 2 else -0.12)
        steps.append(
            Step(forward, up=lift * (1.0 if leg < 2 else 0.7) * sin(pi * t) ** 0.8, curl=curl * fold)
        )
    return tuple(steps)


def _idle() -> Animation:
    glance = [Pose(look=-7.0 * i, head=1.0 * i, wag=4.0 * i) for i in range(4)]
    flick = [Pose(ears_back=(22.0 * i, 0), tail=9.0 * i, wag=-13.0 * i) for i in (1, 2)]
    order = [0] * 6 + [1, 2] + [3] * 9 + [2, 1] + [0] * 7 + [4, 5, 4, 0, 4, 5, 4] + [0] * 7
    return Animation(glance + flick, order, seconds=4.0)


def _walk(rig: Rig) -> Animation:
    stride, leg = rig.species.gait.walk, rig.species.body.shoulder_height

    def pose(phase: float) -> Pose:
        nod = sin(2 * tau * phase)
        return Pose(
            up=leg * (-0.035 + 0.009 * nod),
            pitch=-0.8 * nod,
            neck=-6 + 2.5 * nod,
            head=1.5 * nod,
            wag=9 * sin(tau * phase),
            tail=6,
            steps=_steps(phase, (0.25, 0.75, 0, 0.5), stride, 0.6, leg * 0.13, 55),
        )

    return Animation(_cycle(12, pose), stride=stride)


def _trot(rig: Rig) -> Animation:
    stride, leg = rig.species.gait.trot, rig.species.body.shoulder_height

    def pose(phase: float) -> Pose:
        spring = cos(2 * tau * (phase - 0.45))
        return Pose(
            up=leg * (-0.05 + 0.022 * spring),
            neck=-14 - 2 * spring,
            tail=rig.species.tail.run_lift * 0.55 - 4 * spring,
            wag=6 * sin(tau * phase),
            steps=_steps(phase, (0, 0.5, 0.5, 0), stride, 0.4, leg * 0.19, 75),
        )

    return Animation(_cycle(10, pose), stride=stride)


def _run(rig: Rig) -> Animation:
    gait, leg = rig.species.gait, rig.species.body.shoulder_height

    def pose(phase: float) -> Pose:
        # The hind feet push off by 0.3, the body flies stretched out, and the forefeet land from 0.52.
        flight = cos(tau * (phase - 0.4))
        rear = sin(tau * (phase + 0.08))
        return Pose(
            up=leg * (-0.035 + 0.075 * gait.bounce * (flight + 0.45)),
            pitch=(4 + 5 * gait.bounce) * rear,
            arch=3 - 9 * flight,
            neck=-19 - 7 * rear - 6 * flight,
            head=6,
            jaw=14 if gait.hunter else 0,
            ears_back=(35, 35),
            tail=rig.species.tail.run_lift - 12 * rear,
            steps=_steps(
                phase, (0.52, 0.62, 0.08, 0.0), gait.run, 0.23, leg * (0.24 + 0.14 * gait.bounce), 85
            ),
        )

    return Animation(_cycle(10, pose), stride=gait.run)


def _hop(rig: Rig) -> Animation:
    """The forefeet reach out, and the hind feet swing up to them together."""
    stride, leg = rig.species.gait.walk, rig.species.body.hip_height

    def pose(phase: float) -> Pose:
        stretch, rear = cos(tau * (phase - 0.45)), sin(tau * (phase - 0.03))
        return Pose(
            up=leg * 0.15 * (1 + cos(tau * (phase - 0.55))),
            pitch=13 * rear - 2,
            arch=3 - 8 * stretch,
            neck=-8 - 8 * rear,
            ears_back=(12 + 9 * rear,) * 2,
            tail=10 - 12 * rear,
            steps=_steps(phase, (0.54, 0.6, 0, 0), stride, 0.44, leg * 0.3, 60),
        )

    return Animation(_cycle(12, pose), stride=stride)


def _bound(rig: Rig) -> Animation:
    """A long, stretched leap from both hind feet, and a landing curled up."""
    gait, leg = rig.species.gait, rig.species.body.hip_height

    def pose(phase: float) -> Pose:
        flight, rear = cos(tau * (phase - 0.38)), sin(tau * (phase + 0.08))
        rise = leg * 0.3 * gait.bounce * max(flight, 0) ** 2
        steps = _steps(phase, (0.58, 0.66, -0.02, -0.02), gait.run, 0.19, leg * 0.35, 70)
        # In the air the forefeet reach ahead and the hind feet trail.
        spread = max(cos(tau * (phase - 0.42)), 0)
        return Pose(
            up=leg * 0.08 + rise,
            pitch=15 * rear,
            arch=4 - 11 * flight,
            neck=-16 - 9 * rear - 10 * flight,
            ears_back=(42 - 10 * rear,) * 2,
            tail=rig.species.tail.run_lift - 12 * rear,
            steps=tuple(
                Step(step.forward + leg * ahead * spread, step.up + rise, curl=step.curl + curl * spread)
                if step.up
                else step
                for step, (ahead, curl) in zip(steps, [(0.45, 0)] * 2 + [(-0.85, 45)] * 2, strict=True)
            ),
        )

    return Animation(_cycle(10, pose), stride=gait.run)


def _stoop(rig: Rig, head: float, nose_height: float, steps: tuple[Step, ...]) -> Pose:
    """Lowers the neck until the nose is at a height, or as near as it gets."""
    leg, depth = rig.species.body.shoulder_height, rig.species.gait.stoop
    nose_height += rig.species.head.muzzle * rig.species.head.overhang * 0.6
    stance = Pose(
        up=-0.06 * leg * depth,
        pitch=-7 * depth,
        reach=0.2 * depth,
        head=head - rig.species.head.angle,
        steps=steps,
    )
    poses = [replace(stance, neck=float(angle)) for angle in np.arange(0, -rig.species.neck.angle - 60, -2)]
    return min(poses, key=lambda pose: abs(transform(rig.bones(pose)["head"], rig.nose)[2] - nose_height))


def _graze(rig: Rig) -> Animation:
    down = _stoop(rig, rig.species.gait.graze, 0.035, (Step(0.06), Step(-0.05), Step(-0.02), Step(0.04)))
    poses = [
        replace(down, neck=down.neck + 2.0 * i, head=down.head + 3 * i, jaw=9.0 * (i % 2), wag=7.0 * i)
        for i in range(4)
    ]
    return Animation(poses, [0, 1, 0, 1, 0, 0, 1, 2, 3, 2, 3, 2, 3, 2, 1, 0], seconds=2.0)


def _tear(rig: Rig) -> Animation:
    meal = min(0.07, 0.26 * rig.species.body.shoulder_height)
    down = _stoop(rig, -42, meal, (Step(0.07, out=0.015), Step(0.04, out=0.015), Step(-0.03), Step(0.02)))
    tugs = [
        replace(down, forward=-0.012 * i, neck=down.neck + 3.5 * i, look=look, tail=12, wag=-look)
        for i, look in enumerate((0.0, 7.0, -8.0, 10.0))
    ]
    bite = replace(tugs[0], forward=0.008, jaw=24, head=down.head + 8)
    return Animation([*tugs, bite], [4, 0, 4, 0, 1, 2, 3, 2, 3, 1, 0, 0], seconds=1.3)


def _drink(rig: Rig) -> Animation:
    down = _stoop(
        rig,
        max(rig.species.gait.graze, -50),
        0.025,
        (Step(0.06, out=0.035), Step(0.06, out=0.035), Step(), Step(0.02)),
    )
    poses = [
        replace(down, head=down.head + 2 * i, jaw=6.0 * i, ears_back=(8.0 * i, 4.0 * i)) for i in range(3)
    ]
    return Animation(poses, [0, 1, 2, 1], seconds=0.7)


def _rest(rig: Rig) -> Animation:
    body = rig.species.body
    leg = body.shoulder_height
    if rig.species.legs.hooves:
        fore = Step(leg * 0.06, out=0.012, curl=90, lean=0)
    else:
        fore = Step(leg * 0.62, curl=-88, lean=0)
    hind = Step(leg * 0.3, out=body.rump * 0.5, curl=-82, lean=0)
    lying = Pose(
        up=body.chest * 0.88 - (leg + body.hip_height) / 2,
        pitch=3,
        neck=4 if rig.species.legs.hooves else 12,
        look=-14,
        tail=rig.species.tail.angle * -0.3,
        wag=50,
        steps=(fore, fore, hind, hind),
    )
    laid = 0.0
    if rig.species.legs.crouch:
        # It is half folded already, so it only sinks onto its feet and lays its ears back.
        paws, laid = (
            (Step(leg * 0.2, curl=-70, lean=0),) * 2 + (Step(out=body.rump * 0.2, curl=-15, lean=0),) * 2,
            50.0,
        )
        lying = replace(lying, neck=-12, steps=paws)
    poses = [
        replace(lying, up=lying.up + 0.003 * i, head=1.5 * i, ears_back=(laid, laid + 9.0 * i))
        for i in range(3)
    ]
    return Animation(poses, [0, 0, 0, 1, 2, 2, 2, 1], seconds=3.0)


def _lunge(rig: Rig) -> Animation:
    """A crouch, a spring and a landing: hunters snap, and others butt."""
    leg, hunter = rig.species.body.shoulder_height, rig.species.gait.hunter
    keys = [  # forward, up, pitch, arch, jaw, then the forefeet and the hind feet
        (-0.08, -0.17, -3, 8, 6, (0.05, 0, 0), (0.2, 0, 0)),
        (0.06, 0.02, 17, -2, 22, (0.3, 0.4, 70), (-0.2, 0, 0)),
        (0.2, 0.2, 12, -7, 36, (0.8, 0.62, 10), (-0.45, 0.2, 15)),
        (0.28, 0.18, -3, -5, 34, (0.9, 0.36, 0), (-0.3, 0.45, 20)),
        (0.22, -0.03, -12, 3, 0, (0.5, 0, 0), (0.1, 0.3, 15)),
        (0.08, -0.1, -4, 8, 0, (0.1, 0, 0), (0.3, 0, 0)),
    ]
    poses = [
        Pose(
            forward=forward * leg,
            up=up * leg,
            pitch=pitch,
            arch=arch,
            neck=-24 if hunter else -45,
            head=jaw * 0.45 if hunter else -40,
            jaw=jaw if hunter else 0,
            ears_back=(45, 45),
            tail=rig.species.tail.run_lift - pitch,
            steps=tuple(
                Step((ahead + stagger) * leg, lift * leg, curl=curl)
                for ahead, lift, curl in (fore, hind)
                for stagger in (0.05, -0.05)
            ),
        )
        for forward, up, pitch, arch, jaw, fore, hind in keys
    ]
    return Animation(poses, loop=False, seconds=0.6)
