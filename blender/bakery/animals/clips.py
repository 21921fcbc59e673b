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
    hunter = rig.species.gait.hunter
    return {
        "idle": _idle(),
        "walk": _walk(rig),
        **({"trot": _trot(rig)} if hunter else {}),
        "run": _run(rig),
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


def _stoop(rig: Rig, head: float, nose_height: float, steps: tuple[Step, ...]) -> Pose:
    """Lowers the neck until the nose is at a height, or as near as it gets."""
    leg = rig.species.body.shoulder_height
    stance = Pose(up=-0.06 * leg, pitch=-7, reach=0.2, head=head - rig.species.head.angle, steps=steps)
    poses = [replace(stance, neck=float(angle)) for angle in np.arange(0, -rig.species.neck.angle - 60, -2)]
    return min(poses, key=lambda pose: abs(transform(rig.bones(pose)["head"], rig.nose)[2] - nose_height))


def _graze(rig: Rig) -> Animation:
    down = _stoop(rig, -68, 0.035, (Step(0.06), Step(-0.05), Step(-0.02), Step(0.04)))
    poses = [
        replace(down, neck=down.neck + 2.0 * i, head=down.head + 3 * i, jaw=9.0 * (i % 2), wag=7.0 * i)
        for i in range(4)
    ]
    return Animation(poses, [0, 1, 0, 1, 0, 0, 1, 2, 3, 2, 3, 2, 3, 2, 1, 0], seconds=2.0)


def _tear(rig: Rig) -> Animation:
    down = _stoop(rig, -42, 0.07, (Step(0.07, out=0.015), Step(0.04, out=0.015), Step(-0.03), Step(0.02)))
    tugs = [
        replace(down, forward=-0.012 * i, neck=down.neck + 3.5 * i, look=look, tail=12, wag=-look)
        for i, look in enumerate((0.0, 7.0, -8.0, 10.0))
    ]
    bite = replace(tugs[0], forward=0.008, jaw=24, head=down.head + 8)
    return Animation([*tugs, bite], [4, 0, 4, 0, 1, 2, 3, 2, 3, 1, 0, 0], seconds=1.3)


def _drink(rig: Rig) -> Animation:
    down = _stoop(rig, -50, 0.025, (Step(0.06, out=0.035), Step(0.06, out=0.035), Step(), Step(0.02)))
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
    poses = [replace(lying, up=lying.up + 0.003 * i, head=1.5 * i, ears_back=(0, 9.0 * i)) for i in range(3)]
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
