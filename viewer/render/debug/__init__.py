"""Looking into the method: the numbers of a pass, the probe, and the split view."""
