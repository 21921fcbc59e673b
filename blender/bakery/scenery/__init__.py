"""Trees, plants and rocks, grown from a model file and a seed."""
