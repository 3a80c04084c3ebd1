"""The first stage: files to triangles or footprints."""
