"""Converts between a Pico's heap and that of the unix port, whose objects are larger."""

KB = 1024
PICO_HEAP_BYTES = 231_808  # on MicroPython 1.30.0

# By role, and rounded down from what `measure_heap_ratio` finds in `make bench UF2=FILE`.
UNIX_HEAP_RATIOS = {"hub": 1.25, "lone": 1.50}

# Of a unix heap. The collector takes 3 bits for each block of 32 bytes.
USABLE_FRACTION = 1 - 3 / 256


def compute_unix_heap_bytes(role: str, spare_bytes: int) -> int:
    """Return the unix port's heap size equivalent to a Pico's less `spare_bytes`."""
    return round((PICO_HEAP_BYTES - spare_bytes) * UNIX_HEAP_RATIOS[role] / USABLE_FRACTION)
