"""The board's catalogue, or None for English. `sonardeck flash --language` replaces this module."""

CATALOGUE = None
