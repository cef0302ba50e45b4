"""The code that only the site's worker runs, on MicroPython."""
