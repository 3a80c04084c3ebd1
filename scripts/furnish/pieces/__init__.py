"""Furniture. A piece stands on z = 0, centred on the origin, and faces -Y.

What hangs from the ceiling has its top at z = 0. Sizes are in metres.
"""
