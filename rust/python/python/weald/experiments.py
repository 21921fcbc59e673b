"""Many runs at once, as DataFrames."""

import contextlib
import itertools
import math
import pathlib
import tempfile
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
import pandas as pd
from tqdm import tqdm

from . import _checks, _native, _source, _tables
from ._native import InputError, LimitError
from ._source import Named, Path, Schedule, Settings, Source, WorldLike

_MOST_RUNS = 100_000
_BAR = "{l_bar}{bar}| {n:.0f}/{total_fmt} runs [{elapsed}<{remaining}]"


@dataclass(frozen=True)
class Design:
    source: Source
    seeds: list[int]
    ticks: int | None
    years: float | None
    schedules: list[Named]
    settle: float | None = None
    treatments: list[tuple[str, Named]] = field(default_factory=list)
    combinations: bytes | None = None
    stop_at_extinction: bool = False
    stop_below: list[tuple[str, int]] = field(default_factory=list)
    stop_above: list[tuple[str, int]] = field(default_factory=list)


def compare(
    treatments: Mapping[str, Schedule],
    world: WorldLike = "forest",
    *,
    seeds: Iterable[int],
    years: float | None = None,
    ticks: int | None = None,
    size: int | None = None,
    settings: Settings | None = None,
    controller: str | None = None,
    brain: Path | None = None,
    schedule: Schedule | None = None,
    table: Literal["differences", "runs", "census"] = "differences",
    threads: int | None = None,
    out: Path | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Runs a control and each treatment on each seed, as `weald compare` does.

    The table `differences` has a row for each treatment, species and measure, with the paired `difference`
    from the control and its 95% interval from `low` to `high`. The table `runs` has a row for each run, and
    `census` one for each run, month and species. With `out`, the runs are kept in that folder, and the same
    call resumes them or reads another table without running them again.
    """
    if not isinstance(treatments, Mapping) or not treatments:
        raise InputError("`treatments` is a dict of at least one name and its schedule")
    if table not in ("differences", "runs", "census"):
        raise InputError(f"there is no table {table!r}; the choices are: differences, runs, census")
    design = Design(
        _source.source(world, size, settings, controller, brain),
        _seeds(seeds),
        *_checks.length(ticks, years),
        schedules=[] if schedule is None else [_source.schedule(schedule)],
        treatments=[(str(name), _source.schedule(given)) for name, given in treatments.items()],
    )
    return _run(design, table, threads, out, progress)


def sweep(
    vary: pd.DataFrame | Mapping[str, Iterable[Any]] | None = None,
    world: WorldLike = "forest",
    *,
    seeds: Iterable[int],
    years: float | None = None,
    ticks: int | None = None,
    size: int | None = None,
    settings: Settings | None = None,
    controller: str | None = None,
    brain: Path | None = None,
    schedule: Schedule | None = None,
    settle: float | None = None,
    stop_at_extinction: bool = False,
    stop_below: Mapping[str, int] | None = None,
    stop_above: Mapping[str, int] | None = None,
    threads: int | None = None,
    out: Path | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Runs every seed under every combination of settings, as `weald sweep` does.

    `vary` is a DataFrame with a column for each setting and a row for each combination, or a dict of each
    setting's values, which makes a grid. The result has a row for each combination and seed, in that order.
    Its column `cell` counts the combinations from 0.
    """
    combinations = _combinations(vary)
    # Samplers such as Morris's repeat rows, which need to run only once.
    spelt = [tuple(map(_source.spell, row)) for row in combinations.to_numpy(dtype=object)]
    distinct = {row: cell for cell, row in enumerate(dict.fromkeys(spelt))}
    csv = pd.DataFrame(list(distinct), columns=combinations.columns).to_csv(index=False)
    design = Design(
        _source.source(world, size, settings, controller, brain),
        _seeds(seeds),
        *_checks.length(ticks, years),
        schedules=[] if schedule is None else [_source.schedule(schedule)],
        settle=None if settle is None else _checks.years("`settle`", settle),
        combinations=None if vary is None else csv.encode(),
        stop_at_extinction=bool(stop_at_extinction),
        stop_below=_head_counts(stop_below),
        stop_above=_head_counts(stop_above),
    )
    runs = _run(design, "runs", threads, out, progress).drop(columns=list(combinations), errors="ignore")
    asked = combinations.assign(cell=[distinct[row] for row in spelt])
    asked = asked.merge(pd.DataFrame({"seed": np.array(design.seeds, dtype=np.uint64)}), how="cross")
    result = asked.merge(runs, on=["cell", "seed"], how="left")
    return result.assign(cell=result.index // len(design.seeds))


def _combinations(vary: pd.DataFrame | Mapping[str, Iterable[Any]] | None) -> pd.DataFrame:
    if vary is None:
        return pd.DataFrame(index=[0])
    if isinstance(vary, Mapping):
        axes = [_listed(f"the values of `{key}`", values) for key, values in vary.items()]
        if math.prod(map(len, axes)) > _MOST_RUNS:
            raise InputError(f"a sweep has at most {_MOST_RUNS} runs")
        vary = pd.DataFrame(list(itertools.product(*axes)), columns=list(vary))
    if not isinstance(vary, pd.DataFrame) or vary.empty:
        raise InputError("`vary` is a DataFrame or a dict, with at least one setting and one value for it")
    return vary.reset_index(drop=True)


def _seeds(seeds: Iterable[int]) -> list[int]:
    return list(dict.fromkeys(map(_checks.seed, _listed("`seeds`", seeds))))


def _listed(what: str, values: Iterable[Any]) -> list[Any]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise InputError(f"{what} must be a list or a range, not {values!r}")
    return list(itertools.islice(values, _MOST_RUNS + 1))


def _head_counts(bounds: Mapping[str, int] | None) -> list[tuple[str, int]]:
    if not isinstance(bounds, Mapping | None):
        raise InputError(f'a bound to stop at is a dict such as {{"wolf": 10}}, not {bounds!r}')
    pairs = (bounds or {}).items()
    return sorted((name, _checks.whole("a count", count, 0, _checks.MOST_ANIMALS)) for name, count in pairs)


def _run(design: Design, table: str, threads: int | None, out: Path | None, progress: bool) -> pd.DataFrame:
    with contextlib.ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="weald-")) if out is None else out
        bar = None

        # The bar appears only once the input has been accepted.
        def tell(done: float, total: int) -> None:
            nonlocal bar
            if bar is None:
                bar = stack.enter_context(tqdm(total=total, disable=not progress, bar_format=_BAR))
            bar.update(min(done, total) - bar.n)

        over_limit = _native.experiment(design, folder, _checks.threads(threads), tell)
        frame = _tables.from_csv(pathlib.Path(folder, f"{table}.csv").read_bytes())
    if over_limit and frame.empty:
        raise LimitError(f"every run passed a limit; the first was {over_limit[0]}")
    if over_limit:
        message = f"{len(over_limit)} of the runs passed a limit and have no result, such as {over_limit[0]}"
        warnings.warn(message, stacklevel=3)
    # The command that repeats a run cannot name what was never a file.
    files = [*design.schedules, *(file for _, file in design.treatments)]
    if {design.source.name, *(name for name, _ in files)} & {_source.FROM_A_DICT, _source.FROM_MEMORY}:
        return frame.drop(columns="command", errors="ignore")
    return frame
