"""A scene compiled to plain arrays and pictures, for the renderer and the exporters. No OpenGL."""
