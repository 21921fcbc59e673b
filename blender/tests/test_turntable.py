import tempfile
import unittest
from pathlib import Path

import numpy as np
from support import Sheet, degrees_off

from bakery import BakeError, sheets, studio
from bakery.geometry import ball, join, tube, vec
from bakery.model import Clip, Model
from bakery.packing import pack

RED, BLUE, GREY = (1, 0, 0), (0, 0, 1), (0.5, 0.5, 0.5)
RADIUS = 0.06


def arrow(height):
    """A tile long, with a red ball for a point and a blue one for a nock."""
    nock, point = vec(-0.5, 0, height), vec(0.5, 0, height)
    shaft = tube(np.array([nock, point]), 0.008, GREY)
    return join([shaft, ball(point, RADIUS, RED, rings=15), ball(nock, RADIUS, BLUE, rings=15)])


class ArrowTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        studio.clear()
        model = Model({"idle": Clip([lambda: arrow(0), lambda: arrow(0.5)], [0, 1, 0])}, 1, 0.5, turns=True)
        with tempfile.TemporaryDirectory() as folder:
            sheets.bake(model, Path(folder), "arrow", {}, lambda done, total: None)
            cls.sheet = Sheet(Path(folder), "arrow")

    def ends(self, direction, frame=0):
        return self.sheet.find(2, "idle", direction, frame), self.sheet.find(0, "idle", direction, frame)

    def test_all_sixteen_facings_point_along_their_screen_angle(self):
        for direction in range(16):
            nock, point = self.ends(direction)
            self.assertLess(degrees_off(point - nock, direction), 1.0, f"direction {direction}")

    def test_the_arrow_is_one_tile_long_in_the_games_projection(self):
        scale = 90.51 / self.sheet.manifest["pixels_per_tile"]
        for direction in range(16):
            nock, point = self.ends(direction)
            on_ground = np.linalg.solve([[64, -64], [32, 32]], (point - nock) * scale)
            self.assertAlmostEqual(np.hypot(*on_ground), 1, delta=0.025, msg=f"direction {direction}")

    def test_the_pivot_is_the_ground_under_the_middle(self):
        rise = 0.5 * np.cos(np.radians(30)) * self.sheet.manifest["pixels_per_tile"]
        for direction in range(16):
            for frame, middle in enumerate([(0, 0), (0, -rise), (0, 0)]):
                np.testing.assert_allclose(np.mean(self.ends(direction, frame), axis=0), middle, atol=1)

    def test_a_raised_arrow_leaves_a_soft_shadow_on_the_ground(self):
        pixels, positions = self.sheet.frame("idle", 0, 1)
        ground = pixels[positions[..., 1] > -20]
        self.assertTrue(0.1 < ground[:, 3].max() < 0.5)
        self.assertGreater(len(np.unique(ground[:, 3])), 4)

    def test_frames_are_trimmed(self):
        for direction in range(16):
            alpha = self.sheet.frame("idle", direction)[0][..., 3]
            self.assertTrue(all(edge.any() for edge in (alpha[0], alpha[-1], alpha[:, 0], alpha[:, -1])))


class PackingTest(unittest.TestCase):
    def test_rectangles_keep_their_gap_and_stay_on_their_pages(self):
        sizes = np.random.default_rng(1).integers(1, 90, (400, 2)).tolist()
        layout = pack(sizes, side=512, gap=4)
        self.assertGreater(len(layout.pages), 1)
        self.assertLessEqual(np.max(layout.pages), 512)
        pages = [np.zeros((height, width), int) for width, height in layout.pages]
        for (page, x, y), (width, height) in zip(layout.places, sizes, strict=True):
            padded = pages[page][y - 2 : y + height + 2, x - 2 : x + width + 2]
            self.assertEqual(padded.shape, (height + 4, width + 4))
            padded += 1
        self.assertEqual(max(page.max() for page in pages), 1)

    def test_a_frame_larger_than_a_page_is_refused(self):
        with self.assertRaisesRegex(BakeError, "larger than a page"):
            pack([(10, 600)], side=512, gap=4)
