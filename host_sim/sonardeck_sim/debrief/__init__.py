"""The debrief: one page that replays a game with nothing hidden."""
