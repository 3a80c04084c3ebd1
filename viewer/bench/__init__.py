"""`interiors bench`: what interior mapping costs, as ratios measured in one run."""
