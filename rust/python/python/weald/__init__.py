"""A deterministic ecosystem, for notebooks and for reinforcement learning.

>>> import weald
>>> world = weald.World("forest", seed=7, size=48)
>>> world.step(900)
>>> world.tick
900
"""

import gymnasium

from ._native import VERSION as __version__
from ._native import InputError, LimitError
from .animal_env import AnimalEnv
from .batch_env import BatchEnv
from .brain import brain_readout, export_brain
from .experiments import compare, sweep
from .herd_env import HerdEnv, parallel_env
from .names import ACTIONS, CAUSES, GROUNDS, SENSES, WORLDS
from .outcome import Outcome, survival
from .picture import Picture
from .world import Land, World

__all__ = [
    "ACTIONS",
    "CAUSES",
    "GROUNDS",
    "SENSES",
    "WORLDS",
    "AnimalEnv",
    "BatchEnv",
    "HerdEnv",
    "InputError",
    "Land",
    "LimitError",
    "Outcome",
    "Picture",
    "World",
    "__version__",
    "brain_readout",
    "compare",
    "export_brain",
    "parallel_env",
    "survival",
    "sweep",
]

gymnasium.register("Weald/Animal-v0", entry_point="weald:AnimalEnv")
