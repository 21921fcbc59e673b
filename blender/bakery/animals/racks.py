"""The shapes of branching antlers."""

from typing import NamedTuple

Offset = tuple[float, float, float]  # forward, outward and up, in heights of the antlers


class Branch(NamedTuple):
    parent: int  # 0 is the skull, 1 the first branch, and so on
    place: int  # in tenths of the way along the parent
    pull: Offset  # what it bends toward
    end: Offset
    radius: float


RACKS = {
    # A red deer's stand upright, and fork at the top.
    "crowned": [
        Branch(0, 0, (-0.5, 0.62, 0.38), (-0.2, 0.46, 1.0), 0.028),
        Branch(1, 1, (0.26, 0.02, 0.0), (0.36, 0.06, 0.2), 0.018),
        Branch(1, 4, (0.24, 0.06, 0.02), (0.34, 0.08, 0.25), 0.019),
        Branch(1, 7, (0.18, -0.06, 0.04), (0.28, -0.14, 0.24), 0.018),
        Branch(1, 7, (-0.12, 0.08, 0.08), (-0.17, 0.16, 0.3), 0.017),
    ],
    # An elk's lie back over the shoulders, with a row of tines that rise from each beam.
    "swept": [
        Branch(0, 0, (-0.3, 0.6, 0.72), (-1.08, 0.42, 0.8), 0.027),
        Branch(1, 1, (0.24, 0.0, -0.04), (0.36, 0.0, 0.13), 0.016),
        Branch(1, 2, (0.22, 0.06, 0.0), (0.33, 0.1, 0.17), 0.016),
        Branch(1, 4, (0.15, 0.06, 0.04), (0.21, 0.1, 0.21), 0.015),
        Branch(1, 6, (0.12, 0.0, 0.18), (0.11, -0.03, 0.42), 0.018),
        Branch(1, 8, (0.02, 0.0, 0.14), (-0.04, -0.04, 0.29), 0.015),
    ],
    # A reindeer's curve back and then forward in a C, and end in fingers.
    "hooped": [
        Branch(0, 0, (-0.95, 0.56, 0.5), (0.1, 0.36, 1.1), 0.025),
        Branch(1, 1, (0.22, 0.1, 0.04), (0.48, 0.12, 0.24), 0.018),
        Branch(2, 6, (0.1, 0.0, 0.0), (0.2, 0.0, -0.02), 0.014),
        Branch(2, 6, (0.03, 0.0, 0.1), (0.04, 0.0, 0.2), 0.014),
        Branch(1, 5, (-0.1, 0.0, 0.0), (-0.19, 0.0, -0.03), 0.014),
        Branch(1, 7, (-0.1, 0.02, 0.1), (-0.13, 0.02, 0.24), 0.015),
        Branch(1, 8, (-0.06, 0.02, 0.11), (-0.05, 0.02, 0.25), 0.015),
        Branch(1, 9, (0.0, 0.02, 0.1), (0.05, 0.02, 0.2), 0.014),
    ],
}
