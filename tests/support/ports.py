"""A loopback port, and a frame's bytes on the wire."""

from sonardeck.link.frames import VERSION, Framer


class LoopbackPort:
    """A port that reads back what was written, at most `chunk_size` bytes at a time."""

    def __init__(self, chunk_size=10_000):
        self.data = b""
        self.chunk_size = chunk_size

    def write(self, buffer, start, end):
        count = min(end - start, self.chunk_size)
        self.data += buffer[start : start + count]
        return count

    def read(self, buffer):
        count = min(len(buffer), len(self.data), self.chunk_size)
        buffer[:count], self.data = self.data[:count], self.data[count:]
        return count


def send_message(framer, message):
    framer.outgoing[1 : 1 + len(message)] = message
    return framer.send(1 + len(message))


def encode_frame(message, version=VERSION):
    port = LoopbackPort()
    framer = Framer(port)
    framer.version = version
    send_message(framer, message)
    return port.data
