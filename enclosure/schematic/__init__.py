"""The schematics: one drawing of each circuit, written for KiCad and as SVG."""
