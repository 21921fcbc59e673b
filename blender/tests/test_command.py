import subprocess
import sys
from unittest import mock

from support import BLENDER, PEBBLE, BakeCase

from bakery import sheets, studio


class CommandTest(BakeCase):
    def setUp(self):
        super().setUp()
        self.write_model("pebble", PEBBLE)

    def test_only_what_changed_is_baked_again(self):
        self.write_model("boulder", 'like = "pebble"\nheight = 0.2')
        self.assertEqual(self.bake().count(": baked"), 2)
        self.assertEqual(self.bake().count("up to date"), 2)

        self.write_model("boulder", 'like = "pebble"\nheight = 0.3')
        said = self.bake()
        self.assertIn("boulder: baked", said)
        self.assertIn("pebble: up to date", said)

        self.write_model("pebble", PEBBLE.replace("#666666", "#555555"))
        self.assertEqual(self.bake().count(": baked"), 2)
        (self.out / "pebble_0.webp").unlink()
        self.assertIn("pebble: baked", self.bake())

    def test_a_change_that_does_not_show_keeps_the_pages(self):
        self.bake()
        old = self.files()
        self.write_model("pebble", "droop = 1.0" + PEBBLE)
        with mock.patch.object(studio, "render", side_effect=AssertionError("rendered")):
            self.assertIn("pages are kept", self.bake())
        self.assertEqual({name for name, data in self.files().items() if data != old[name]}, {"pebble.json"})
        self.assertIn("up to date", self.bake())

        self.write_model("pebble", "shadow = 0.5" + PEBBLE)
        self.assertIn("pebble: baked", self.bake())

    def test_baking_again_gives_the_same_bytes(self):
        self.bake()
        first = self.files()
        self.assertIn("2/2", self.bake("--force"))
        self.assertEqual(self.files(), first)

    def test_a_failed_bake_keeps_the_old_sheets(self):
        self.bake()
        old = self.files()
        self.write_model("pebble", PEBBLE.replace("0.1", "0.2"))
        with mock.patch.object(studio, "ENGINE", "RENAMED_ENGINE"):
            self.assertIn("RENAMED_ENGINE", self.bake(status=1))
        self.assertEqual(self.files(), old)

        write = studio.write_image

        def fill_the_disk(path, *rest):
            if path.name == "pebble_1.webp":
                raise OSError("no space left")
            write(path, *rest)

        with (
            mock.patch.object(sheets, "PAGE_SIDE", 90),
            mock.patch.object(studio, "write_image", fill_the_disk),
        ):
            self.write_model("pebble", PEBBLE.replace("0.1", "0.2").replace("variants = 2", "variants = 6"))
            self.assertIn("no space left", self.bake(status=1))
        self.assertEqual(self.files(), old)

    def test_pages_that_are_no_longer_needed_go(self):
        self.bake()
        for name in ("pebble_7.webp", "pebble_7.webp.import", "pebble_big_0.webp"):
            (self.out / name).touch()
        self.bake("--force")
        expected = {"pebble.json", "pebble_0.webp", "pebble_0.webp.import", "pebble_big_0.webp"}
        self.assertEqual(set(self.files()), expected)

    def test_a_bad_model_file_is_explained(self):
        doe = (BLENDER / "models" / "doe.toml").read_text()
        for text, complaint in [
            (PEBBLE.replace("height", "hieght"), "unknown key hieght"),
            (PEBBLE.replace("#666666", "grey"), "seasons.summer.shade must be a colour"),
            (PEBBLE.replace("= 2", "= 0"), "variants must be a whole number from 1"),
            (PEBBLE.replace("rocks", "cactus"), "shape must be one of"),
            (PEBBLE.replace("summer", "winter"), "must have summer"),
            (doe.replace("hooves = true", ""), "legs.hooves is missing"),
            ('like = "bad"', "`like` itself"),
            ('like = "unicorn"', "no model named 'unicorn'"),
            ("height = ", "bad.toml"),
        ]:
            self.write_model("bad", text)
            self.assertIn(complaint, self.bake("bad", status=2))
        self.assertFalse(self.out.exists())

    def test_a_preview_bakes_nothing(self):
        self.bake("--preview", self.folder / "look.png")
        self.assertGreater(
            studio.read_image(self.folder / "look.png")[..., 2].max(), 0.5, "grey on the green"
        )
        self.assertFalse(self.out.exists())

    def test_the_script_exits_with_the_failure(self):
        blocked = self.folder / "pebble.toml" / "sprites"
        for arguments, status in [(["unicorn"], 2), (["--", "rock", "--out", blocked], 1)]:
            run = subprocess.run(
                [sys.executable, BLENDER / "bake.py", *arguments], capture_output=True, text=True
            )
            self.assertEqual(run.returncode, status, run.stderr)
            self.assertIn("error: ", run.stderr)
            self.assertNotIn("Traceback", run.stderr)
