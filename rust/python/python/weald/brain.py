"""From a policy to a brain, which any world can run without Python."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._native import InputError
from ._source import Path
from .names import ACTIONS

_MOVES = [name.rsplit("_", 1) for name in ACTIONS[2:]]
_WAYS = list(dict.fromkeys(way for way, _ in _MOVES))
_PACES = ["still", *dict.fromkeys(pace for _, pace in _MOVES)]
# A brain's outputs, after its score for each way.
_SPEED, _EAT, _DRINK, _MATE, _SLEEP, _MEMORY = range(len(_WAYS), len(_WAYS) + 6)
_OUTPUTS = dict(_native.BRAIN_TENSORS)["output.bias"][0]
_SPEED_OF_A_PACE = 0.5
_URGE = 0.5
# How firmly the speed picks a pace, and the urge to sleep picks resting over standing.
_FIRMNESS = 2.0


def brain_readout() -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """The weight and bias of a fixed linear layer from a brain's 26 outputs to a logit for each action.

    A network of a brain's shape with this layer on top is a policy for Weald's environments. An action's
    logit is the score of its way, less the square of how far its pace is from the brain's speed.
    """
    weight, bias = np.zeros((len(ACTIONS), _OUTPUTS), np.float32), np.zeros(len(ACTIONS), np.float32)
    for action, (way, pace) in enumerate([["ahead", "still"]] * 2 + _MOVES):
        # The square's third term is the same for every action, so the softmax does not need it.
        speed = _PACES.index(pace) * _SPEED_OF_A_PACE
        weight[action, _WAYS.index(way)] = 1
        weight[action, _SPEED], bias[action] = 2 * _FIRMNESS * speed, -_FIRMNESS * speed**2
    rest = ACTIONS.index("rest")
    weight[rest, _SLEEP], bias[rest] = _FIRMNESS, -_FIRMNESS * _URGE
    return weight, bias


def export_brain(path: Path, tensors: Mapping[str, ArrayLike], *, as_is: bool = False) -> None:
    """Writes a brain file from `hidden.weight`, `hidden.bias`, `output.weight` and `output.bias`.

    They are laid out as in PyTorch's `Linear`, and the hidden layer uses tanh. An agent always eats, drinks
    or mates when it arrives, and has no memory, so those outputs are set to match unless `as_is` is true.
    """
    shapes = {name: tuple(shape) for name, shape in _native.BRAIN_TENSORS}
    if not isinstance(tensors, Mapping) or set(tensors) != set(shapes):
        raise InputError(f"a brain is a dict of exactly these tensors: {', '.join(shapes)}")
    arrays = {name: np.asarray(tensors[name]).astype(np.float32) for name in shapes}
    for name, shape in shapes.items():
        if arrays[name].shape != shape:
            raise InputError(f"`{name}` has the shape {arrays[name].shape}, and must have {shape}")
    if not as_is:
        for outputs, value in (([_EAT, _DRINK, _MATE], 1), (list(range(_MEMORY, _OUTPUTS)), 0)):
            arrays["output.weight"][outputs], arrays["output.bias"][outputs] = 0, value
    _native.write_brain(path, np.concatenate([array.ravel() for array in arrays.values()]).tolist())
