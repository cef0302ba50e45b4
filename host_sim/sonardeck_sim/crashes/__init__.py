"""Turns a real board's crash report into a record and a key script."""
