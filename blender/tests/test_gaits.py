import json
import unittest

import numpy as np
from support import ANIMALS

from bakery import catalogue
from bakery.command import SPRITES


class GaitTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.models = {name: catalogue.build(name) for name in ANIMALS}

    def test_planted_feet_move_back_at_the_manifests_stride(self):
        for name, model in self.models.items():
            clips = json.loads((SPRITES / f"{name}.json").read_text())["clips"]
            standing = model.clips["idle"].figures[0]().points
            soles = standing[:, 2] < standing[:, 2].min() + 0.002
            feet = (standing[soles, 0] > 0) * 2 + (standing[soles, 1] > 0)
            for gait in {"walk", "run"} | {"trot"} & set(clips):
                with self.subTest(animal=name, gait=gait):
                    clip = model.clips[gait]
                    now = np.array([clip.figures[figure]().points[soles] for figure in clip.order])
                    down = np.abs(now[..., 2] - standing[soles, 2]) < 0.001
                    planted = down & np.roll(down, -1, axis=0)
                    self.assertEqual(set(feet[planted.any(axis=0)]), {0, 1, 2, 3})
                    ground = (-clips[gait]["stride"] / clips[gait]["frames"], 0, 0)
                    slip = (np.roll(now, -1, axis=0) - now)[planted] - ground
                    self.assertLess(np.abs(slip).max(), 0.002, "a quarter of a pixel")

    def test_a_hare_moves_its_hind_feet_together_and_a_doe_does_not(self):
        for name, hops in [("hare", True), ("doe", False)]:
            clips = self.models[name].clips
            x, y, z = clips["idle"].figures[0]().points.T
            left, right = ((z < z.min() + 0.002) & (x < 0) & (y * side > 0) for side in (1, -1))
            for gait in ("walk", "run"):
                figures = (build().points for build in clips[gait].figures)
                apart = max(abs(points[left, 0].mean() - points[right, 0].mean()) for points in figures)
                self.assertEqual(apart < 0.01, hops, f"{name} {gait}")

    def test_the_mouth_reaches_the_ground_to_eat_and_drink(self):
        for name, model in self.models.items():
            nose = model.clips["idle"].figures[0]().points[:, 0].argmax()
            for clip in ("eat", "drink"):
                height = model.clips[clip].figures[0]().points[nose, 2]
                self.assertLess(height, 0.08 * model.length, f"{name} {clip}")
