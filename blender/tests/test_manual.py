"""The manual's example of an animal is a model that builds."""

import shutil

from support import BLENDER, BakeCase

from bakery import catalogue


class ManualTest(BakeCase):
    def test_the_arctic_fox_builds_on_the_fox(self) -> None:
        page = (BLENDER.parent / "docs/reference/sprites.md").read_text(encoding="utf-8")
        (example,) = [
            block.removeprefix("toml\n") for block in page.split("```") if block.startswith("toml\n")
        ]
        shutil.copytree(BLENDER / "models", self.folder, dirs_exist_ok=True)
        self.write_model("arctic_fox", example)

        fox, arctic_fox = catalogue.load("fox"), catalogue.load("arctic_fox")
        self.assertEqual(arctic_fox["legs"], fox["legs"])
        self.assertNotEqual(arctic_fox["coat"], fox["coat"])
        self.assertEqual(list(catalogue.build("arctic_fox").clips), list(catalogue.build("fox").clips))
