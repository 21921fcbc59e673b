"""Numbers from the user, checked before they reach Rust."""

from numbers import Integral, Real

from ._native import InputError

MOST_YEARS = 1_000_000
MOST_TICKS = MOST_YEARS * 10_800
MOST_THREADS = 256
MOST_ANIMALS = 2**32 - 1


def whole(what: str, value: object, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= int(value) <= most:
        raise InputError(f"{what} is a whole number from {least} to {most}, not {value!r}")
    return int(value)


def seed(value: object) -> int:
    return whole("a seed", value, 0, 2**64 - 1)


def years(what: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= float(value) <= MOST_YEARS:
        raise InputError(f"{what} is a number from 0 to {MOST_YEARS}, not {value!r}")
    return float(value)


def length(ticks: object, in_years: object) -> tuple[int | None, float | None]:
    if (ticks is None) == (in_years is None):
        raise InputError("give either `ticks` or `years`")
    if ticks is None:
        return None, years("`years`", in_years)
    return whole("`ticks`", ticks, 0, MOST_TICKS), None


def threads(value: object) -> int:
    """Rust takes 0 for every core."""
    return 0 if value is None else whole("`threads`", value, 1, MOST_THREADS)
