import pathlib
import subprocess
import sys

import weald

# Following the other libraries would take long, and adds nothing here.
SETTINGS = """
[mypy]
follow_imports = silent
[mypy-pandas.*,numpy.*,gymnasium.*,pettingzoo.*]
follow_imports = skip
follow_imports_for_stubs = True
"""


def test_the_stubs_are_installed_and_describe_the_extension():
    assert pathlib.Path(weald.__file__).with_name("py.typed").exists()
    pathlib.Path("mypy.ini").write_text(SETTINGS)
    command = [sys.executable, "-m", "mypy.stubtest", "--mypy-config-file=mypy.ini", "weald._native"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
