"""The passes of a frame, as data. `frame.py` puts them in order."""
