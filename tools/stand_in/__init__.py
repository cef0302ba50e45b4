"""A stand-in for a Pico on USB, for the tests and the timing benchmark."""
