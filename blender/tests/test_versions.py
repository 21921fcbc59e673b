import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from support import BLENDER

from bakery import syntax

SAMPLE = b"""
def size(x, unit=None):
    return f"{x:>{unit}}", 0
"""


class OutlineTest(unittest.TestCase):
    def test_it_holds_nothing_that_depends_on_the_python_version(self):
        self.assertEqual(
            syntax.outline(SAMPLE),
            "Module(body=[FunctionDef(args=arguments(args=[arg(arg='x'),arg(arg='unit')],defaults=[None]),"
            "body=[Return(value=Tuple(ctx=Load(),elts=[f[FormattedValue(conversion=-1,format_spec=f['>',"
            "FormattedValue(conversion=-1,value=Name(ctx=Load(),id='unit'))],value=Name(ctx=Load(),id='x'))]"
            ",0]))],name='size')])",
        )

    def test_it_follows_the_code_and_not_its_layout(self):
        relaid = SAMPLE.replace(b"(x, ", b"(\n    x,  # tiles\n    ").replace(b"\n", b"\r\n")
        self.assertEqual(syntax.outline(relaid), syntax.outline(SAMPLE))
        for other in (b"1", b"0.0", b"False", b"None", b"'0'", b"[]"):
            self.assertNotEqual(syntax.outline(SAMPLE.replace(b"0", other)), syntax.outline(SAMPLE))


class BlenderVersionTest(unittest.TestCase):
    def test_other_blenders_are_refused_by_name_before_anything_is_written(self):
        for version in [(3, 6, 9), (4, 2, 0), (5, 0, 1)]:
            name = ".".join(map(str, version))
            with self.subTest(name), tempfile.TemporaryDirectory() as folder:
                Path(folder, "bpy.py").write_text(
                    f"class app:\n    version = {version}\n    version_string = {name!r}\n"
                )
                run = subprocess.run(
                    [sys.executable, BLENDER / "bake.py", "rock", "--out", Path(folder, "out")],
                    env=os.environ | {"PYTHONPATH": folder},
                    capture_output=True,
                    text=True,
                )
                self.assertEqual(run.returncode, 2, run.stderr)
                self.assertIn(f"4.5, and this is Blender {name}", run.stderr)
                self.assertFalse(Path(folder, "out").exists())
