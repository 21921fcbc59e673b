"""Bakes sprite sheets. Run it with a Python that has `bpy`, or as `blender -b -P bake.py -- ARGUMENTS`."""

import sys
import traceback
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parent))
    # Blender keeps its own arguments in argv, and would exit with 0 after an exception.
    inside_blender = "bpy" in sys.modules
    ours = sys.argv.index("--") + 1 if "--" in sys.argv else len(sys.argv) if inside_blender else 1
    try:
        from bakery import versions

        # Asked first, since another Blender may not even import the rest.
        if refusal := versions.refusal():
            print(f"error: {refusal}", file=sys.stderr)
            sys.exit(2)
        from bakery.command import main

        status = main(sys.argv[ours:])
    except ModuleNotFoundError as error:
        print(f"error: {error}. Install blender/requirements.txt into Python 3.11.", file=sys.stderr)
        status = 1
    except Exception:
        traceback.print_exc()
        status = 1
    sys.exit(status)
