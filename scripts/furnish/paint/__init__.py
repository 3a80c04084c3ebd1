"""Flat detail. It costs nothing to trace, so whatever can be painted is."""
