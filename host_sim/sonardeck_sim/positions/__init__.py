"""Puts a position from a record on a virtual table, through the hub's own saves."""
