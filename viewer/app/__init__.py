"""The window: flying, hot reload and the panel."""
