"""What the tests share. Importing it puts `bakery` on the path."""

import contextlib
import io
import json
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

BLENDER = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(BLENDER))

import numpy as np  # noqa: E402

from bakery import catalogue, command, studio  # noqa: E402

ANIMALS = [name for name in catalogue.names() if "shape" not in catalogue.load(name)]

PEBBLE = """
shape = "rocks"
variants = 2
height = 0.1
radius = 0.1
[seasons.summer]
shade = "#666666"
light = "#aaaaaa"
"""


class Sheet:
    """A baked model, read back from its files as the viewer reads it."""

    def __init__(self, folder, name):
        self.manifest = json.loads((folder / f"{name}.json").read_text())
        self.clips = self.manifest["clips"]
        self.pages = [studio.read_image(folder / page) for page in self.manifest["pages"]]

    def frame(self, clip, direction, frame=0):
        """The pixels, and the position of each from the pivot."""
        rect = self.clips[clip]["rects"][direction * self.clips[clip]["frames"] + frame]
        page, x, y, width, height, pivot_x, pivot_y = rect
        rows, columns = np.indices((height, width)) + 0.5
        return self.pages[page][y : y + height, x : x + width], np.dstack([columns - pivot_x, rows - pivot_y])

    def find(self, channel, clip, direction, frame=0):
        """The centre of what is painted pure red (0), green (1) or blue (2)."""
        pixels, positions = self.frame(clip, direction, frame)
        others = np.delete(pixels[..., :3], channel, axis=-1).max(axis=-1)
        painted = (pixels[..., channel] - others > 0.2) & (pixels[..., 3] > 0.6)
        assert painted.sum() > 10, f"no such paint in {clip}, direction {direction}"
        return positions[painted].mean(axis=0)


def degrees_off(screen_vector, direction):
    angle = np.degrees(np.arctan2(screen_vector[1], screen_vector[0]))
    return abs((angle - direction * 22.5 + 180) % 360 - 180)


class BakeCase(unittest.TestCase):
    """Runs the command with a models folder and an output folder of its own."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.out = self.folder / "sprites"
        self.enterContext(mock.patch.object(catalogue, "MODELS", self.folder))

    def write_model(self, name, text):
        (self.folder / f"{name}.toml").write_text(text)

    def bake(self, *arguments, status=0):
        said = io.StringIO()
        with contextlib.redirect_stdout(said), contextlib.redirect_stderr(said):
            actual = command.main([*map(str, arguments), "--out", str(self.out)])
        self.assertEqual(actual, status, said.getvalue())
        return said.getvalue()

    def files(self):
        return {path.name: path.read_bytes() for path in self.out.iterdir()}
