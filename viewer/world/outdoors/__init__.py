"""What the shaders need to work out the light between buildings: docs/light.md explains how."""
