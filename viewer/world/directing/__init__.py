"""From a site and a plan to the faces, cells and directions that the shaders read."""
