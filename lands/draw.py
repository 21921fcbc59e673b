"""Draws each place into its world file, with the `weald` program: `python3 lands/draw.py weald`."""

import math
import random
import re
import subprocess
import sys
import tempfile
from itertools import pairwise
from pathlib import Path

from places import PLACES, Line, Place, Point

WORLDS = Path(__file__).parent.parent / "rust/sim/worlds"
GROUNDS = ("grass", "forest", "dirt", "rock", "water", "shallows", "marsh", "sea")
LAYERS = re.compile(r"^layers = .*$", re.MULTILINE)
# In tiles: how far a shore wanders from its outline, and how far from water the hills reach their height.
RAGGEDNESS = 1.3
FOOTHILLS = 14.0


class Noise:
    """Smooth hills and hollows from 0 to 1, about `width` tiles across."""

    def __init__(self, name: str, width: float) -> None:
        dice = random.Random(name)
        self.width = width
        self.corners = [[dice.random() for _ in range(64)] for _ in range(64)]

    def at(self, point: Point) -> float:
        (column, across), (row, down) = (divmod(along / self.width, 1) for along in point)
        across, down = (part * part * (3 - 2 * part) for part in (across, down))
        return sum(
            self.corners[int(row + south) % 64][int(column + east) % 64]
            * (across if east else 1 - across)
            * (down if south else 1 - down)
            for east in (0, 1)
            for south in (0, 1)
        )


def distance(point: Point, path: Line) -> float:
    def to_leg(start: Point, end: Point) -> float:
        leg, offset = complex(*end) - complex(*start), complex(*point) - complex(*start)
        return abs(offset - leg * min(max((offset / leg).real, 0), 1))

    return min(to_leg(start, end) for start, end in pairwise(path))


def depth_in(point: Point, outlines: list[Line]) -> float:
    """How far a point is inside any of some outlines. It is negative outside them all."""

    def inside(ring: Line) -> float:
        x, y = point
        crossings = sum(
            (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1)
            for (x1, y1), (x2, y2) in pairwise(ring)
        )
        return distance(point, ring) * (1 if crossings % 2 else -1)

    return max((inside([*outline, outline[0]]) for outline in outlines), default=-math.inf)


class Sketch:
    """A place laid out in tiles, with x running east and y south."""

    def __init__(self, place: Place) -> None:
        (west, south), (east, north) = place.south_west, place.north_east
        across = place.size / (east - west)
        down = across / math.cos(math.radians((south + north) / 2))

        def in_tiles(path: Line) -> Line:
            return [((x - west) * across, (north - y) * down) for x, y in path]

        self.place, self.rows = place, round((north - south) * down)
        self.islands, self.skerries, self.lakes = (
            [in_tiles(outline) for outline in outlines]
            for outlines in (place.islands, place.skerries, place.lakes)
        )
        self.rivers = [(width, in_tiles(course)) for width, course in place.rivers]
        self.east, self.south, self.woods, self.fords, self.hills, self.knolls = (
            Noise(f"{place.world} {name}", width)
            for name, width in dict(east=5, south=5, woods=7, fords=9, hills=22, knolls=9).items()
        )

    def tile(self, x: int, y: int) -> tuple[str, float]:
        """Its ground, and its height from 0 to 1."""
        point = (
            x + 0.5 + RAGGEDNESS * (2 * self.east.at((x, y)) - 1),
            y + 0.5 + RAGGEDNESS * (2 * self.south.at((x, y)) - 1),
        )
        if (on_a_skerry := depth_in(point, self.skerries)) > 0:
            return "rock", min(on_a_skerry / FOOTHILLS, 1)
        inland = depth_in(point, self.islands) if self.islands else math.inf
        if inland < 0:
            return self.place.offshore, 0
        if (from_a_lake := -depth_in(point, self.lakes)) < 0:
            return "water" if from_a_lake < -1 else "shallows", 0
        banks = (distance(point, course) - width / 2 for width, course in self.rivers)
        if (from_a_river := min(banks, default=math.inf)) < 0:
            return "water" if from_a_river < -0.75 and self.fords.at(point) < 0.6 else "shallows", 0
        rise = math.tanh(min(inland, from_a_lake, from_a_river) / FOOTHILLS)
        height = rise * (0.15 + 0.65 * self.hills.at(point) + 0.2 * self.knolls.at(point))
        if min(from_a_lake, from_a_river) < 2 and self.woods.at(point) < 0.25:
            return "marsh", height
        if inland < 0.9 and self.fords.at(point) > 0.5:
            return "dirt", height
        return "grass", height

    def layers(self) -> tuple[list[list[int]], list[list[int]]]:
        """Each tile's ground as its number in `GROUNDS`, and its height in hundredths."""
        tiles = {(x, y): self.tile(x, y) for y in range(self.rows) for x in range(self.place.size)}
        meadow = [spot for spot, (ground, _) in tiles.items() if ground == "grass"]
        # Woods stand mostly on the higher ground.
        meadow.sort(key=lambda spot: -tiles[spot][1] - self.woods.at(spot))
        for spot in meadow[: round(self.place.forest * len(meadow))]:
            tiles[spot] = "forest", tiles[spot][1]
        rows = [[tiles[x, y] for x in range(self.place.size)] for y in range(self.rows)]
        return (
            [[GROUNDS.index(ground) for ground, _ in row] for row in rows],
            [[round(100 * height) for _, height in row] for row in rows],
        )


def ascii_grid(rows: list[list[int]]) -> str:
    head = f"ncols {len(rows[0])}\nnrows {len(rows)}\nxllcorner 0\nyllcorner 0\ncellsize 1\n"
    return head + "".join(" ".join(map(str, row)) + "\n" for row in rows)


def draw(place: Place, weald: str, scratch: Path) -> None:
    cover, heights, imported = (
        scratch / name for name in ("cover.asc", "heights.asc", f"{place.world}.toml")
    )
    for file, rows in zip((cover, heights), Sketch(place).layers(), strict=True):
        file.write_text(ascii_grid(rows))
    legend = ",".join(f"{number}={ground}" for number, ground in enumerate(GROUNDS))
    options = dict(elevation=heights, legend=legend, size=place.size, relief=place.relief, out=imported)
    subprocess.run(
        [weald, "import", cover, *(f"--{key}={value}" for key, value in options.items())], check=True
    )
    (layers,) = LAYERS.findall(imported.read_text())
    world = WORLDS / f"{place.world}.toml"
    world.write_text(LAYERS.sub(layers, world.read_text()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for each in PLACES:
            draw(each, sys.argv[1], Path(folder))
