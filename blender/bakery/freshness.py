"""Says whether a model's sheets are still those that a bake would give.

A manifest has two stamps. `source` covers the model's file and code, so it is quick to check and the same
on every machine. `figures` covers the meshes that they make, and spares a bake when those have not changed.
"""

import hashlib
import json
from pathlib import Path
from typing import Any

import numpy as np

from . import sheets, syntax
from .geometry import Mesh
from .model import Model

_PACKAGE = Path(__file__).resolve().parent
_CAMERA_CODE = "geometry model packing projection shadow sheets studio turntable"


def fingerprint(data: bytes, code: str | None = None) -> str:
    """Covers the data and the code that draws it, but not that code's comments or layout."""
    digest = hashlib.sha256(data)
    for path in [
        *(_PACKAGE / f"{module}.py" for module in _CAMERA_CODE.split()),
        *sorted(_PACKAGE.glob(code) if code else ()),
    ]:
        digest.update(syntax.outline(path.read_bytes()).encode())
    return digest.hexdigest()[:16]


def stamps(model: Model, source: str) -> dict[str, str]:
    """An imported model has no `figures`, since its materials are Blender's."""
    digest = hashlib.sha256(
        repr((model.length, model.height, model.turns, model.shadow, model.detail)).encode()
    )
    for name, clip in model.clips.items():
        digest.update(repr((name, list(clip.order), clip.loop, clip.stride, clip.seconds)).encode())
        for build in clip.figures:
            figure = build()
            if not isinstance(figure, Mesh):
                return {"source": source}
            for array in (figure.points, figure.triangles, figure.colours):
                digest.update(array.astype(np.float32).tobytes())
    return {"source": source, "figures": fingerprint(digest.digest())}


def is_current(folder: Path, name: str, source: str) -> bool:
    return _whole_manifest(folder, name).get("source") == source


def renew(folder: Path, name: str, new: dict[str, str]) -> bool:
    """Stamps the sheets anew if they show the same figures, and says whether it did."""
    manifest = _whole_manifest(folder, name)
    if "figures" not in new or manifest.get("figures") != new["figures"]:
        return False
    staged = folder / f".{name}.renewing"
    sheets.write_manifest(staged, manifest | new)
    staged.replace(folder / f"{name}.json")
    return True


def _whole_manifest(folder: Path, name: str) -> dict[str, Any]:
    """Empty if it cannot be read or a page is missing."""
    try:
        manifest = json.loads((folder / f"{name}.json").read_text())
        return manifest if all((folder / page).exists() for page in manifest["pages"]) else {}
    except (OSError, ValueError, KeyError, TypeError):
        return {}
