"""The rp2 port's USB serial, as `sys.stdin`, `sys.stdout` and `select` show it."""

from tests.board.fakes.chip import chip

POLLIN, POLLOUT = 1, 4
INPUT_BYTES, OUTPUT_BYTES = 511, 256
CTRL_C = 3


def inject_input(data):
    """Ctrl-C is detected only if the input buffer has space for it."""
    for byte in data:
        if len(chip.usb_input) < INPUT_BYTES:
            if byte == CTRL_C:
                raise KeyboardInterrupt
            chip.usb_input.append(byte)


def drain_output():
    """Return and clear the bytes that a computer would read from the port."""
    data, chip.usb_output = bytes(chip.usb_output), bytearray()
    return data


class stdin:
    class buffer:
        @staticmethod
        def readinto(buffer):
            assert len(buffer) <= len(chip.usb_input), "this read would never end"
            buffer[:] = chip.usb_input[: len(buffer)]
            del chip.usb_input[: len(buffer)]
            return len(buffer)


class stdout:
    class buffer:
        @staticmethod
        def write(data):
            free_bytes = OUTPUT_BYTES - len(chip.usb_output)
            if len(data) > free_bytes:
                chip.block_us(500_000)
            chip.usb_output += data[:free_bytes]


class poll:
    def register(self, stream, event):
        assert (stream, event) in ((stdin, POLLIN), (stdout, POLLOUT))
        self._stream = stream

    def ipoll(self, timeout_ms):
        assert timeout_ms == 0
        is_ready = chip.usb_input if self._stream is stdin else len(chip.usb_output) < OUTPUT_BYTES
        return [self._stream] if is_ready else []
