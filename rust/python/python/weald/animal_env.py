"""One animal, for Gymnasium."""

from typing import Any

import gymnasium
import numpy as np

from ._native import InputError
from ._source import WorldLike
from .batch_env import BatchEnv, Flags, Floats, action_space, checked_actions, observation_space
from .names import ACTIONS, CAUSES
from .world import World


class AnimalEnv(gymnasium.Env[Floats, np.int64]):
    """Drives one animal, which the seed chooses. All the others keep their own controller.

    It takes the options of `BatchEnv` but `worlds` and `agents`. `info` has the animal's `id` and its
    `action_mask`, and after its death the `cause`.
    """

    metadata = {"render_modes": []}

    def __init__(
        self,
        world: WorldLike = "forest",
        species: str | None = None,
        seed: int = 1,
        *,
        render_mode: None = None,
        **options: Any,
    ) -> None:
        if render_mode is not None:
            raise InputError("there is no render mode; show `world()`, or save `replay()` for the viewer")
        self._env = BatchEnv._of_one_episode(world, species, seed, agents=1, **options)
        self._is_over = True
        self.observation_space = observation_space()
        self.action_space = action_space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Floats, dict[str, Any]]:
        observation = self._env.reset(seed)[0]
        super().reset(seed=None if seed is None else int(seed))
        self._is_over = False
        return observation, self._info(int(self._env.ids[0]))

    def step(self, action: np.int64 | int) -> tuple[Floats, float, bool, bool, dict[str, Any]]:
        if self._is_over:
            raise InputError("no episode is under way; call reset")
        outcome, rewards = self._env._advance(checked_actions(np.array([action])))
        died, truncated = bool(outcome.died[0]), bool(outcome.truncated[0])
        self._is_over = died or truncated
        info = self._info(int(outcome.ids[0]))
        if died:
            info["cause"] = CAUSES[outcome.cause[0]]
        return outcome.after[0], float(rewards[0]), died, truncated, info

    def action_masks(self) -> Flags:
        """Which actions it can take now. Once the episode is over, it can only stand."""
        return np.arange(len(ACTIONS)) == 0 if self._is_over else self._env.masks[0]

    def world(self) -> World:
        """A copy of the world as it is now."""
        return self._env.world()

    def replay(self) -> World:
        """The world at the start of the episode, with every action so far still to come."""
        return self._env.replay()

    def _info(self, animal: int) -> dict[str, Any]:
        return {"id": animal, "action_mask": self.action_masks().astype(np.int8)}
