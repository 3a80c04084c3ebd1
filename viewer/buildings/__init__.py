"""Boxes, meshes and cities, and the fitting of rooms to their walls. No OpenGL."""
