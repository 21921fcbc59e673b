"""The examples, the benchmark and the guide, each run small."""

import json
import re
import subprocess
import sys

import nbformat
from nbclient import NotebookClient

import weald


def report_of(script, options):
    done = subprocess.run([sys.executable, script, *options.split()], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


def test_the_notebook_ends_in_a_plot(root):
    notebook = nbformat.read(root / "examples/python/willows.ipynb", as_version=4)
    (parameters,) = (cell for cell in notebook.cells if "parameters" in cell.metadata.get("tags", []))
    parameters.source = "SIZE, YEARS, SEEDS = 64, 1, range(1, 3)"
    NotebookClient(notebook, timeout=600).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/svg+xml" in output.get("data", {}) for output in outputs) == 2
    assert "image/png" in outputs[-1]["data"]


def test_ppo_learns_through_births_and_deaths(root, cli):
    options = "--steps 100000 --worlds 4 --test-seeds 2 --test-size 32 --threads 1"
    report = report_of(root / "examples/python/train_prey.py", options)
    assert report["births"] > 0 and report["deaths"] > 0
    assert report["ppo"]["months"] > report["random"]["months"] + 2
    assert weald.World.load("prey/episode.weald").tick == 0
    trained = "--brain prey/prey.safetensors --set species.deer.mind.controller=neural"
    assert cli(f"run {trained} --ticks 30")["hash"] != cli("run --ticks 30")["hash"]


def test_the_benchmark_measures_every_environment(root):
    rates = report_of(root / "rust/python/benchmarks/agent_steps.py", "--seconds 0.01 --rounds 1")
    assert {"simple_tag", "BatchEnv forest"} < set(rates) and all(rates.values())


def test_the_guide_s_code_runs(root):
    blocks = re.findall(r"```python\n(.*?)```", (root / "docs/guides/python.md").read_text(), re.DOTALL)
    assert len(blocks) > 5
    names = {}
    for block in blocks:
        exec(re.sub(r"\byears=\d+", "years=0.02", block), names)
    assert weald.World.load("episode.weald").tick == 0
