"""The command line."""

import argparse
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from . import BakeError, catalogue, freshness, importer, preview, sheets, studio
from .model import Model

SPRITES = Path(__file__).resolve().parents[2] / "godot" / "sprites"


@dataclass(frozen=True)
class _Job:
    name: str
    fingerprint: str
    build: Callable[[], Model]


def main(arguments: list[str]) -> int:
    options = _parser().parse_args(arguments)
    try:
        jobs = _jobs(options)
        if options.preview:
            _preview(jobs, options.preview)
        else:
            for job in jobs:
                _bake(job, options.out, options.force)
    except BakeError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except (OSError, RuntimeError) as error:
        print(f"error: the bake failed: {str(error).strip()}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="cargo xtask sprites", description="Bake sprite sheets for the models that have changed."
    )
    add = parser.add_argument
    add("models", nargs="*", metavar="MODEL", help=f"any of {', '.join(catalogue.names())} (default: all)")
    add("--force", action="store_true", help="bake even what has not changed")
    add(
        "--out", type=Path, default=SPRITES, metavar="FOLDER", help="where sheets go (default: godot/sprites)"
    )
    add("--preview", type=Path, metavar="PNG", help="draw a few poses on grass instead of baking")
    add = parser.add_argument_group("your own model").add_argument
    add("--import", dest="source", type=Path, metavar="FILE", help="an animated .glb, .gltf or .blend")
    add("--name", help="what to call it (default: the file's name)")
    add("--length", type=float, metavar="TILES", help="its length from nose to tail (default: 0.9)")
    add("--forward", choices=importer.FORWARD, help="the Blender axis that it faces (default: south, -Y)")
    return parser


def _jobs(options: argparse.Namespace) -> list[_Job]:
    if options.source is None:
        if options.name or options.forward or options.length is not None:
            raise BakeError("--name, --length and --forward go with --import")
        names = options.models or catalogue.names()
        return [
            _Job(name, catalogue.model_fingerprint(name), partial(catalogue.build, name)) for name in names
        ]

    if options.models:
        raise BakeError("give either model names or --import")
    name = options.name or options.source.stem
    if not re.fullmatch(r"[a-z][a-z0-9_-]*", name):
        raise BakeError(f"{name!r} cannot name a model: give a --name of small letters, digits, - and _")
    if name in catalogue.names():
        raise BakeError(f"blender/models already has a model named {name}: give another --name")
    length = 0.9 if options.length is None else options.length
    source = importer.Source(options.source, length, options.forward or "south")
    return [_Job(name, freshness.fingerprint(source.contents(), "importer.py"), source.build)]


def _bake(job: _Job, folder: Path, force: bool) -> None:
    if not force and freshness.is_current(folder, job.name, job.fingerprint):
        print(f"{job.name}: up to date")
        return

    def report(done: int, total: int) -> None:
        end = "\r" if sys.stderr.isatty() and done < total else "\n"
        print(f"{job.name}: [{'#' * (20 * done // total):20}] {done}/{total}", end=end, file=sys.stderr)

    studio.clear()
    model = job.build()
    stamps = freshness.stamps(model, job.fingerprint)
    if not force and freshness.renew(folder, job.name, stamps):
        print(f"{job.name}: looks the same, so its pages are kept")
        return
    sheets.bake(model, folder, job.name, stamps, report)
    print(f"{job.name}: baked {folder / job.name}.json")


def _preview(jobs: list[_Job], path: Path) -> None:
    sprites = []
    for job in jobs:
        studio.clear()
        sprites += preview.sample(job.build())
    preview.write(sprites, path)
    print(path)
