"""What an animal's model file says. docs/reference/sprites.md explains the keys."""

from dataclasses import dataclass
from typing import Annotated, Literal

from ..schema import Amount, Colour, Degrees, Factor, Length

DARK = (0.09, 0.07, 0.07)


@dataclass(frozen=True)
class Body:
    length: Length  # from hips to shoulders
    shoulder_height: Length
    hip_height: Length
    chest: Length  # this and the next two are radii
    waist: Length
    rump: Length
    width: Factor
    hump: Amount = 0.0
    shag: Amount = 0.0
    bristles: Amount = 0.0


@dataclass(frozen=True)
class Neck:
    length: Length
    angle: Degrees
    base: Length
    top: Length
    ruff: Amount = 0.0
    mane: Amount = 0.0


@dataclass(frozen=True)
class Head:
    skull: Length
    muzzle_length: Length
    muzzle: Length
    angle: Degrees
    ear_length: Length
    ear_width: Length
    ear_spread: Degrees
    pointed_ears: bool = False
    cheeks: Amount = 0.0
    antlers: Amount = 0.0
    rack: Literal["crowned", "swept", "hooped"] = "crowned"
    shovel: Amount = 0.0
    palmate: bool = False
    horns: Amount = 0.0
    tusks: Amount = 0.0
    beard: Amount = 0.0
    sideburns: Amount = 0.0
    ear_tufts: Amount = 0.0
    overhang: Amount = 0.0
    snout: bool = False
    nose: Factor = 1.0
    eyes: Factor = 1.0


@dataclass(frozen=True)
class Legs:
    thickness: Length
    hock: Annotated[float, 0.15, 0.5]  # as a share of the leg's height
    hooves: bool
    crouch: Annotated[float, 0.0, 1.0] = 0.0


@dataclass(frozen=True)
class Tail:
    length: Length
    thickness: Length
    angle: Degrees
    run_lift: Degrees
    tassel: Amount = 0.0


@dataclass(frozen=True)
class Coat:
    back: Colour
    flank: Colour
    belly: Colour
    legs: Colour
    feet: Colour
    face: Colour
    throat: Colour
    ruff: Colour
    ears: Colour
    tail_tip: Colour
    rump_patch: Amount = 0.0
    patch_size: Factor = 1.0
    mask: Amount = 0.0
    spots: Amount = 0.0
    grizzle: Amount = 0.0
    stripes: Amount = 0.0
    dapples: Amount = 0.0
    tip_length: Factor = 1.0
    nose: Colour = DARK
    cape: Colour | None = None
    nape: Colour | None = None
    rump: Colour | None = None
    ear_backs: Colour | None = None
    ear_tips: Colour | None = None


@dataclass(frozen=True)
class Gait:
    walk: Length  # strides
    trot: Length
    run: Length
    bounce: Amount
    hunter: bool = False
    hops: bool = False
    graze: Degrees = -68.0  # the angle of the head
    stoop: Factor = 1.0


@dataclass(frozen=True)
class Species:
    length: Length  # the whole figure is scaled to this, from nose to tail
    body: Body
    neck: Neck
    head: Head
    legs: Legs
    tail: Tail
    coat: Coat
    gait: Gait
    detail: Annotated[float, 0.5, 2.0] = 1.0
    winter_coat: Coat | None = None
