"""The scene file: schema, loading and saving. No OpenGL."""
