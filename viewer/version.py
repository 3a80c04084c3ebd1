"""As in pyproject.toml. An installed clone's metadata would lag behind its code after a pull."""

VERSION = "0.2.0"
