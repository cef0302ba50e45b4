"""The four messages, and the commands that a console's reply may carry.

The offsets count from the start of a frame.
"""

from ..rules.orders import Order, get_verb_code

KIND_OFFSET = 1
POLL, REPLY, SNAPSHOT, ALARM = 1, 2, 3, 4

# POLL. The multiplexer receives from only one socket, so polling ANY_SOCKET is safe.
NUMBER_OFFSET = 2  # echoed by the reply
SOCKET_OFFSET = 3
POLL_LENGTH = 4
ANY_SOCKET = 255

# REPLY.
TOKEN_OFFSET = 3  # 3 random bytes, new at each boot of the console
BOARD_OFFSET = 6  # 3 bytes: the board's persistent id
ACK_OFFSET = 9  # the stamp of the snapshot that the console holds
SEQUENCE_OFFSET = 13  # this and the command are there only while one awaits its answer
COMMAND_OFFSET = 14

# SNAPSHOT. Its stamp is the hub's boot count (2 bytes), the team and a revision.
STAMP_OFFSET = 2
STAMP_BYTES = 4
TEAM_IN_STAMP, REVISION_IN_STAMP = 2, 3
BODY_OFFSET = 6

# ALARM. It sounds a Stop! ahead of the snapshot that reports it.
ALARM_LENGTH = 2

# A command is its code, a value and perhaps more bytes. Here are each command's code, and the
# number of values that it can have.
COMMANDS = {
    "order": (0, 128),  # the verb's code; its arguments follow
    "join": (1, 1),
    "leave": (2, 1),
    "claim": (3, 4),  # a station
    "release": (4, 4),  # a station
    "set": (5, 256),  # an option's code; its value's code follows
    "ready": (6, 2),  # no or yes
    "pause": (7, 2),  # no or yes
    "quit": (8, 1),
    "relieve": (9, 1),  # give the missing stations to bots
    "admit": (10, 1),  # a console from the other team
    "restore": (11, 2),  # the saved game: no or yes
    "wish": (12, 6),  # the system that the Captain wants charged
    "plot": (13, 4),  # a heading
    "split": (14, 1),  # begin a new leg of the overlay
    "undo": (15, 1),
    "wipe": (16, 1),
    "slide": (17, 4),  # a heading
    "pin": (18, 1),
    "forget": (19, 1),  # the campaign in the chosen slot
    "start": (20, 1),  # the countdown to a game
    "wait": (21, 1),  # stop that countdown
    "place": (22, 256),  # the cell for the overlay's latest point
    "take_back": (23, 1),  # the crew's last turn
    "recall": (24, 256),  # the low byte of a call's index; the high byte follows
}
_BY_CODE = {code: name for name, (code, _) in COMMANDS.items()}

# "recall" is answered by a snapshot's `calls_page`. That has four numbers of 2 bytes: the index as
# requested, the same within bounds, the oldest kept call's, and the count of calls. Then come the
# last calls before that index, as packed events.
CALLS_PER_PAGE = 6
NEWEST_CALLS = 0xFFFF


class BadMessage(ValueError):
    """A message with a valid CRC and invalid content."""


def pack_command(name: str, value: int = 0, *extra_bytes: int) -> bytes:
    code, _ = COMMANDS[name]
    return bytes((code, value) + extra_bytes)


def unpack_command(command: bytes) -> tuple[str, int, bytes]:
    """Return a command's name, its value and any further bytes."""
    if len(command) >= 2 and command[0] in _BY_CODE:
        name, value = _BY_CODE[command[0]], command[1]
        _, value_count = COMMANDS[name]
        if value < value_count:
            return name, value, command[2:]
    raise BadMessage("unknown command")


def pack_order(order: Order) -> bytes:
    """Pack `order` without its team, which the hub infers from the wire that it arrives on."""
    return pack_command("order", get_verb_code(order.verb), *order.args)


def write_id(data: bytearray, offset: int, value: int) -> None:
    data[offset] = value & 0xFF
    data[offset + 1] = value >> 8 & 0xFF
    data[offset + 2] = value >> 16 & 0xFF


def read_id(data: bytearray | bytes, offset: int) -> int:
    return data[offset] | data[offset + 1] << 8 | data[offset + 2] << 16
