"""One team's port on a hub that has no multiplexers."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..devices import Port


class SingleSocketPort:
    """The console that is wired straight to `port` is in the first socket. The others are empty."""

    def __init__(self, port: "Port") -> None:
        self._port = port
        self._socket = 0

    def select(self, socket: int) -> None:
        self._socket = socket

    def read(self, buffer: bytearray) -> int:
        # A console answers the polls of empty sockets too. Those replies are discarded.
        byte_count = self._port.read(buffer)
        return 0 if self._socket else byte_count

    def write(self, buffer: bytearray, start: int, end: int) -> int:
        return self._port.write(buffer, start, end)
