"""The tail of a save: what the game's record lacks. The format is in docs/reference/files.md.

littlefs rewrites a file of up to 512 bytes far more cheaply than it appends to any file.
"""

from binascii import crc32

from ...link.packing import append_prefixed
from ...link.reader import Reader
from ...rules.cells import HEADINGS, OFF_CHART
from ...rules.orders import TEAMS, Order, count_arguments, get_verb_code, get_verb_name
from ...table import SOCKETS
from ...table.options import CHART, PLOT, create_default_options, is_valid_value
from ...table.seats import ALL_STATIONS, Seat
from ...table.snapshot import HELP_LEVELS, MAX_LEGS, NO_REQUEST, Leg
from ..roster import MAX_BOARDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

MAGIC = b"Sonardeck save "
FORMAT = 1
MAX_INLINE_BYTES = 512
_CRC_BYTES = 4
_LINES_CAPACITY = 2048  # for the orders of a full tail


class DamagedSaveError(ValueError):
    pass


class NewerFormatError(ValueError):
    pass


class Backlog:
    """The orders that are not yet in the record, each with its time in tenths of a second.

    They are kept as bytes. As objects they would fragment the heap, and every save would have to
    pack them all again.
    """

    def __init__(self) -> None:
        self._new: list[tuple[int, Order]] = []
        self._packed = bytearray()
        self._lines = bytearray(_LINES_CAPACITY)
        self._lines[:] = b""  # keeps its capacity: in mid-game no free block may be this large
        self._count = 0

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> "Iterator[tuple[int, Order]]":
        return unpack_timed_orders(bytes(self.get_packed()))

    def append(self, entry: tuple[int, Order]) -> None:
        self._new.append(entry)
        self._count += 1

    def drop_oldest(self, count: int) -> None:
        """Discard the oldest `count` orders."""
        remaining = list(self)[count:] if count < self._count else []
        self._packed[:] = self._lines[:] = b""  # both keep their capacity
        self._new, self._count = remaining, len(remaining)

    def get_packed(self) -> bytearray:
        while self._new:
            tenths, order = self._new.pop(0)
            self._packed += pack_timed_order(tenths, order)
            self._lines += (format_record_line(tenths, order) + "\n").encode()
        return self._packed

    def get_lines(self) -> bytearray:
        """Return the orders as lines of the record."""
        self.get_packed()
        return self._lines


def pack_timed_order(tenths: int, order: Order) -> bytes:
    time = (tenths & 0xFFFFFF).to_bytes(3, "little")
    return time + bytes((get_verb_code(order.verb) * 2 + order.team,) + order.args)


def unpack_timed_orders(data: bytes) -> "Iterator[tuple[int, Order]]":
    reader = Reader(data)
    while reader.offset < len(data):
        yield _read_order(reader)


def format_record_line(tenths: int, order: Order) -> str:
    return f"@{tenths // 10}.{tenths % 10} {order}"


class SavedCrew:
    """What a save holds of one team, beside its orders."""

    def __init__(self, options: bytearray, seats: list[Seat], boards: list[int]) -> None:
        self.options = options
        self.seats = seats  # only `board` and `stations` are saved
        self.boards = boards  # those that have been on the team's wire
        self.help = PLOT
        self.pin = OFF_CHART
        self.requested_system = NO_REQUEST
        self.legs: list[Leg] = []


class Tail:
    def __init__(self) -> None:
        self.crews: list[SavedCrew] = []
        self.logged_bytes = 0  # the length of the record that these orders follow
        self.logged_crc = 0
        self.orders = Backlog()
        self.clock_tenths = 0  # the game's clock at the time of writing, or 0 if unknown
        self.station_times = b""  # as StationTimes packs them
        self.footer = ""  # not packed: the line that closes the record

    @property
    def is_empty(self) -> bool:
        """Whether the game has had no order yet."""
        return not (self.logged_bytes or self.orders)

    def pack(self) -> bytes:
        output = bytearray(MAGIC)
        output.append(FORMAT)
        output.extend(self.logged_bytes.to_bytes(4, "little"))
        output.extend(self.logged_crc.to_bytes(4, "little"))
        for crew in self.crews:
            _pack_crew(output, crew)
        output.extend(len(self.orders).to_bytes(2, "little"))
        output.extend(self.orders.get_packed())
        output.extend((self.clock_tenths & 0xFFFFFF).to_bytes(3, "little"))
        output.extend(self.station_times)
        return append_crc(output)


