"""Many worlds in step, with arrays in and out."""

from __future__ import annotations

import copy
from dataclasses import dataclass, replace
from typing import Any, Self, TypeAlias

import numpy as np
from gymnasium.spaces import Box, Discrete
from numpy.typing import ArrayLike, NDArray

from . import _checks, _native, _source
from ._native import InputError
from ._source import Path, Settings, Source, WorldLike
from .names import ACTIONS, SENSES
from .outcome import Outcome, Reward, survival
from .world import World

OWN_CONTROLLER = 255
_LARGEST_SENSE = 4.0
_LONGEST_STEP = 900

Floats: TypeAlias = NDArray[np.float32]
Flags: TypeAlias = NDArray[np.bool_]


@dataclass(frozen=True)
class Setup:
    source: Source
    species: str | None
    seed: int
    worlds: int
    agents: int | None
    ticks_per_step: int
    max_steps: int | None
    threads: int
    restarts: bool = True


def observation_space() -> Box[np.float32]:
    return Box(-_LARGEST_SENSE, _LARGEST_SENSE, (len(SENSES),), np.float32)


def action_space() -> Discrete[np.int64]:
    return Discrete(len(ACTIONS))


def checked_actions(actions: ArrayLike) -> NDArray[np.uint8]:
    given = np.asarray(actions)
    if given.ndim != 1 or (given.size and given.dtype.kind not in "iu"):
        raise InputError(f"expected one whole number for each agent, not {given.dtype} in {given.shape}")
    wrong = given[(given < 0) | (given >= len(ACTIONS))]
    if wrong.size:
        raise InputError(f"an action is a whole number from 0 to {len(ACTIONS) - 1}, not {wrong[0]}")
    return given.astype(np.uint8)


class BatchEnv:
    """Drives one species in many worlds at once. A world whose episode is over begins the next by itself.

    Every living animal of the species has a row, so births and deaths change the number of rows. With
    `agents=N`, each world has exactly N rows: another animal takes the row of one that dies, and the rest
    of the species keeps its own controller.

    The worlds have the seeds from `seed` up, and each later episode adds `worlds` to its world's seed. An
    episode lasts up to `max_steps`, or a year. The result does not depend on `threads`.
    """

    def __init__(
        self,
        world: WorldLike = "forest",
        species: str | None = None,
        seed: int = 1,
        worlds: int = 1,
        *,
        size: int | None = None,
        settings: Settings | None = None,
        controller: str | None = None,
        brain: Path | None = None,
        agents: int | None = None,
        ticks_per_step: int = 15,
        max_steps: int | None = None,
        reward: Reward = survival,
        threads: int | None = None,
    ) -> None:
        if not callable(reward):
            raise InputError(f"`reward` is a function that takes an Outcome, not {reward!r}")
        most = _checks.MOST_ANIMALS
        self._setup = Setup(
            source=_source.source(world, size, settings, controller, brain),
            species=None if species is None else str(species),
            seed=_checks.seed(seed),
            worlds=_checks.whole("`worlds`", worlds, 1, most),
            agents=None if agents is None else _checks.whole("`agents`", agents, 1, most),
            ticks_per_step=_checks.whole("`ticks_per_step`", ticks_per_step, 1, _LONGEST_STEP),
            max_steps=None if max_steps is None else _checks.whole("`max_steps`", max_steps, 1, most),
            threads=_checks.threads(threads),
        )
        self.reward = reward
        self.single_observation_space = observation_space()
        self.single_action_space = action_space()
        self._open()

    @classmethod
    def _of_one_episode(cls, world: WorldLike, species: str | None, seed: int, **options: Any) -> Self:
        """For the environments whose user calls `reset` after each episode."""
        env = cls(world, species, seed, 1, **options)
        env._setup = replace(env._setup, restarts=False)
        env._open()
        return env

    def _open(self) -> None:
        self._batch = _native.Batch.open(self._setup)
        self._rows: dict[str, NDArray[Any]] = {}

    @property
    def species(self) -> str:
        return self._batch.species()

    @property
    def max_steps(self) -> int:
        return self._batch.max_steps()

    @property
    def masks(self) -> Flags:
        """For each row, which of `weald.ACTIONS` it can take. Any other is taken as 0, which is to stand."""
        return self._column("masks")

    @property
    def ids(self) -> NDArray[np.uint32]:
        """For each row, the animal's id in its world."""
        return self._column("ids")

    @property
    def row_worlds(self) -> NDArray[np.uint32]:
        """For each row, the index of its world."""
        return self._column("worlds")

    def _column(self, name: str) -> NDArray[Any]:
        if not self._rows:
            raise InputError("no episode is under way; call reset")
        return self._rows[name]

    def reset(self, seed: int | None = None) -> Floats:
        """Begins an episode in every world, and gives a row of `weald.SENSES` for each agent."""
        self._rows = self._batch.reset(None if seed is None else _checks.seed(seed))
        return self._rows["observations"]

    def step(self, actions: ArrayLike | None) -> tuple[Floats, Floats, Flags, Flags, dict[str, Any]]:
        """Takes an action for each row. `None` leaves every animal to its own controller for this step.

        It gives `(observations, rewards, terminated, truncated, info)`. The observations and
        `info["action_mask"]` have the rows of the next step. The rest, and `info["outcome"]`, have the rows
        that the actions were for.
        """
        outcome, rewards = self._advance(
            np.full(len(self.ids), OWN_CONTROLLER, np.uint8) if actions is None else checked_actions(actions)
        )
        info = {"action_mask": self.masks, "outcome": outcome}
        return self._rows["observations"], rewards, outcome.died, outcome.truncated, info

    def _advance(self, codes: NDArray[np.uint8]) -> tuple[Outcome, Floats]:
        ids, before = self.ids, self._rows["observations"]
        self._rows, fates = self._batch.step(codes)
        outcome = Outcome(
            ids=ids,
            before=before,
            _next_observations=self._rows["observations"],
            _last_observations=fates.pop("last_observations"),
            **fates,
        )
        rewards = np.asarray(self.reward(outcome), dtype=np.float32)
        if rewards.shape != ids.shape:
            raise InputError(f"`reward` must give {len(ids)} numbers, and gave the shape {rewards.shape}")
        return outcome, rewards

    def world(self, index: int = 0, *, previous: bool = False) -> World:
        """A copy of one world as it is now, or as its previous episode left it."""
        return World._around(self._batch.world(_index(index), bool(previous)))

    def replay(self, index: int = 0, *, previous: bool = False) -> World:
        """One world at the start of its present or previous episode, with every action so far still to come.

        Stepping it repeats the episode exactly, and so does opening its save in the viewer.
        """
        return World._around(self._batch.replay(_index(index), bool(previous)))

    def fork(self) -> Self:
        """An exact and separate copy, in the middle of its episodes."""
        twin = object.__new__(type(self))
        vars(twin).update(copy.deepcopy(self.__getstate__()), reward=self.reward)
        twin._batch, twin._rows = self._batch.fork(), copy.deepcopy(self._rows)
        return twin

    def __deepcopy__(self, _: object) -> Self:
        return self.fork()

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds the options and no episode, so it needs a `reset`."""
        return {name: value for name, value in vars(self).items() if name not in ("_batch", "_rows")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._open()


def _index(index: int) -> int:
    return _checks.whole("a world's index", index, 0, _checks.MOST_ANIMALS)
