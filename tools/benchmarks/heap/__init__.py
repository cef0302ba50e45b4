"""How much of a Pico's heap is free at the worst moment."""
