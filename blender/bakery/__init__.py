"""Builds Weald's models and bakes them into sprite sheets."""


class BakeError(Exception):
    """A failure whose message is meant for the user."""
