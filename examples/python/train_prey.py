"""Trains deer to stay alive with Stable-Baselines3's PPO, exports them as a brain, and scores them.

pip install stable-baselines3
python examples/python/train_prey.py --out prey
"""

import argparse
import json
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray
from stable_baselines3 import PPO
from stable_baselines3.common.policies import ActorCriticPolicy
from stable_baselines3.common.type_aliases import Schedule
from stable_baselines3.common.vec_env import VecEnv
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvStepReturn

import weald

EMPTINESS, THIRSTY = weald.SENSES.index("emptiness"), weald.SENSES.index("thirsty")
SPEED_OUTPUT, WALKING = 17, 1.0
STEPS_A_MONTH = 60
# Training uses the seeds from 1 up, and never comes near these.
FIRST_UNSEEN_SEED = 1_000_000

Policy = Callable[[NDArray[np.float32], NDArray[np.bool_]], NDArray[np.int64] | None]


def wellbeing(outcome: weald.Outcome) -> ArrayLike:
    """Death by hunger comes hundreds of steps after the mistake, so this pays for being fed and watered."""
    comfort = 1.5 - outcome.after[:, EMPTINESS] - 0.5 * outcome.after[:, THIRSTY]
    return 0.05 * comfort * ~outcome.died


class Rows(VecEnv):
    """Shows each row of a `BatchEnv` with a fixed number of agents as one environment."""

    def __init__(self, env: weald.BatchEnv) -> None:
        self.env, self.births, self.deaths = env, 0, 0
        super().__init__(len(env.reset()), env.single_observation_space, env.single_action_space)

    def reset(self) -> NDArray[np.float32]:
        return self.env.reset()

    def step_async(self, actions: NDArray[np.int64]) -> None:
        self.actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        observations, rewards, died, truncated, info = self.env.step(self.actions)
        outcome: weald.Outcome = info["outcome"]
        self.births, self.deaths = self.births + int(outcome.young.sum()), self.deaths + int(died.sum())
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for row in np.flatnonzero(truncated):
            infos[row] = {"terminal_observation": outcome.after[row], "TimeLimit.truncated": True}
        return observations, rewards, died | truncated, infos

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self.env, attr_name, None)] * self.num_envs

    def env_is_wrapped(self, wrapper_class: type, indices: VecEnvIndices = None) -> list[bool]:
        return [False] * self.num_envs

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        raise NotImplementedError("the rows are not separate environments")

    def env_method(self, method_name: str, *args: Any, **options: Any) -> list[Any]:
        raise NotImplementedError("the rows are not separate environments")

    def close(self) -> None:
        pass


class BrainShaped(ActorCriticPolicy):
    """Its actor has a brain's two layers, and then the fixed readout from a brain's outputs to actions."""

    def _build(self, lr_schedule: Schedule) -> None:
        self.net_arch = {"pi": [96], "vf": [64, 64]}
        super()._build(lr_schedule)
        weight, bias = map(torch.from_numpy, weald.brain_readout())
        actions, outputs = weight.shape
        output, readout = torch.nn.Linear(96, outputs), torch.nn.Linear(outputs, actions)
        self.init_weights(output, gain=0.01)
        output.bias.data[SPEED_OUTPUT] = WALKING
        readout.load_state_dict({"weight": weight, "bias": bias})
        self.action_net = torch.nn.Sequential(output, readout.requires_grad_(False))
        self.optimizer = torch.optim.Adam(self.parameters(), lr=lr_schedule(1), eps=1e-5)

    def export(self, path: Path) -> None:
        layers = {"hidden": "mlp_extractor.policy_net.0", "output": "action_net.0"}
        state = self.state_dict()
        parts = [(name, own, part) for name, own in layers.items() for part in ("weight", "bias")]
        weald.export_brain(
            path, {f"{name}.{part}": state[f"{own}.{part}"].numpy() for name, own, part in parts}
        )


def train(steps: int, worlds: int, threads: int) -> tuple[PPO, Rows]:
    rows = Rows(
        weald.BatchEnv("forest", "deer", 1, worlds, size=48, agents=24, reward=wellbeing, threads=threads)
    )
    model = PPO(
        BrainShaped,
        rows,
        learning_rate=lambda left: 3e-3 * left,
        n_steps=64,
        batch_size=64 * rows.num_envs // 8,
        n_epochs=3,
        gamma=0.98,
        gae_lambda=0.9,
        ent_coef=0.003,
        seed=1,
        device="cpu",
    )
    return model.learn(steps), rows


def months_survived(env: weald.BatchEnv, policy: Policy) -> NDArray[np.float64]:
    """For each world, the mean over its founders of the months that they live, in one episode."""
    observations = env.reset(FIRST_UNSEEN_SEED)
    worlds, rows = env.row_worlds, np.arange(len(observations))
    steps = np.zeros(len(rows))
    for _ in range(env.max_steps):
        alive = rows >= 0
        observations, *_rest, info = env.step(policy(observations, env.masks))
        rows[alive] = info["outcome"].next_row[rows[alive]]
        steps += alive
    return np.bincount(worlds, steps) / np.bincount(worlds) / STEPS_A_MONTH


def main(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "--out", type=Path, default=Path("prey"), help="the folder for the brain and an episode"
    )
    parser.add_argument("--steps", type=int, default=1_000_000, help="agent-steps to train for")
    parser.add_argument("--worlds", type=int, default=16, help="worlds to train in at once")
    parser.add_argument("--test-seeds", type=int, default=8, help="unseen worlds to score each policy in")
    parser.add_argument("--test-size", type=int, default=96, help="their side in tiles")
    parser.add_argument("--threads", type=int, default=2)
    options = parser.parse_args(arguments)
    options.out.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(options.threads)

    print(f"Training for {options.steps:,} agent-steps", file=sys.stderr)
    began, began_on_cpu = time.perf_counter(), time.process_time()
    model, rows = train(options.steps, options.worlds, options.threads)
    report: dict[str, Any] = {
        "seconds": round(time.perf_counter() - began),
        "cpu_seconds": round(time.process_time() - began_on_cpu),
        "births": rows.births,
        "deaths": rows.deaths,
    }
    brain = options.out / "prey.safetensors"
    assert isinstance(model.policy, BrainShaped)
    model.policy.export(brain)

    def unseen(**more: Any) -> weald.BatchEnv:
        size, threads = options.test_size, options.threads
        return weald.BatchEnv("forest", "deer", worlds=options.test_seeds, size=size, threads=threads, **more)

    dice, driven = np.random.default_rng(1), unseen()
    with_the_brain = unseen(brain=brain, settings={"species.deer.mind.controller": "neural"})
    contestants: dict[str, tuple[weald.BatchEnv, Policy]] = {
        "random": (unseen(), lambda _, masks: (dice.random(masks.shape) * masks).argmax(axis=1)),
        "ppo": (driven, lambda observations, _: model.predict(observations)[0]),
        "ppo_as_a_brain": (with_the_brain, lambda *_: None),
        "written": (unseen(), lambda *_: None),
    }
    for name, (env, policy) in contestants.items():
        months = months_survived(env, policy)
        report[name] = {
            "months": months.mean().round(2),
            "least": months.min().round(2),
            "most": months.max().round(2),
        }
        print(f"{name:>14}: {months.mean():.1f} months of 12", file=sys.stderr)
    driven.replay(previous=True).save(options.out / "episode.weald")
    print(json.dumps(report))


if __name__ == "__main__":
    main(sys.argv[1:])
