"""The committed sounds are the script's, and are clean. Each measure is also shown a fault."""

import unittest

import beds
import catalogue
import measures
import numpy as np

CLICK = -70
SEAM = 1.5
# Where the middle of each sound's power belongs, in hertz.
PITCHES = {
    "wind": (200, 700),
    "water": (700, 2_000),
    "rain": (2_500, 5_000),
    "insects": (3_300, 4_800),
    "bird": (2_000, 5_500),
    "hooves": (100, 600),
    "bark": (600, 1_600),
    "howl": (300, 700),
}


class Sounds(unittest.TestCase):
    def test_the_files_are_those_that_the_script_makes(self):
        self.assertCountEqual([file.stem for file in catalogue.FOLDER.glob("*.wav")], catalogue.NAMES)
        for name in catalogue.NAMES:
            np.testing.assert_allclose(catalogue.read(name), catalogue.make(name), atol=1e-4, err_msg=name)

    def test_each_has_its_loudness_and_pitch_and_neither_clips_nor_clicks(self):
        for name in catalogue.NAMES:
            with self.subTest(name):
                signal = catalogue.read(name)
                low, high = PITCHES[name.split("_")[0]]
                self.assertAlmostEqual(measures.loudness(signal), -24, delta=0.5)
                self.assertTrue(low < measures.centroid(signal) < high, measures.centroid(signal))
                self.assertLess(measures.peak(signal), -3)
                self.assertLess(measures.worst_click(signal), CLICK)

    def test_a_bed_joins_itself_even_when_a_slow_frame_starts_it_late(self):
        for name in catalogue.BEDS:
            for late in (0.0, 0.1):
                self.assertLess(measures.seam(catalogue.read(name), beds.OVERLAP_SECONDS, late), SEAM, name)

    def test_the_viewer_overlaps_beds_by_their_fades(self):
        script = (catalogue.FOLDER.parent / "scripts/sound/sound_bed.gd").read_text()
        self.assertIn(f"const OVERLAP_SECONDS: float = {beds.OVERLAP_SECONDS}\n", script)

    def test_a_cut_a_lost_sample_and_clipping_count_as_clicks(self):
        howl = catalogue.read("howl_0")
        loudest = int(np.argmax(howl))
        for faulty in (howl[:loudest], np.delete(howl, loudest + 12), np.clip(12 * howl, -1, 1)):
            self.assertGreater(measures.worst_click(faulty), CLICK)

    def test_a_gap_counts_as_a_seam(self):
        for name in catalogue.BEDS:
            signal = catalogue.read(name)
            self.assertGreater(
                measures.seam(signal, beds.OVERLAP_SECONDS, late=beds.OVERLAP_SECONDS), SEAM, name
            )
