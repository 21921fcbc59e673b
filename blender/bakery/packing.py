"""Lays rectangles out on pages."""

from dataclasses import dataclass

import numpy as np

from . import BakeError


@dataclass(frozen=True)
class Layout:
    places: list[tuple[int, int, int]]  # page, x and y of each rectangle
    pages: list[tuple[int, int]]  # width and height


def pack(sizes: list[tuple[int, int]], side: int, gap: int) -> Layout:
    """Fills shelves, tallest first, letting each rectangle slide up against those above it."""
    places = [(0, 0, 0)] * len(sizes)
    skylines = [np.zeros(side, int)]
    waiting = sorted(range(len(sizes)), key=lambda index: -sizes[index][1])
    if any(max(size) + gap > side for size in sizes):
        raise BakeError(f"a frame is larger than a page of {side} pixels: make the model smaller")
    while waiting:
        skyline, x, left_over = skylines[-1], 0, []
        for index in waiting:
            width, height = sizes[index][0] + gap, sizes[index][1] + gap
            y = int(skyline[x : x + width].max()) if x + width <= side else side
            if y + height > side:
                left_over.append(index)
                continue
            places[index] = (len(skylines) - 1, x + gap // 2, y + gap // 2)
            skyline[x : x + width] = y + height
            x += width
        if x == 0:
            skylines.append(np.zeros(side, int))
        waiting = left_over
    return Layout(places, [(int(np.count_nonzero(line)), int(line.max())) for line in skylines])
