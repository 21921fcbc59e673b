import json
import os
import pathlib
import shutil
import subprocess

import pytest


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def root():
    return pathlib.Path(__file__).parents[3]


class CommandLine:
    def __init__(self):
        self.program = os.environ.get("WEALD") or shutil.which("weald")
        assert self.program, "these tests need the command line: set WEALD to its path"

    def __call__(self, words):
        return json.loads(self._run(words + " --json", 0).stdout.splitlines()[-1])

    def refusal(self, words):
        return self._run(words, 2).stderr.strip().removeprefix("error: ")

    def _run(self, words, code):
        done = subprocess.run([self.program, *words.split()], capture_output=True, text=True)
        assert done.returncode == code, done.stderr
        return done


@pytest.fixture
def cli():
    return CommandLine()
