"""Polls each socket of a hub, as its firmware would, and explains the replies."""

from dataclasses import dataclass, field

from sonardeck.board import pins
from sonardeck.link import BAUD, messages
from sonardeck.link.frames import Framer
from sonardeck.rules.orders import TEAMS
from sonardeck.table import SOCKETS
from sonardeck_sim.flashing.header import format_pin
from sonardeck_sim.hardware_test.bench import Bench

# Each poll takes over 20 ms. In these 5 s, a console that was playing alone restarts and joins.
POLL_COUNT = 240


class BufferPort:
    def __init__(self, data: bytes = b"") -> None:
        self.data = bytearray(data)

    def read(self, buffer: bytearray) -> int:
        chunk = self.data.take_bytes(min(len(buffer), len(self.data)))
        buffer[: len(chunk)] = chunk
        return len(chunk)

    def write(self, buffer: bytearray, start: int, end: int) -> int:
        self.data += buffer[start:end]
        return end - start


@dataclass
class _SocketLog:
    board_ids: set[int] = field(default_factory=set)  # of the replies
    is_low: bool = False
    has_echo: bool = False
    has_other_version: bool = False
    has_noise: bool = False

    def add_response(self, data: bytes | None, number: int) -> None:
        self.is_low = data is None
        framer = Framer(BufferPort(data or b""))
        while framer.receive():
            frame = framer.incoming
            if frame[messages.KIND_OFFSET] == messages.POLL:
                self.has_echo = True
            elif frame[messages.NUMBER_OFFSET] == number:  # a late reply may be another socket's
                self.board_ids.add(messages.read_id(frame, messages.BOARD_OFFSET))
        self.has_other_version |= framer.has_version_mismatch
        self.has_noise |= framer.bad_frames > 0


def check_sockets(bench: Bench, has_multiplexers: bool) -> None:
    bench.report("sockets", "polling for about 5 s: consoles must be plugged in and powered")
    socket_count = SOCKETS if has_multiplexers else 1
    logs = [[_SocketLog() for _ in range(socket_count)] for _ in TEAMS]
    for number in range(POLL_COUNT):
        team, socket = number % len(TEAMS), number // len(TEAMS) % socket_count
        address = {gpio: socket >> bit & 1 for bit, gpio in enumerate(pins.HUB_SELECT[team])}
        uart = team, pins.HUB_TX[team], pins.HUB_RX[team], BAUD
        data = bench.call_probe("send_poll", *uart, address, _encode_poll(number))
        logs[team][socket].add_response(data, number)
    for team, team_logs in enumerate(logs):
        _report_team(bench, team, team_logs)
    if not any(log.board_ids for team_logs in logs for log in team_logs):
        cause = "none is powered and flashed, or TX and RX are swapped, or ground is open"
        bench.report_failure("sockets", f"no console answers on either team's pins: {cause}")


def _encode_poll(number: int) -> bytes:
    port = BufferPort()
    framer = Framer(port)
    framer.outgoing[messages.KIND_OFFSET] = messages.POLL
    framer.outgoing[messages.NUMBER_OFFSET] = number
    framer.outgoing[messages.SOCKET_OFFSET] = messages.ANY_SOCKET
    framer.send(messages.POLL_LENGTH)
    return bytes(port.data)


def _report_team(bench: Bench, team: int, logs: list[_SocketLog]) -> None:
    tx, rx = format_pin(pins.HUB_TX[team]), format_pin(pins.HUB_RX[team])
    for socket, log in enumerate(logs):
        name = f"{TEAMS[team]} {socket + 1}"
        if log.board_ids:
            bench.report(name, "ok: a console answers")
        elif log.is_low:
            cause = "a short to ground, or a multiplexer without power"
            bench.report_failure(name, f"{rx} is held low: {cause}")
        elif log.has_echo:
            bench.report_failure(name, f"the hub hears itself: {tx} is shorted to {rx}")
        elif log.has_other_version:
            bench.report_failure(name, f"the console on {rx} has another release: flash both")
        elif log.has_noise and not any(other.board_ids for other in logs):
            bench.report_failure(name, f"only noise on {rx}: a loose ground, or a damaged cable")
        else:
            bench.report(name, f"no reply: it is empty, or has an open wire from {tx} or to {rx}")
    # A console that answers at two addresses shows which address bit has no effect.
    dead_gpios = [
        gpio
        for bit, gpio in enumerate(pins.HUB_SELECT[team])
        if len(logs) > 1
        and any(
            log.board_ids & logs[socket ^ 1 << bit].board_ids for socket, log in enumerate(logs)
        )
    ]
    if dead_gpios:
        cause = "an open joint at the multiplexer"
        if len(dead_gpios) > 1:
            cause = "if the hub has no multiplexers, run `sonardeck flash --set multiplexers=no`"
        selects = " and ".join(map(format_pin, dead_gpios))
        bench.report_failure(
            TEAMS[team], f"one console answers whatever the level of {selects}: {cause}"
        )
