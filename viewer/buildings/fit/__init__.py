"""The third stage: walls, storeys and room cells, fitted to a structure or behind its panes."""
