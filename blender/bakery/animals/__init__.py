"""One four-legged rig, shaped and coloured by a model file."""
