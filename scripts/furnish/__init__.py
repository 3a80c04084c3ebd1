"""The bundled rooms, modelled and painted by code. `scripts/make_rooms.py` bakes them."""
