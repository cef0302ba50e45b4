"""Finds the few orders that mattered most to each crew, and a better order for each.

A finder judges from its team's view, the two trackers and the expert Captain. It uses the real game
only to replay a suggestion, and discards one that the replay does not confirm.
"""
