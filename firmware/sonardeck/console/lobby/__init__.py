"""The pages that come before a game."""
