"""Bakes a model into atlas pages and a manifest."""

import json
import re
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from . import shadow, studio
from .geometry import Array
from .model import Builder, Model
from .packing import pack
from .projection import DIRECTIONS, PIXELS_PER_TILE, yaw
from .turntable import Sprite, shoot

PAGE_SIDE = 2048
GAP = 4

_QUALITY = {True: 76, False: 88}  # by whether the model turns: scenery has few frames, and stands still
_FIGURES_PER_RENDER = 6
# Godot exports the page as it is, with no second lossy pass.
_IMPORT_SETTINGS = '[remap]\n\nimporter="keep"\n'


def bake(
    model: Model, folder: Path, name: str, stamps: dict[str, str], report: Callable[[int, int], None]
) -> None:
    """Nothing in `folder` changes until every page has been made. `stamps` go in the manifest."""
    yaws = [yaw(direction) for direction in range(DIRECTIONS)] if model.turns else [0.0]
    builders = list(dict.fromkeys(build for clip in model.clips.values() for build in clip.figures))
    sprites: list[Sprite] = []
    for start in range(0, len(builders), _FIGURES_PER_RENDER):
        report(start, len(builders))
        figures = [build() for build in builders[start : start + _FIGURES_PER_RENDER]]
        sprites += [sprite for sides in shoot(model, figures, yaws) for sprite in sides]
    report(len(builders), len(builders))

    pages, rects = _atlas(sprites)
    by_figure = {build: rects[i * len(yaws) : (i + 1) * len(yaws)] for i, build in enumerate(builders)}
    files = {f"{name}_{index}.webp": page for index, page in enumerate(pages)}
    manifest = {**stamps, "pages": list(files), **_describe(model, by_figure)}
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".baking", dir=folder) as staging:
        for file, page in files.items():
            studio.write_image(
                Path(staging, file), _bleed(page / np.float32(255)), "WEBP", _QUALITY[model.turns]
            )
            Path(staging, f"{file}.import").write_text(_IMPORT_SETTINGS, newline="\n")
        write_manifest(Path(staging, f"{name}.json"), manifest)
        # The manifest goes last: until it lands, the model still counts as stale.
        for staged in sorted(Path(staging).iterdir(), key=lambda path: path.suffix == ".json"):
            staged.replace(folder / staged.name)
    for old in folder.iterdir():
        page_name = old.name.removesuffix(".import")
        if re.fullmatch(rf"{re.escape(name)}_\d+\.webp", page_name) and page_name not in files:
            old.unlink()


def write_manifest(path: Path, manifest: dict[str, Any]) -> None:
    path.write_text(json.dumps(manifest, separators=(",", ":")) + "\n", newline="\n")


def _atlas(sprites: list[Sprite]) -> tuple[list[Array], list[list[int]]]:
    sizes = [(sprite.pixels.shape[1], sprite.pixels.shape[0]) for sprite in sprites]
    layout = pack(sizes, PAGE_SIDE, GAP)
    pages = [np.zeros((height, width, 4), np.uint8) for width, height in layout.pages]
    rects = []
    for sprite, (page, x, y), (width, height) in zip(sprites, layout.places, sizes, strict=True):
        pages[page][y : y + height, x : x + width] = sprite.pixels
        rects.append([page, x, y, width, height, *sprite.pivot])
    return pages, rects


def _describe(model: Model, rects: dict[Builder, list[list[int]]]) -> dict[str, Any]:
    """`rects` holds each figure's rectangle in each direction."""
    clips, directions = {}, DIRECTIONS
    for name, clip in model.clips.items():
        if model.turns:
            shown = [rects[clip.figures[figure]][side] for side in range(DIRECTIONS) for figure in clip.order]
        else:
            directions = len(clip.figures)
            shown = [rects[variant][0] for variant in clip.figures]
        pace = {"seconds": clip.seconds} if clip.stride is None else {"stride": clip.stride}
        clips[name] = {
            "frames": len(clip.order),
            "loop": clip.loop,
            **pace,
            "rects": shown,
        }
    return {
        "directions": directions,
        "pixels_per_tile": round(PIXELS_PER_TILE * model.detail, 3),
        "length": round(model.length, 3),
        "height": round(model.height, 3),
        "clips": clips,
    }


def _bleed(page: Array) -> Array:
    """Gives clear pixels the colour of what is near, so that filtering draws no fringe."""
    weighted = np.concatenate([page[..., :3] * page[..., 3:], page[..., 3:]], axis=-1)
    for step in (1, 2, 3):
        for axis in (0, 1):
            weighted = weighted + (np.roll(weighted, step, axis) + np.roll(weighted, -step, axis)) / step
    faint = np.float32(1e-3)
    near = (weighted[..., :3] + shadow.COLOUR.astype(np.float32) * faint) / (weighted[..., 3:] + faint)
    page[..., :3] = np.where(page[..., 3:] > 0, page[..., :3], near)
    return page
