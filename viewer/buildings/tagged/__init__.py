"""What OpenStreetMap's Simple 3D Buildings tags make of a city, in scene version 2."""
