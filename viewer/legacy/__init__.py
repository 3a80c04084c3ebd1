"""Shader folders of version 1, which copied every shader. Only they are drawn by this code."""
