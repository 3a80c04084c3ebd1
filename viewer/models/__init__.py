"""Opening model files, for buildings and for the baker. No OpenGL."""
