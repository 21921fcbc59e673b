"""Weald's tables as DataFrames."""

import io
import json
import re
from collections.abc import Hashable, Sequence
from typing import Any

import pandas as pd

_TEXTS = ("species", "treatment", "world", "hash")
_OPTIONAL_WHOLES = (
    *("mother", "father", "group", "killer", "prey", "carcass", "loser", "pack", "new_pack"),
    *("lunges", "hunters", "pairs", "died", "stopped_tick"),
)
# The files put an apostrophe before text that a spreadsheet would run.
_GUARD = re.compile(r"^'(?=[=+\-@])")
_REAL = re.compile(r"_mean$|^(value|difference|(value_)?(low|high))$")


def from_csv(contents: bytes) -> pd.DataFrame:
    if not contents:
        return pd.DataFrame()
    types: dict[Hashable, Any] = {**dict.fromkeys(_TEXTS, str), "seed": "uint64"}
    frame = pd.read_csv(io.BytesIO(contents), dtype=types, keep_default_na=False, na_values=[""])
    for column in frame.columns.intersection(list(_TEXTS)):
        frame[column] = frame[column].str.replace(_GUARD, "", regex=True)
    # A mean that happens to be whole in every row is still a float, as SALib insists.
    frame = frame.astype({column: float for column in frame.columns if _REAL.search(column)})
    return _with_optional_wholes(frame.rename(columns=lambda name: _GUARD.sub("", name)))


def from_events(lines: str) -> pd.DataFrame:
    events = [json.loads(line) for line in lines.split("\n") if line]
    columns = None if events else ["tick", "kind", "id", "species", "x", "y"]
    return _with_optional_wholes(pd.DataFrame(events, columns=columns))


def from_rows(rows: Sequence[tuple[object, ...]], columns: list[str]) -> pd.DataFrame:
    return _with_optional_wholes(pd.DataFrame(rows, columns=columns))


def _with_optional_wholes(frame: pd.DataFrame) -> pd.DataFrame:
    """Without this, one missing id would make floats of the others."""
    return frame.astype({column: "Int64" for column in _OPTIONAL_WHOLES if column in frame})
