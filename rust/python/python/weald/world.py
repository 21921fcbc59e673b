"""One world, to step, change and look at."""

import tomllib
import warnings
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import _checks, _native, _source, _tables, picture
from ._native import InputError
from ._source import Path, Schedule, Settings, WorldLike
from .picture import Picture


@dataclass(frozen=True, eq=False)
class Land:
    """Layers of tiles, each indexed `[y, x]` from the north-western corner."""

    ground: NDArray[np.uint8]
    """Indices into `weald.GROUNDS`."""
    height: NDArray[np.float32]
    """In tiles above the lowest ground."""
    water_depth: NDArray[np.float32]
    """In tiles."""
    grass: NDArray[np.float32]
    """From 0 when bare to 1 when full."""
    lichen: NDArray[np.float32]
    """From 0 when bare to 1 when full."""
    snow: NDArray[np.float32]
    """In metres."""


class World:
    """A whole ecosystem. The same settings, seed and interventions always give the same history.

    `world` is a built-in name, the path of a world file or a save, a dict shaped like a world file, or the
    bytes of a save. `seed` is 1 by default, and a save keeps its own. `settings` changes settings by their
    dotted keys, as `--set` does. With `record=False` the world keeps no census, events or pedigree.
    """

    def __init__(
        self,
        world: WorldLike = "forest",
        seed: int | None = None,
        size: int | None = None,
        settings: Settings | None = None,
        *,
        controller: str | None = None,
        brain: Path | None = None,
        record: bool = True,
    ) -> None:
        source = _source.source(world, size, settings, controller, brain)
        self._world = _native.World.open(source, None if seed is None else _checks.seed(seed), bool(record))
        for note in self._world.notes():
            warnings.warn(note, stacklevel=2)

    @classmethod
    def load(cls, path: Path, *, record: bool = True) -> Self:
        """Opens a save, and refuses any other file."""
        source = _source.source(path, None, None, None, None, must_be_a_save=True)
        return cls._around(_native.World.open(source, None, bool(record)))

    @classmethod
    def _around(cls, native: _native.World) -> Self:
        world = cls.__new__(cls)
        world._world = native
        return world

    def step(self, ticks: int | None = None, *, years: float | None = None, threads: int = 1) -> None:
        """Advances by some ticks or some years, or else by one tick.

        Other Python threads run meanwhile, and Ctrl-C stops it between two ticks. `threads` shares the work
        of a large world, and does not change its history.
        """
        ticks, years = _checks.length(1 if ticks is None and years is None else ticks, years)
        if ticks is None:
            ticks = int((years or 0) * self.ticks_per_year + 0.5)
        self._world.step(ticks, _checks.whole("`threads`", threads, 1, _checks.MOST_THREADS))

    def intervene(self, schedule: Schedule | None = None, /, **entry: Any) -> None:
        """Logs a schedule, with its times counted from now. What has no time acts on the next tick.

        Give a schedule file, a list of its entries as dicts, or the keys of one entry:
        `world.intervene(cull={"species": "deer", "share": 0.2}, month=11, every_years=1)`.
        """
        if (schedule is None) == (not entry):
            raise InputError("give either a schedule or the keys of one entry")
        self._world.intervene(_source.schedule(entry if schedule is None else schedule))

    def fork(self) -> Self:
        """An exact and separate copy, with the same past and the same luck to come."""
        return self._around(self._world.fork())

    def save(self, path: Path) -> None:
        """Writes a save that the command line and the viewer open with `--load`."""
        self._world.save(path)

    def to_bytes(self) -> bytes:
        """The same save in memory."""
        return self._world.to_bytes()

    @property
    def tick(self) -> int:
        return self._world.tick()

    @property
    def ticks_per_year(self) -> int:
        return self._world.ticks_per_year()

    @property
    def seed(self) -> int:
        return self._world.seed()

    @property
    def hash(self) -> str:
        """A digest of the whole state, as the command line prints it."""
        return self._world.hash()

    @property
    def population(self) -> dict[str, int]:
        """Each species' head count."""
        return dict(self._world.population())

    @property
    def settings(self) -> dict[str, Any]:
        """A copy of every setting as it stands, shaped like a world file."""
        return tomllib.loads(self._world.settings())

    def animals(self) -> pd.DataFrame:
        """A row for each living individual."""
        return _tables.from_csv(self._world.animals())

    def census(self) -> pd.DataFrame:
        """A row for each species at the start, at each month's end since, and now."""
        return _tables.from_csv(self._world.census())

    def events(self) -> pd.DataFrame:
        """A row for each birth, death, hunt and other event since this world was made or loaded."""
        return _tables.from_events(self._world.events())

    def pedigree(self) -> pd.DataFrame:
        """A row for each animal that has lived since then, with its parents, its birth and its death."""
        columns = ["id", "species", "sex", "mother", "father", "born", "died", "cause"]
        frame = _tables.from_rows(self._world.pedigree(), columns)
        return frame.assign(species=frame["species"].map(dict(enumerate(self.population))))

    def land(self, every: int = 1) -> Land:
        """The land as arrays. `every=4` gives one tile in four along each side."""
        return Land(**self._world.land(_checks.whole("`every`", every, 1, 2**31)))

    def picture(self) -> Picture:
        """The land from above, with a dot for each animal."""
        return picture.of_world(self._world)

    def plot(self) -> Picture:
        """The head counts and the grass over time."""
        return Picture(self._world.plot())

    def _repr_svg_(self) -> str:
        return self.picture().svg

    def __repr__(self) -> str:
        counts = ", ".join(f"{name} {count}" for name, count in self.population.items())
        return f"<World {self._world.name()}, seed {self.seed}, tick {self.tick}: {counts}>"

    def __getstate__(self) -> tuple[bytes, bytes]:
        return self._world.state()

    def __setstate__(self, state: tuple[bytes, bytes]) -> None:
        self._world = _native.World.restore(*state)
