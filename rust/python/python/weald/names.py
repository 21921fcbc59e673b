"""The names behind the numbers in Weald's arrays."""

from . import _native

WORLDS = tuple(_native.WORLDS)
"""The built-in worlds."""

GROUNDS = tuple(_native.GROUNDS)
"""The kinds of ground, by their numbers in `Land.ground`."""

CAUSES = tuple(_native.CAUSES)
"""The causes of death, by their numbers in `Outcome.cause`."""

ACTIONS = tuple(_native.ACTIONS)
"""An agent's actions, by their numbers."""

SENSES = tuple(_native.SENSES)
"""The columns of an observation."""