def _pack_crew(output: bytearray, crew: SavedCrew) -> None:
    append_prefixed(output, crew.options)
    output.extend(bytes((crew.help, crew.pin, crew.requested_system, len(crew.legs))))
    for leg in crew.legs:
        output.append(leg.head)
        append_prefixed(output, leg.headings)
    for seat in crew.seats:
        output.extend(max(seat.board, 0).to_bytes(3, "little"))
        output.append(seat.stations)
    output.append(len(crew.boards))
    for board in crew.boards:
        output.extend(board.to_bytes(3, "little"))


def append_crc(data: bytearray) -> bytes:
    """Append the checksum that ends every format, which distinguishes a newer save from a damaged
    one.
    """
    return bytes(data + crc32(data).to_bytes(_CRC_BYTES, "little"))


def unpack_tail(data: bytes) -> Tail:
    """Parse a tail. Raises DamagedSaveError or NewerFormatError."""
    if not data.startswith(MAGIC) or len(data) <= len(MAGIC) + _CRC_BYTES:
        raise DamagedSaveError("not a save")
    if crc32(data[:-_CRC_BYTES]) != int.from_bytes(data[-_CRC_BYTES:], "little"):
        raise DamagedSaveError("its checksum is wrong")
    if data[len(MAGIC)] > FORMAT:
        raise NewerFormatError(f"format {data[len(MAGIC)]}")
    try:
        return _read_tail(Reader(data[len(MAGIC) + 1 : -_CRC_BYTES]))
    except ValueError as error:
        raise DamagedSaveError(str(error)) from None


def _read_tail(reader: Reader) -> Tail:
    tail = Tail()
    tail.logged_bytes, tail.logged_crc = reader.read_int(4), reader.read_int(4)
    tail.crews = [_read_crew(reader) for _ in TEAMS]
    for _ in range(reader.read_int(2)):
        tail.orders.append(_read_order(reader))
    if reader.offset < len(reader.data):
        tail.clock_tenths = reader.read_int(3)
        tail.station_times = bytes(reader.data[reader.offset :])
    return tail


def _read_crew(reader: Reader) -> SavedCrew:
    crew = SavedCrew(create_default_options(), [Seat() for _ in range(SOCKETS)], [])
    for option, code in enumerate(reader.read_prefixed()):
        if option != CHART and not is_valid_value(option, code):  # the record names the chart
            raise DamagedSaveError(f"invalid value {code} for option {option}")
        crew.options[option] = code
    crew.help = reader.read_byte(HELP_LEVELS)
    crew.pin = reader.read_byte()
    crew.requested_system = reader.read_byte(NO_REQUEST + 1)
    for _ in range(reader.read_byte(MAX_LEGS + 1)):
        crew.legs.append(Leg(reader.read_byte(), list(reader.read_prefixed(len(HEADINGS)))))
    if not crew.legs:
        raise DamagedSaveError("a crew's overlay has no legs")
    for seat in crew.seats:
        seat.board, seat.stations = reader.read_int(3), reader.read_byte(ALL_STATIONS + 1)
    crew.boards = [reader.read_int(3) for _ in range(reader.read_byte(MAX_BOARDS + 1))]
    return crew


def _read_order(reader: Reader) -> tuple[int, Order]:
    tenths = reader.read_int(3)
    code, team = divmod(reader.read_byte(), 2)
    verb = get_verb_name(code)
    return tenths, Order(team, verb, *reader.read_bytes(count_arguments(verb)))
