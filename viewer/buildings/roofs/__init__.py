"""Pitched roofs over footprints of any shape."""
