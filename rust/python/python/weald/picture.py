"""Pictures that a notebook shows."""

import base64
import html
import pathlib
from dataclasses import dataclass, field

from . import _native
from ._source import Path

_SIDE = 560
_LEGEND = 190
_LINE = 22
_MOST_DOTS = 5_000
# Those of the plots first, so that a species keeps its colour.
_COLOURS = ("#d55e00", "#0072b2", "#cc79a7", "#e69f00", "#56b4e9", "#22272b", "#f0e442", "#ffffff")


@dataclass(frozen=True)
class Picture:
    """An SVG figure. It shows itself when it is a cell's last value."""

    svg: str = field(repr=False)

    def save(self, path: Path) -> None:
        pathlib.Path(path).write_text(self.svg, encoding="utf-8")

    def _repr_svg_(self) -> str:
        return self.svg


def of_world(world: _native.World) -> Picture:
    scale = _SIDE / max(world.extent())
    width, height = (side * scale for side in world.extent())
    land = base64.b64encode(world.map()).decode()
    places = world.places().reshape(-1, 3)
    radius = min(max(0.55 * scale, 2), 5)
    parts = [f'<image width="{width:.0f}" height="{height:.0f}" href="data:image/png;base64,{land}"/>']
    for species, x, y in places[:: len(places) // _MOST_DOTS + 1].tolist():
        parts.append(_dot(int(species), x * scale, y * scale, radius))

    population = world.population()
    lines = [f"{world.name()}, seed {world.seed()}", world.date()]
    for row, text in enumerate(lines, start=1):
        parts.append(_text(text, width + 14, row * _LINE))
    for species, (name, count) in enumerate(population):
        y = (len(lines) + 1.5 + species) * _LINE
        parts += [_dot(species, width + 19, y - 5, 5), _text(f"{name} {count:,}", width + 32, y)]
    width, height = width + _LEGEND, max(height, (len(lines) + 2 + len(population)) * _LINE)
    return Picture(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
        f'viewBox="0 0 {width:.0f} {height:.0f}" font-family="sans-serif" font-size="14">'
        f'<rect width="100%" height="100%" fill="white"/>{"".join(parts)}</svg>'
    )


def _dot(species: int, x: float, y: float, radius: float) -> str:
    colour = _COLOURS[species % len(_COLOURS)]
    return (
        f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" fill="{colour}" '
        'stroke="#222" stroke-width=".6"/>'
    )


def _text(text: str, x: float, y: float) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}">{html.escape(text)}</text>'
