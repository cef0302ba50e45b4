"""Finds boards on USB and installs the firmware on them."""
