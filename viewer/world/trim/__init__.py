"""The real geometry on generated buildings: parapets, cornices, roof plant, balconies, awnings.

A `Survey` finds where there is space for it, `place_trim` says what the styles put there, and
`build_trim` makes the triangles. Coordinates are the shaders', and points in plan are complex.
"""
