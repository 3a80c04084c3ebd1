"""Reading model files, for buildings, props and the baker. No OpenGL."""
