"""What a step did to its agents, and the reward for it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray


@dataclass(frozen=True, eq=False)
class Outcome:
    """Each array has a row for each agent that there was before the step."""

    ids: NDArray[np.uint32]
    """The animal's id in its world."""
    before: NDArray[np.float32]
    """What it sensed when it chose."""
    cause: NDArray[np.int64]
    """What it died of, as an index into `weald.CAUSES`, or -1."""
    next_row: NDArray[np.int64]
    """Its row after the step, or -1 if it died or its episode was cut short."""
    young: NDArray[np.int64]
    """The young that were born with it as their mother or father."""
    kills: NDArray[np.int64]
    _next_observations: NDArray[np.float32]
    _last_observations: NDArray[np.float32]

    @property
    def died(self) -> NDArray[np.bool_]:
        return self.cause >= 0

    @property
    def truncated(self) -> NDArray[np.bool_]:
        """It is alive, and its episode is over."""
        return (self.next_row < 0) & ~self.died

    @cached_property
    def after(self) -> NDArray[np.float32]:
        """What it sensed after the step, even if its world has since begun again. The dead sense zeros."""
        after, goes_on = np.zeros_like(self.before), self.next_row >= 0
        after[goes_on] = self._next_observations[self.next_row[goes_on]]
        after[self.truncated] = self._last_observations
        return after


Reward: TypeAlias = Callable[[Outcome], ArrayLike]


def survival(outcome: Outcome) -> NDArray[np.float32]:
    """The default reward: 1 for each step that an agent lives through, and 0 for the one in which it dies."""
    return (~outcome.died).astype(np.float32)
