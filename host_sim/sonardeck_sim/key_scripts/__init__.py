"""Key scripts: their words, playing them, and recording them. See docs/reference/key-scripts.md."""
