"""The Blenders that bake correctly. Any Blender's Python must be able to import this."""

import bpy

# Blender 5 changes `world.color` and `use_nodes`, by which the bake lights and paints its models.
SUPPORTED = ((4, 5),)


def refusal() -> str:
    """Why this Blender cannot bake, or an empty string."""
    if tuple(bpy.app.version[:2]) in SUPPORTED:
        return ""
    names = " or ".join(f"{major}.{minor}" for major, minor in SUPPORTED)
    return (
        f"the bake needs Blender {names}, and this is Blender {bpy.app.version_string}. Name another in "
        "BLENDER, or unset that and put Python 3.11 on the path, and `cargo xtask sprites` installs its own."
    )
