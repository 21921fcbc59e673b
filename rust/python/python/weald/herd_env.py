"""A whole species, for PettingZoo."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

import numpy as np
from gymnasium.spaces import Box, Discrete
from pettingzoo import ParallelEnv

from . import _checks
from ._native import InputError
from ._source import WorldLike
from .batch_env import OWN_CONTROLLER, BatchEnv, Floats, action_space, checked_actions, observation_space
from .names import ACTIONS, CAUSES
from .world import World

Infos: TypeAlias = dict[str, dict[str, Any]]

# Names for each founder and each year of an episode. No built-in species breeds as fast.
_NAMES_A_YEAR = 10
_FEWEST_NAMES = 100
_MOST_NAMES = 1_000_000


class HerdEnv(ParallelEnv[str, Floats, np.int64]):
    """Every animal of one species is an agent, from its birth until its death.

    It takes the options of `BatchEnv` but `worlds`. Agents are called `deer_0`, `deer_1` and so on, in the
    order in which they appear. Animals that appear after `max_agents` names are used up keep their own
    controller, and so does an agent for a step in which it gets no action. Each agent's `info` has its `id`
    in the world and its `action_mask`, and after its death the `cause`.
    """

    metadata = {"name": "weald_v0", "render_modes": [], "is_parallelizable": True}
    render_mode = None

    def __init__(
        self,
        world: WorldLike = "forest",
        species: str | None = None,
        seed: int = 1,
        size: int | None = None,
        *,
        max_agents: int | None = None,
        render_mode: None = None,
        **options: Any,
    ) -> None:
        if render_mode is not None:
            raise InputError("there is no render mode; show `world()`, or save `replay()` for the viewer")
        self._env = BatchEnv._of_one_episode(world, species, seed, size=size, **options)
        if max_agents is None:
            max_agents = self._enough_names()
        names, kind = _checks.whole("`max_agents`", max_agents, 1, _MOST_NAMES), self._env.species
        self.possible_agents = [f"{kind}_{nth}" for nth in range(names)]
        self.agents: list[str] = []
        self.observation_spaces = dict.fromkeys(self.possible_agents, observation_space())
        self._action_spaces: dict[str, Discrete[np.int64]] = {}
        self._space_seeds = np.random.SeedSequence(seed)
        self._row_names: list[str | None] = []
        self._unused_names: Iterator[str] = iter(())

    def _enough_names(self) -> int:
        trial = self._env.fork()
        founders = len(trial.reset())
        years = trial.max_steps * trial._setup.ticks_per_step / trial.world().ticks_per_year
        return min(max(founders * _NAMES_A_YEAR * math.ceil(years), _FEWEST_NAMES), _MOST_NAMES)

    def observation_space(self, agent: str) -> Box[np.float32]:
        space = self.observation_spaces[agent]
        assert isinstance(space, Box)
        return space

    def action_space(self, agent: str) -> Discrete[np.int64]:
        """Each is seeded as it is made, since nobody can seed that of an agent who is not yet born."""
        if agent not in self._action_spaces:
            if agent not in self.observation_spaces:
                raise KeyError(agent)
            self._action_spaces[agent] = space = action_space()
            space.seed(int(self._space_seeds.spawn(1)[0].generate_state(1)[0]))
        return self._action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Floats], Infos]:
        self._unused_names = iter(self.possible_agents)
        self._row_names = [next(self._unused_names, None) for _ in self._env.reset(seed)]
        return self._present()

    def step(
        self, actions: Mapping[str, np.int64 | int]
    ) -> tuple[dict[str, Floats], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        if not self.agents:
            raise InputError("no episode is under way; call reset")
        if not isinstance(actions, Mapping):
            raise InputError(f"`actions` is a dict with an action for each agent, not {actions!r}")
        if strangers := [name for name in actions if name not in self.observation_spaces]:
            raise InputError(f"there is no agent {strangers[0]!r}")
        names = self._row_names
        driven = [row for row, name in enumerate(names) if name is not None and name in actions]
        codes = np.full(len(names), OWN_CONTROLLER, np.uint8)
        codes[driven] = checked_actions(np.array([actions[name] for name in self.agents if name in actions]))
        # If the reward fails, the names no longer fit the rows, and only a reset can go on.
        self.agents = []
        outcome, earned = self._env._advance(codes)

        next_rows = outcome.next_row.tolist()
        kept = dict(zip(next_rows, names, strict=True))
        rows = range(len(self._env.ids))
        self._row_names = [kept[row] if row in kept else next(self._unused_names, None) for row in rows]
        observations, infos = self._present()
        rewards = dict.fromkeys(self.agents, 0.0)
        rewards |= {name: value for name, value in zip(names, earned.tolist(), strict=True) if name}
        terminated, truncated = dict.fromkeys(rewards, False), dict.fromkeys(rewards, False)
        for row in np.flatnonzero(outcome.next_row < 0):
            if (name := names[row]) is not None:
                cause, only_stand = int(outcome.cause[row]), (np.arange(len(ACTIONS)) == 0).astype(np.int8)
                observations[name] = outcome.after[row]
                terminated[name], truncated[name] = cause >= 0, cause < 0
                infos[name] = {"id": int(outcome.ids[row]), "action_mask": only_stand}
                if cause >= 0:
                    infos[name]["cause"] = CAUSES[cause]
        return observations, rewards, terminated, truncated, infos

    def _present(self) -> tuple[dict[str, Floats], Infos]:
        env, observations, infos = self._env, {}, {}
        columns = env._column("observations"), env.masks.view(np.int8), env.ids.tolist()
        for name, observation, mask, animal in zip(self._row_names, *columns, strict=True):
            if name is not None:
                observations[name] = observation
                infos[name] = {"id": animal, "action_mask": mask}
        self.agents = list(observations)
        return observations, infos

    def world(self) -> World:
        """A copy of the world as it is now."""
        return self._env.world()

    def replay(self) -> World:
        """The world at the start of the episode, with every action so far still to come."""
        return self._env.replay()


parallel_env = HerdEnv
"""The name under which PettingZoo's users expect it."""
