"""Real rp2 MicroPython on emulated Picos, with the parts of a console around them."""
