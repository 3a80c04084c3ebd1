"""The second stage: triangles and footprints welded, oriented and arranged into a structure."""
