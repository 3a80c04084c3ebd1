"""Every room format into one Room, and the baker. No OpenGL."""
