"""Scripts for the Python that has KiCad 6. They import only `pcbnew` and the standard library."""
