"""Saving a game as it is played, and reading it back. Formats: docs/reference/files.md."""
