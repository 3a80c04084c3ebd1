"""A scene that names no rooms unpacks every bundled one, which takes seconds."""

ONE_ROOM = [{"bundled": "living_nordic"}]
"""It has furniture and a screen, as the whole library has, so it needs no shaders of its own."""
