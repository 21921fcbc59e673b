"""Every sound by name, and its file."""

import wave
import zlib
from collections.abc import Callable
from pathlib import Path

import beds
import calls
import measures
import numpy as np
from synthesis import RATE, Dice, Signal, audible_band, faded

FOLDER = Path(__file__).resolve().parent.parent / "godot" / "sounds"
# All are equally loud, and the viewer mixes them.
LOUDNESS = -24.0
FULL_SCALE = 32_767

BEDS: dict[str, Callable[[Dice], Signal]] = {
    bed.__name__: bed for bed in (beds.wind, beds.water, beds.rain, beds.insects)
}
CALLS: dict[str, Callable[[Dice], Signal]] = {
    f"{call.__name__}_{take}": call
    for call, takes in ((calls.bird, 5), (calls.hooves, 2), (calls.bark, 2), (calls.howl, 3))
    for take in range(takes)
}
NAMES = [*BEDS, *CALLS]


def make(name: str) -> Signal:
    """The name seeds the dice, so a sound is the same each time."""
    signal = audible_band((BEDS | CALLS)[name](np.random.default_rng(zlib.crc32(name.encode()))))
    signal = faded(signal, beds.OVERLAP_SECONDS if name in BEDS else 0.01)
    return signal * 10 ** ((LOUDNESS - measures.loudness(signal)) / 20)


def write(name: str, signal: Signal) -> None:
    if measures.peak(signal) >= 0:
        raise ValueError(f"{name} would clip")
    with wave.open(str(FOLDER / f"{name}.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(np.round(signal * FULL_SCALE).astype("<i2").tobytes())


def read(name: str) -> Signal:
    with wave.open(str(FOLDER / f"{name}.wav")) as file:
        return np.frombuffer(file.readframes(file.getnframes()), "<i2").astype(np.float64) / FULL_SCALE
