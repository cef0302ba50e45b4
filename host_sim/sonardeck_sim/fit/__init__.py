"""`sonardeck fit`: plays a key script on real MicroPython, within a Pico's heap."""
