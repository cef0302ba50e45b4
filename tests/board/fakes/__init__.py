"""Fake `machine` and `rp2` for CPython. They reject what the chip rejects, and record blocking."""
