"""Reads the fields of a message or a save."""

from .messages import BadMessage

BYTE_LIMIT = 256  # accepts every byte


class Reader:
    """Reads a message sequentially. Raises BadMessage if a byte is missing or out of range."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.offset = 0

    def read_bytes(self, count: int) -> bytes:
        start = self.offset
        self.offset += count
        if self.offset > len(self.data):
            raise BadMessage("too short")
        return self.data[start : self.offset]

    def read_byte(self, limit: int = BYTE_LIMIT) -> int:
        """Read one byte, which must be below `limit`."""
        offset = self.offset
        if offset >= len(self.data) or self.data[offset] >= limit:
            raise BadMessage("too short, or out of range")
        self.offset = offset + 1
        return self.data[offset]

    def read_flag(self) -> bool:
        return self.read_byte(2) == 1

    def read_int(self, size: int) -> int:
        return int.from_bytes(self.read_bytes(size), "little")

    def read_prefixed(self, limit: int = BYTE_LIMIT) -> bytes:
        """Read a length, then that many bytes, each below `limit`."""
        count = self.read_byte()
        if not count:
            return b""
        values = self.read_bytes(count)
        if limit < BYTE_LIMIT and max(values) >= limit:
            raise BadMessage("out of range")
        return values

    def read_cells(self) -> list[int]:
        return list(self.read_prefixed())

    def read_string(self) -> str:
        """Read a length, then UTF-8. Raises ValueError if the bytes are not UTF-8."""
        return self.read_prefixed().decode()
