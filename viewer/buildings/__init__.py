"""Boxes, meshes and cities to shells with rooms, in stages: read, mend, fit. No OpenGL."""
