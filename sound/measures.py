"""What can be known of a sound without ears. Levels are in decibels below full scale."""

import numpy as np
from synthesis import HIGHEST_HZ, RATE, Signal, add, filtered


def decibels(amplitude: float) -> float:
    return float(20 * np.log10(max(amplitude, 1e-9)))


def peak(signal: Signal) -> float:
    return decibels(np.abs(signal).max())


def levels(signal: Signal) -> Signal:
    """The root mean square of each 0.4 seconds, every 0.1 seconds."""
    windows = np.lib.stride_tricks.sliding_window_view(signal**2, round(0.4 * RATE))[:: RATE // 10]
    return 10 * np.log10(windows.mean(axis=1) + 1e-18)


def loudness(signal: Signal) -> float:
    return float(levels(signal).max())


def worst_click(signal: Signal) -> float:
    """The peak above the band that sounds are made in. A jump, from silence too, spreads up there."""
    edge = HIGHEST_HZ + 500
    return peak(filtered(np.pad(signal, 512), lambda hertz: np.interp(hertz, [edge, edge + 500], [0, 1])))


def seam(signal: Signal, overlap: float, late: float = 0.0) -> float:
    """How far the level strays from its usual range while a second playing takes over from the first."""
    fade, again = round(overlap * RATE), len(signal) / RATE - overlap + late
    twice = np.concatenate([signal, np.zeros(len(signal) + RATE)])
    add(twice, again, signal)
    usual, joined = levels(signal[fade:-fade]), levels(twice[len(signal) - fade : len(signal) + RATE // 2])
    return float(max(usual.min() - joined.min(), joined.max() - usual.max(), 0))


def spectrogram(signal: Signal) -> Signal:
    """Levels, with a row for each frequency from the lowest, and a column for each 128 samples."""
    frames = np.lib.stride_tricks.sliding_window_view(signal, 512)[::128] * np.hanning(512)
    return 20 * np.log10(np.abs(np.fft.rfft(frames)).T / 128 + 1e-9)


def centroid(signal: Signal) -> float:
    """The mean frequency of its power, in hertz."""
    power = 10 ** (spectrogram(signal) / 10)
    return float(np.average(np.fft.rfftfreq(512, 1 / RATE), weights=power.sum(axis=1)))
