"""Pixels to files: snapshots, their comparison and report, and video."""
