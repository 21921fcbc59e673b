import numpy as np
import pytest

import weald


def forager():
    """It trots to food when it has an appetite, and otherwise stands."""
    shapes = {"hidden.weight": (96, 63), "hidden.bias": 96, "output.weight": (26, 96), "output.bias": 26}
    tensors = {name: np.zeros(shape) for name, shape in shapes.items()}
    tensors["hidden.weight"][0, weald.SENSES.index("has_appetite")] = 20
    tensors["hidden.bias"][0] = -10
    food, ahead, speed = 0, 9, 17
    tensors["output.weight"][[food, speed], 0] = 40, 1.5
    tensors["output.bias"][ahead] = 20
    return tensors


def eaten_by_deer(world):
    world.step(1800)
    return world.census().query("species == 'deer'")["eaten"].sum()


def test_an_exported_policy_forages_as_it_did_when_it_drove(cli):
    tensors, (weight, bias) = forager(), weald.brain_readout()
    env = weald.BatchEnv(size=32, settings={"species.wolf.founders": 0}, ticks_per_step=3)
    observations, chosen = env.reset(), set()
    for _ in range(600):
        hidden = np.tanh(observations @ tensors["hidden.weight"].T + tensors["hidden.bias"])
        outputs = hidden @ tensors["output.weight"].T + tensors["output.bias"]
        actions = (outputs @ weight.T + bias).argmax(axis=1)
        chosen |= {weald.ACTIONS[action] for action in actions}
        observations = env.step(actions)[0]
    assert chosen == {"stand", "food_trot"}

    weald.export_brain("forager.safetensors", tensors)
    weald.export_brain("as_is.safetensors", tensors, as_is=True)
    exported, as_is = (
        weald.World(size=32, settings={"species.wolf.founders": 0}, brain=f"{name}.safetensors")
        for name in ("forager", "as_is")
    )
    assert 0 < eaten_by_deer(exported) == pytest.approx(eaten_by_deer(env.replay()), rel=0.1)
    assert eaten_by_deer(as_is) == 0, "its own output for eating says no"
    words = "run --size 32 --set species.wolf.founders=0 --brain forager.safetensors --ticks 1800"
    assert cli(words)["hash"] == exported.hash


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"hidden.weight": np.zeros((63, 96))}, r"must have \(96, 63\)"),
        ({"hidden.bias": np.full(96, np.nan)}, "`hidden.bias` holds NaN"),
        ({"value.bias": [0]}, "exactly these tensors"),
    ],
)
def test_any_other_network_is_refused(change, message):
    with pytest.raises(weald.InputError, match=message):
        weald.export_brain("brain.safetensors", forager() | change)
