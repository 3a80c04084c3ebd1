"""Scenes to pixels: the context, shaders, GPU resources and passes."""
