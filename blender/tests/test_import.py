import bpy
import numpy as np
from support import PEBBLE, BakeCase, Sheet, degrees_off

from bakery import studio


def model_a_creature(travel=0.0):
    """Four metres long and facing -Y, with a red nose, a blue tail and a green foot on a bone.

    In `Walk` the planted foot slides back one metre in two thirds of the cycle: a stride of 1.5.
    """
    studio.clear()
    bpy.ops.object.armature_add()
    skeleton = bpy.context.object
    for colour, place in [
        ((1, 0, 0, 1), (0, -1.7, 1)),
        ((0, 0, 1, 1), (0, 1.7, 1)),
        ((0, 1, 0, 1), (0, 0, 0.3)),
    ]:
        bpy.ops.mesh.primitive_uv_sphere_add(radius=0.3, location=place, segments=16, ring_count=8)
        part = bpy.context.object
        material = bpy.data.materials.new("paint")
        material.use_nodes = True
        material.node_tree.nodes["Principled BSDF"].inputs["Base Color"].default_value = colour
        part.data.materials.append(material)
        if colour[1] or travel:
            part.parent = skeleton
            part.vertex_groups.new(name="Bone").add(range(len(part.data.vertices)), 1, "REPLACE")
            part.modifiers.new("skin", "ARMATURE").object = skeleton
    bone = skeleton.pose.bones["Bone"]  # its y is up, and its z is forward
    walk = [(0, 0, 0.5), (0, 0, 0), (0, 0, -0.5), (0, 0.4, 0), (0, 0, 0.5)]
    actions = {
        "Idle": {0: (0, 0, 0), 1: (0, 0, 0)},
        "Creature|WalkCycle": {0: (0, 0, 0), 3: (0, 0, travel)}
        if travel
        else dict(zip((0, 2, 4, 5, 6), walk, strict=True)),
    }
    for name, keys in actions.items():
        skeleton.animation_data_create().action = None
        for frame, place in keys.items():
            bone.location = place
            bone.keyframe_insert("location", frame=frame)
        action = skeleton.animation_data.action
        action.name, action.use_fake_user = name, True
        for curve in action.fcurves:
            for key in curve.keyframe_points:
                key.interpolation = "LINEAR"


def save(path):
    with studio.quiet():
        if path.suffix == ".blend":
            bpy.ops.wm.save_as_mainfile(filepath=str(path))
        else:
            bpy.ops.export_scene.gltf(filepath=str(path))
    return path


class ImportTest(BakeCase):
    def test_gltf_and_blend_files_go_through_the_turntable(self):
        for file in ("from-gltf.glb", "from-blend.blend"):
            with self.subTest(file):
                model_a_creature()
                path = save(self.folder / file)
                self.assertIn("run: no action has that name", self.bake("--import", path, "--length", 0.8))
                sheet = Sheet(self.out, path.stem)
                self.assertEqual(
                    set(sheet.clips), set(["idle", "walk", "run", "eat", "drink", "rest", "lunge", "carcass"])
                )
                for direction in range(16):
                    facing = sheet.find(0, "idle", direction) - sheet.find(2, "idle", direction)
                    self.assertLess(degrees_off(facing, direction), 2)

                metre = 0.8 / 4
                self.assertAlmostEqual(sheet.clips["walk"]["stride"], 1.5 * metre, delta=0.005)
                slide = sheet.find(1, "walk", 0, 0)[0] - sheet.find(1, "walk", 0, 4)[0]
                self.assertAlmostEqual(slide, metre * sheet.manifest["pixels_per_tile"], delta=1)
                self.assertIn("up to date", self.bake("--import", path, "--length", 0.8))

    def test_a_gait_that_travels_is_held_on_the_spot(self):
        model_a_creature(travel=3)
        self.bake("--import", save(self.folder / "rover.glb"), "--length", 0.8)
        sheet = Sheet(self.out, "rover")
        self.assertAlmostEqual(sheet.clips["walk"]["stride"], 0.6, delta=0.005)
        np.testing.assert_allclose(sheet.find(0, "walk", 0, 2), sheet.find(0, "walk", 0, 0), atol=1)

    def test_bad_imports_are_explained(self):
        self.write_model("pebble", PEBBLE)
        for name in ("junk.glb", "junk.blend", "junk.obj"):
            (self.folder / name).write_text("not a model")
        studio.clear()
        save(self.folder / "empty.blend")
        for file, options, complaint in [
            ("missing.glb", [], "there is no file"),
            ("junk.obj", [], "is not a .glb"),
            ("junk.glb", [], "Blender cannot read"),
            ("junk.blend", [], "Blender cannot read"),
            ("empty.blend", [], "no visible mesh"),
            ("empty.blend", ["--name", "../up"], "cannot name a model"),
            ("empty.blend", ["--name", "pebble"], "already has a model"),
            ("empty.blend", ["--length", "0"], "--length must be"),
        ]:
            self.assertIn(complaint, self.bake("--import", self.folder / file, *options, status=2))
        self.assertFalse(self.out.exists())
