import unittest

import numpy as np
from support import ANIMALS, Sheet

from bakery import catalogue, freshness
from bakery.command import SPRITES

DEER = ("doe", "stag", "fawn")
WOLVES = ("wolf", "pup")
MOOSE = ("moose_cow", "moose_bull", "moose_calf")
LYNX = ("lynx", "lynx_kitten")
OTHERS = ("hare", "leveret", "bison", "bison_calf", "boar", "piglet", "fox", "fox_cub")
PLANTS = ("oak", "birch", "pine", "bush", "rock", "reeds", "flowers", "grass")
SCENERY = (*PLANTS, "crag", "sapling", "snag")
# Each world's models, with the most megabytes that they may take on disk and in video memory.
BUDGETS = {
    "forest": ((*DEER, *WOLVES, *PLANTS), 8, 200),
    "planet": ((*DEER, *WOLVES, *MOOSE, *LYNX, *OTHERS, *SCENERY), 24, 600),
    "st-matthew": (("reindeer_cow", "reindeer_bull", "reindeer_calf", *SCENERY), 8, 200),
    "isle-royale": ((*MOOSE, *WOLVES, *SCENERY), 8, 200),
    "yellowstone": (("elk_cow", "elk_bull", "elk_calf", *WOLVES, *SCENERY), 8, 200),
    "boreal": (("snowshoe_hare", "leveret", *LYNX, *SCENERY), 8, 200),
}
ALL_ON_DISK = 32


class CommittedSheetsTest(unittest.TestCase):
    def test_they_were_baked_from_the_models_as_they_are(self):
        for name in catalogue.names():
            current = freshness.is_current(SPRITES, name, catalogue.model_fingerprint(name))
            self.assertTrue(current, f"{name} is stale: run `cargo xtask sprites`")

    def test_each_is_sound_and_each_world_is_within_its_budgets(self):
        """One test, since reading the pages takes most of the time and they are too large to keep."""
        on_disk, in_memory = {}, {}
        for name in catalogue.names():
            sheet = Sheet(SPRITES, name)
            files = [f"{name}.json", *sheet.manifest["pages"]]
            on_disk[name] = sum((SPRITES / file).stat().st_size for file in files) / 1e6
            # Four bytes a pixel, and a third more for mipmaps.
            in_memory[name] = sum(page[..., 0].size for page in sheet.pages) * 4 * 4 / 3 / 1e6
            with self.subTest(model=name):
                self.check_every_frame_is_on_its_page(sheet)
                if name in ANIMALS:
                    self.check_it_is_drawn_at_its_length_whatever_its_detail(sheet)
                    self.check_it_has_every_clip_and_is_eaten_down_to_bones(sheet)
        for world, (models, most_on_disk, most_in_memory) in BUDGETS.items():
            self.assertLessEqual(sum(on_disk[name] for name in models), most_on_disk, world)
            self.assertLessEqual(sum(in_memory[name] for name in models), most_in_memory, world)
        self.assertLessEqual(sum(on_disk.values()), ALL_ON_DISK)

    def test_the_snowshoe_hare_is_white_in_winter_but_for_its_ear_tips(self):
        sheet = Sheet(SPRITES, "snowshoe_hare")
        summer = {name for name in sheet.clips if not name.startswith("winter_")}
        self.assertEqual(set(sheet.clips) - summer, {f"winter_{name}" for name in summer})
        for direction in range(16):
            (brown, _), (white, places) = (sheet.frame(clip, direction) for clip in ("idle", "winter_idle"))
            body = white[..., 3] > 0.9
            self.assertLess(np.median(brown[brown[..., 3] > 0.9, 2]), 0.45, direction)
            self.assertGreater(np.median(white[body, 2]), 0.75, direction)
            if direction >= 8:  # Facing the viewer, it has its back above its ears.
                tips = body & (places[..., 1] < places[body, 1].min() + 3)
                self.assertLess(np.median(white[tips, 2]), 0.3, direction)

    def check_every_frame_is_on_its_page(self, sheet):
        for page in sheet.manifest["pages"]:
            self.assertIn('importer="keep"', (SPRITES / f"{page}.import").read_text())
        self.assertLessEqual(max(max(page.shape) for page in sheet.pages), 4096)
        for clip in sheet.clips.values():
            self.assertEqual(len(clip["rects"]), sheet.manifest["directions"] * clip["frames"])
            for page, x, y, width, height, _, _ in clip["rects"]:
                alpha = sheet.pages[page][y : y + height, x : x + width, 3]
                self.assertEqual((alpha.shape, alpha.max()), ((height, width), 1))

    def check_it_is_drawn_at_its_length_whatever_its_detail(self, sheet):
        pixels, positions = sheet.frame("idle", 0)
        across = np.ptp(positions[pixels[..., 3] > 0.7][:, 0]) / sheet.manifest["pixels_per_tile"]
        self.assertAlmostEqual(across, sheet.manifest["length"], delta=0.03)

    def check_it_has_every_clip_and_is_eaten_down_to_bones(self, sheet):
        self.assertLessEqual(
            set(["idle", "walk", "run", "eat", "drink", "rest", "lunge", "carcass"]), set(sheet.clips)
        )
        whole, bones = (sheet.frame("carcass", 8, at)[0] for at in (0, sheet.clips["carcass"]["frames"] - 1))
        whole, bones = whole[whole[..., 3] > 0.9], bones[bones[..., 3] > 0.9]
        self.assertLess(len(bones), 0.6 * len(whole))
        self.assertGreater(np.median(bones[:, 1]), np.median(whole[:, 1]))
