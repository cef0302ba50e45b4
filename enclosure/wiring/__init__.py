"""The circuits, taken from the firmware's pin table."""
