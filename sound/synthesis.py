"""The few tools from which every sound is made."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

Signal = NDArray[np.float64]
Dice = np.random.Generator

RATE = 22_050
# Nothing is made above this, so whatever is found there later is a click.
HIGHEST_HZ = 9_000.0


def clock(seconds: float) -> Signal:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def filtered(signal: Signal, gain: Callable[[Signal], Signal]) -> Signal:
    """Scales each frequency. The signal counts as a loop, so its end bleeds into its start."""
    hertz = np.fft.rfftfreq(len(signal), 1 / RATE).astype(np.float64)
    return np.fft.irfft(np.fft.rfft(signal) * gain(np.maximum(hertz, 1e-3)), len(signal))


def band(centre: float, octaves: float) -> Callable[[Signal], Signal]:
    return lambda hertz: np.exp(-0.5 * (np.log2(hertz / centre) / octaves) ** 2)


def unit(signal: Signal) -> Signal:
    return signal / np.sqrt(np.mean(signal**2))


def noise(dice: Dice, seconds: float, centre: float, octaves: float) -> Signal:
    return unit(filtered(dice.standard_normal(len(clock(seconds))), band(centre, octaves)))


def drift(dice: Dice, seconds: float, hertz: float) -> Signal:
    """Wanders between -1 and 1, about `hertz` times a second."""
    wander = noise(dice, seconds, hertz, 0.8)
    return wander / np.abs(wander).max()


def curve(seconds: float, points: Sequence[tuple[float, float]]) -> Signal:
    """Eases through points, each a share of the time and a value."""
    shares, values = zip(*points, strict=True)
    place = np.interp(clock(seconds) / seconds, shares, np.arange(len(points)))
    eased = np.floor(place) + 0.5 - 0.5 * np.cos(np.pi * (place % 1))
    return np.interp(eased, np.arange(len(points)), values)


def voice(pitch: Signal, harmonics: Sequence[float]) -> Signal:
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    return np.sum([size * np.sin(number * phase) for number, size in enumerate(harmonics, 1)], axis=0)


def struck(seconds: float, attack: float) -> Signal:
    """Rises in `attack` seconds, and has died away by the end."""
    time = clock(seconds)
    return (1 - np.exp(-((time / attack) ** 2))) * np.exp(-5 * time / seconds) * (1 - time / seconds)


def add(mix: Signal, at: float, part: Signal) -> None:
    room = mix[round(at * RATE) :][: len(part)]
    room += part[: len(room)]


def outdoors(dice: Dice, dry: Signal, tail: float, wet: float) -> Signal:
    """Adds the echo of woods. It is baked in, because a browser plays no effects."""
    echo = noise(dice, tail, 900, 2.0) * struck(tail, 0.05)
    length = len(dry) + len(echo)
    spectrum = np.fft.rfft(dry, length) * np.fft.rfft(echo / np.linalg.norm(echo), length)
    mix = wet * np.fft.irfft(spectrum, length)
    add(mix, 0, dry)
    return mix


def audible_band(signal: Signal) -> Signal:
    return filtered(signal, lambda hertz: np.interp(hertz, [20, 45, 7_500, HIGHEST_HZ], [0, 1, 1, 0]))


def faded(signal: Signal, seconds: float) -> Signal:
    """Two such fades, one going out and one coming in, add up to a steady power."""
    ramp = np.sin(0.5 * np.pi * clock(seconds) / seconds)
    return signal * np.concatenate([ramp, np.ones(len(signal) - 2 * len(ramp)), ramp[::-1]])
