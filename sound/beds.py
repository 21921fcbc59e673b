"""The sounds that go on and on. The viewer starts each again while its last playing fades."""

import numpy as np
from synthesis import Dice, Signal, add, clock, drift, noise, struck, unit, voice

SECONDS = 10.0
# `SoundBed.OVERLAP_SECONDS` in the viewer.
OVERLAP_SECONDS = 2.0


def wind(dice: Dice) -> Signal:
    gust = 1 + 0.4 * drift(dice, SECONDS, 0.25)
    leaves = noise(dice, SECONDS, 3_200, 0.8) * (1 + 0.5 * drift(dice, SECONDS, 9))
    body = noise(dice, SECONDS, 230, 0.9) + 0.45 * gust * noise(dice, SECONDS, 620, 0.35)
    return gust * body + 0.12 * gust**3 * leaves


def water(dice: Dice) -> Signal:
    """A brook is mostly bubbles, each ringing a little higher as it nears the surface."""
    bubbles = np.zeros_like(clock(SECONDS))
    for at in dice.uniform(0, SECONDS, 2_200):
        pitch = 380 * 2 ** dice.uniform(0, 2.8)
        life = 45 / pitch
        ring = voice(pitch * (1 + 0.5 * clock(life) / life), [1]) * struck(life, 0.002)
        add(bubbles, at, ring * dice.uniform(0.25, 1) ** 3)
    rush = noise(dice, SECONDS, 1_100, 1.3) * (1 + 0.3 * drift(dice, SECONDS, 3))
    return unit(bubbles) + 0.4 * rush


def rain(dice: Dice) -> Signal:
    drops = np.zeros_like(clock(SECONDS))
    for at in dice.uniform(0, SECONDS, 3_000):
        splash = noise(dice, 0.02, 1_200 * 2 ** dice.uniform(0, 2.2), 0.3) * struck(0.02, 0.0008)
        add(drops, at, splash * dice.uniform(0.3, 1) ** 3)
    hiss = noise(dice, SECONDS, 3_000, 1.3) + 0.35 * noise(dice, SECONDS, 400, 1.0)
    return 0.7 * unit(drops) + hiss * (1 + 0.12 * drift(dice, SECONDS, 0.4))


def insects(dice: Dice) -> Signal:
    """Crickets near and far, each with its own pitch and beat."""
    time = clock(SECONDS)
    chorus = np.zeros_like(time)
    for nearness in np.linspace(1, 0.3, 12):
        beat = (time * dice.uniform(1.7, 3.1) + dice.random() + 0.08 * drift(dice, SECONDS, 0.4)) % 1
        chirp = np.sin(np.pi * np.minimum(beat / 0.4, 1)) ** 2
        strokes = np.sin(np.pi * dice.uniform(26, 34) * time) ** 4
        pitch = dice.uniform(3_300, 4_700) * (1 + 0.015 * strokes)
        chorus += nearness * chirp * strokes * voice(pitch, [1])
    return unit(chorus) + 0.25 * noise(dice, SECONDS, 4_200, 0.15)
