"""A street as real triangles, for a path tracer."""
