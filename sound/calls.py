"""The sounds that an animal makes once. Other dice give another animal."""

import numpy as np
from synthesis import (
    Dice,
    Signal,
    add,
    band,
    clock,
    curve,
    drift,
    filtered,
    noise,
    outdoors,
    struck,
    unit,
    voice,
)


def bird(dice: Dice) -> Signal:
    """A song of three phrases. Each repeats one whistled note, slowly or as a trill."""
    song, at = np.zeros_like(clock(3.0)), 0.02
    for phrase in dice.permutation([0.05, 0.11, 0.22]):
        length, key = phrase * dice.uniform(0.8, 1.2), dice.uniform(2_300, 4_300)
        shape = curve(length, [(share, 2 ** dice.uniform(-0.3, 0.3)) for share in (0, 0.35, 0.7, 1)])
        warble = 1 + dice.uniform(0, 0.04) * np.sin(2 * np.pi * dice.uniform(40, 90) * clock(length))
        swell, fall = curve(length, [(0, 0), (0.3, 1), (0.7, 0.8), (1, 0)]), dice.uniform(0.975, 1.01)
        for repeat in range(round(0.4 / length)):
            note = voice(key * fall**repeat * shape * warble, [1, 0.04])
            add(song, at, note * swell * dice.uniform(0.6, 1))
            at += length * 1.35
        at += dice.uniform(0.03, 0.12)
    return outdoors(dice, np.trim_zeros(song, "b"), 0.5, 0.25)


def hooves(dice: Dice) -> Signal:
    """Three strides of a gallop on turf, each of four beats and a leap."""
    run = np.zeros_like(clock(1.5))
    for stride in range(3):
        for beat, weight in ((0.0, 0.6), (0.07, 0.8), (0.16, 0.7), (0.22, 1.0)):
            thud = voice(dice.uniform(85, 120) * curve(0.13, [(0, 1.6), (0.3, 1), (1, 0.9)]), [1, 0.4])
            turf = 0.6 * noise(dice, 0.13, 520, 1.0) + 0.1 * noise(dice, 0.13, 2_800, 0.7)
            at = 0.03 + 0.43 * stride + beat + dice.uniform(-0.01, 0.01)
            add(run, at, weight * (thud + turf) * struck(0.13, 0.003))
    return run


def bark(dice: Dice) -> Signal:
    """A deer's alarm: short, hoarse and falling."""
    length = dice.uniform(0.24, 0.32)
    pitch = dice.uniform(250, 330) * curve(length, [(0, 0.8), (0.2, 1.15), (1, 0.62)])
    throat = unit(voice(pitch * (1 + 0.09 * drift(dice, length, 70)), [n**-0.7 for n in range(1, 15)]))
    rasp = (throat + 0.6 * noise(dice, length, 1_400, 1.2)) * (1 + 0.6 * drift(dice, length, 55))
    mouth = filtered(rasp, lambda hz: band(680, 0.5)(hz) + band(1_450, 0.25)(hz) + band(2_600, 0.2)(hz) / 2)
    swell = curve(length, [(0, 0), (0.1, 1), (0.45, 0.7), (1, 0)])
    return outdoors(dice, np.concatenate([np.zeros(400), mouth * swell]), 1.0, 0.35)


def howl(dice: Dice) -> Signal:
    """It rises, holds, breaks to a lower note and sinks away."""
    length, crack = dice.uniform(3.4, 4.4), dice.uniform(0.5, 0.7)
    tune = [(0, 0.62), (0.13, 1), (0.3, 1.04), (crack, 0.99), (crack + 0.035, 0.85), (0.88, 0.8), (1, 0.62)]
    waver = 1 + 0.014 * drift(dice, length, 1.5) + 0.005 * drift(dice, length, 7)
    pitch = dice.uniform(360, 500) * curve(length, tune) * waver
    swell = curve(length, [(0, 0), (0.12, 0.8), (0.35, 1), (0.75, 0.7), (1, 0)])
    # The mouth opens as it swells, which brightens the tone.
    tone = voice(pitch, [1, 0.12]) + swell**2 * voice(pitch, [0, 0.3, 0.14, 0.05, 0.02])
    return outdoors(dice, (tone + 0.025 * noise(dice, length, 1_000, 0.8)) * swell, 1.8, 0.4)
