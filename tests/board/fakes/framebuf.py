"""MicroPython's framebuf, for one line of text: each column that it writes holds a character."""

MONO_VLSB = 0


class FrameBuffer:
    def __init__(self, buffer, width, height, layout):
        assert (len(buffer), height, layout) == (width, 8, MONO_VLSB)
        self._buffer = buffer

    def fill(self, colour):
        self._buffer[:] = bytes([255 * colour]) * len(self._buffer)

    def text(self, text, x, y):
        assert 8 * len(text) <= len(self._buffer), "the text runs off the screen"
        self._buffer[: len(text)] = text.encode()
