"""Interior mapping: rooms behind every window, with no geometry inside."""
