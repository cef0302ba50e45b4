"""Soak tests: plays several games at a virtual table under seeded faults, and checks invariants."""
