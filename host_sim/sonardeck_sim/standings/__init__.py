"""A season's standings, from a directory of records, and even crews for the next game."""
