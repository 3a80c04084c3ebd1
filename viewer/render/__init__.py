"""Scenes to pixels: a World on the GPU, and the passes that draw it."""
