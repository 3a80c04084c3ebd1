"""The ground, with its trees and lamps: docs/cities.md says what is drawn, and how."""
