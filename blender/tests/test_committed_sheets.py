import unittest

import numpy as np
from support import ANIMALS, Sheet

from bakery import catalogue, freshness
from bakery.command import SPRITES

FOREST_ANIMALS = ("doe", "fawn", "pup", "stag", "wolf")
FOREST = (*FOREST_ANIMALS, "oak", "birch", "pine", "bush", "rock", "reeds", "flowers", "grass")


class CommittedSheetsTest(unittest.TestCase):
    def test_they_were_baked_from_the_models_as_they_are(self):
        for name in catalogue.names():
            current = freshness.is_current(SPRITES, name, catalogue.model_fingerprint(name))
            self.assertTrue(current, f"{name} is stale: run `cargo xtask sprites`")

    def test_every_frame_is_on_its_page(self):
        for name in catalogue.names():
            sheet = Sheet(SPRITES, name)
            for page in sheet.manifest["pages"]:
                self.assertIn('importer="keep"', (SPRITES / f"{page}.import").read_text())
            self.assertLessEqual(max(max(page.shape) for page in sheet.pages), 4096)
            for clip in sheet.clips.values():
                self.assertEqual(len(clip["rects"]), sheet.manifest["directions"] * clip["frames"])
                for page, x, y, width, height, _, _ in clip["rects"]:
                    alpha = sheet.pages[page][y : y + height, x : x + width, 3]
                    self.assertEqual((alpha.shape, alpha.max()), ((height, width), 1), name)

    def test_each_world_is_within_its_budgets(self):
        for models, most_on_disk, most_in_memory in [(FOREST, 8e6, 200e6), (catalogue.names(), 24e6, 600e6)]:
            file_bytes = pixels = 0
            for name in models:
                sheet = Sheet(SPRITES, name)
                files = [f"{name}.json", *sheet.manifest["pages"]]
                file_bytes += sum((SPRITES / file).stat().st_size for file in files)
                pixels += sum(page[..., 0].size for page in sheet.pages)
            self.assertLessEqual(file_bytes, most_on_disk)
            self.assertLessEqual(
                pixels * 4 * 4 / 3, most_in_memory, "four bytes a pixel, and a third more for mipmaps"
            )

    def test_animals_are_drawn_at_their_length_whatever_their_detail(self):
        for name in ANIMALS:
            sheet = Sheet(SPRITES, name)
            pixels, positions = sheet.frame("idle", 0)
            across = np.ptp(positions[pixels[..., 3] > 0.7][:, 0]) / sheet.manifest["pixels_per_tile"]
            self.assertAlmostEqual(across, sheet.manifest["length"], delta=0.03, msg=name)

    def test_every_animal_has_every_clip_and_is_eaten_down_to_bones(self):
        for name in ANIMALS:
            sheet = Sheet(SPRITES, name)
            self.assertLessEqual(
                set(["idle", "walk", "run", "eat", "drink", "rest", "lunge", "carcass"]), set(sheet.clips)
            )
            whole, bones = (
                sheet.frame("carcass", 8, at)[0] for at in (0, sheet.clips["carcass"]["frames"] - 1)
            )
            whole, bones = whole[whole[..., 3] > 0.9], bones[bones[..., 3] > 0.9]
            self.assertLess(len(bones), 0.6 * len(whole), name)
            self.assertGreater(np.median(bones[:, 1]), np.median(whole[:, 1]), name)
