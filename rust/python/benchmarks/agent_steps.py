"""Agent-steps a second on one core, beside PettingZoo's `simple_tag`. Run it on a release build.

    pip install ./rust/python mpe2
    python rust/python/benchmarks/agent_steps.py

The actions are uniformly random, except in the row marked "foraging". Random deer soon starve, which leaves
few agents among many wolves, so that row shows the speed with deer that live. Choosing actions and beginning
new episodes count toward the time, which is the processor's. Only living agents are counted.
"""

import argparse
import json
import statistics
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from mpe2 import simple_tag_v4

import weald


def parallel(env: Any) -> Iterator[int]:
    dice = np.random.default_rng(1)
    env.reset(seed=1)
    choices = env.action_space(env.agents[0]).n
    while True:
        agents = list(env.agents)
        env.step(dict(zip(agents, dice.integers(choices, size=len(agents)).tolist(), strict=True)))
        if not env.agents:
            env.reset()
        yield len(agents)


def batch(env: weald.BatchEnv) -> Iterator[int]:
    dice, rows = np.random.default_rng(1), len(env.reset())
    while True:
        stepped, rows = rows, len(env.step(dice.integers(len(weald.ACTIONS), size=rows))[0])
        yield stepped


def foraging(env: weald.BatchEnv) -> Iterator[int]:
    wishes = np.array(
        [weald.ACTIONS.index(name) for name in ("away_sprint", "water_trot", "food_walk", "rest")]
    )
    needs = [weald.SENSES.index(name) for name in ("thirsty", "has_appetite")]
    observations = env.reset()
    while True:
        wanted = env.masks[:, wishes]
        wanted[:, 1:3] &= observations[:, needs] > 0.5
        observations, rewards, *_ = env.step(wishes[wanted.argmax(axis=1)])
        yield len(rewards)


ENVIRONMENTS: dict[str, Callable[[], Iterator[int]]] = {
    "simple_tag": lambda: parallel(simple_tag_v4.parallel_env()),
    "parallel_env forest": lambda: parallel(weald.parallel_env("forest", "deer")),
    "BatchEnv forest": lambda: batch(weald.BatchEnv("forest", "deer", worlds=8, threads=1)),
    "BatchEnv forest, foraging": lambda: foraging(weald.BatchEnv("forest", "deer", worlds=8, threads=1)),
    "BatchEnv valley": lambda: batch(weald.BatchEnv("valley", "deer", worlds=2, threads=1)),
}


def rate(steps: Iterator[int], seconds: float) -> float:
    began, done = time.process_time(), 0
    while (spent := time.process_time() - began) < seconds:
        done += next(steps)
    return done / spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=2, help="for each environment in each round")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    running = {name: start() for name, start in ENVIRONMENTS.items()}
    # They take turns, so that a busy moment of the machine falls on all alike.
    rounds = [
        {name: rate(steps, options.seconds) for name, steps in running.items()} for _ in range(options.rounds)
    ]
    rates = {name: round(statistics.median(each[name] for each in rounds)) for name in running}
    for name, figure in rates.items():
        print(f"{name:<26} {figure:>10,} agent-steps a second {figure / rates['simple_tag']:>7.1f} times")
    print(json.dumps(rates))


if __name__ == "__main__":
    main()
