"""Contexts, programs, textures and targets. Nothing here knows of buildings."""
