"""A hands-on lesson for each station, played on a private game."""
