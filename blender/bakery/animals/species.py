"""What an animal's model file says. docs/sprites.md explains the keys."""

from dataclasses import dataclass
from typing import Annotated

from ..schema import Amount, Colour, Degrees, Factor, Length


@dataclass(frozen=True)
class Body:
    length: Length  # from hips to shoulders
    shoulder_height: Length
    hip_height: Length
    chest: Length  # this and the next two are radii
    waist: Length
    rump: Length
    width: Factor


@dataclass(frozen=True)
class Neck:
    length: Length
    angle: Degrees
    base: Length
    top: Length
    ruff: Amount = 0.0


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


@dataclass(frozen=True)
class Legs:
    thickness: Length
    hock: Annotated[float, 0.15, 0.5]  # as a share of the leg's height
    hooves: bool


@dataclass(frozen=True)
class Tail:
    length: Length
    thickness: Length
    angle: Degrees
    run_lift: Degrees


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
    mask: Amount = 0.0
    spots: Amount = 0.0
    grizzle: Amount = 0.0


@dataclass(frozen=True)
class Gait:
    walk: Length  # strides
    trot: Length
    run: Length
    bounce: Amount
    hunter: bool = False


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
