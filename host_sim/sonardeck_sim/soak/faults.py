"""The faults that the soak injects. Several can be active at once."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from sonardeck.seeded_random import SeededRandom
from sonardeck_sim.virtual.table import RESTART_US, Board

from .audit import Audit, Divergence
from .players import SoakPlayer
from .store import PowerCutStore
from .tables import CABLE, SoakedTable

FaultSteps = Iterator[int]  # yields the milliseconds to wait before the next step
_REPLUG_MS = 700  # the minimum time to move a plug
_RESTART_MS = RESTART_US // 1000 + 100


class InjectedError(Exception):
    """Simulates a bug in the firmware."""


@dataclass
class FaultContext:
    """What a fault may act on. The player, and so the board, is chosen at random."""

    table: SoakedTable
    store: PowerCutStore
    audit: Audit
    rng: SeededRandom
    player: SoakPlayer

    @property
    def board(self) -> Board:
        return self.player.board

    def draw_duration_ms(self) -> int:
        """Return a random duration, from a few milliseconds to well past every timeout."""
        return 5 + self.rng.randrange(self.rng.choice((60, 700, 2500)))


@dataclass(frozen=True)
class Fault:
    """No two faults with the same `resource` are active at once."""

    name: str
    resource: str  # "player", "hub", "store" and so on, or the affected board's connection
    inject: Callable[[FaultContext], FaultSteps]
    weight: int = 1  # relative probability


def _replug_board(context: FaultContext, board: Board, team: int, socket: int | None) -> FaultSteps:
    """Plug `board` into `socket` if it is free, or else into the team's next free socket."""
    while True:
        free = [
            index
            for index in range(context.table.socket_count)
            if not context.table.find_board(team, index)
        ]
        if free:
            context.table.plug(board, team, socket if socket in free else context.rng.choice(free))
            return
        yield 100


def _unplug_board(context: FaultContext) -> tuple[int, int]:
    """Unplug the board, and return its team and socket."""
    location = context.board.location
    assert location
    context.table.unplug(context.board, on_usb=context.rng.randrange(2) == 1)
    return location


def _unplug_briefly(context: FaultContext) -> FaultSteps:
    team, socket = _unplug_board(context)
    yield context.draw_duration_ms()
    yield from _replug_board(context, context.board, team, socket)


def _unplug_past_timeout(context: FaultContext) -> FaultSteps:
    """Unplug the board for longer than the other players wait."""
    team, socket = _unplug_board(context)
    yield 4000 + context.rng.randrange(6000)
    yield from _replug_board(context, context.board, team, socket)


def _move_to_other_socket(context: FaultContext) -> FaultSteps:
    team, _ = _unplug_board(context)
    yield _REPLUG_MS + context.draw_duration_ms()
    yield from _replug_board(context, context.board, team, None)


def _replace_board(context: FaultContext) -> FaultSteps:
    team, _ = _unplug_board(context)
    context.board.power_off()
    yield _REPLUG_MS + context.draw_duration_ms()
    yield from _replug_board(context, context.table.add_board(), team, None)


def _move_to_other_team(context: FaultContext) -> FaultSteps:
    team, socket = _unplug_board(context)
    if not all(
        context.table.find_board(1 - team, index) for index in range(context.table.socket_count)
    ):
        yield from _replug_board(context, context.board, 1 - team, None)
        yield context.draw_duration_ms()
        context.table.unplug(context.board)
    yield from _replug_board(context, context.board, team, socket)


def _reboot_if_powered(context: FaultContext) -> None:
    if context.table.powered:
        context.table.reboot(context.board)


def _reboot_console(context: FaultContext) -> FaultSteps:
    _reboot_if_powered(context)
    yield 0


def _cut_line(context: FaultContext) -> FaultSteps:
    cable = context.board.port.cable
    line = context.rng.choice((cable.up, cable.down))
    line.is_cut = True
    yield context.draw_duration_ms()
    line.is_cut = False


def _send_garbage(context: FaultContext) -> FaultSteps:
    rng = context.rng
    context.board.power_off()
    for _ in range(1 + context.draw_duration_ms() // 40):
        garbage = bytearray(rng.randrange(256) for _ in range(rng.randrange(100)))
        context.board.port.write(garbage, 0, len(garbage))
        yield 40
    _reboot_if_powered(context)


def _delay_replies(context: FaultContext) -> FaultSteps:
    line = context.board.port.cable.up
    line.delay_us = 1000 * (8 + context.rng.randrange(60))
    yield context.draw_duration_ms()
    line.delay_us = 0


def _send_other_version(context: FaultContext) -> FaultSteps:
    _reboot_if_powered(context)
    console = context.board.console
    if console:
        console.link.framer.version += 1
        for _ in range(1 + context.draw_duration_ms() // 20):
            console.link.framer.send(20)
            yield 20
        _reboot_if_powered(context)


def _reboot_hub(context: FaultContext) -> FaultSteps:
    context.audit.on_hub_stopped()
    context.table.hub = None
    yield context.draw_duration_ms()
    context.table.boot_hub()


def _cut_power(context: FaultContext) -> FaultSteps:
    context.audit.on_hub_stopped()
    context.table.cut_power()
    yield context.draw_duration_ms()
    context.table.restore_power()


def _cut_power_during_write(context: FaultContext) -> FaultSteps:
    """Make the store raise PowerCut, upon which the run cuts the table's power."""
    context.store.cut_countdown = context.rng.randrange(4)
    for _ in range(40):
        yield 100
        if not context.table.powered:
            context.table.restore_power()
            return
    context.store.cut_countdown = -1


def _inject_exception(context: FaultContext, methods: list[tuple[object, str]]) -> FaultSteps:
    """Make one of `methods` raise at its next call, so that the table restarts that board."""

    def raise_error(*_args: object, **_kwargs: object) -> None:
        raise InjectedError

    target, name = context.rng.choice(methods)
    original = getattr(target, name)
    setattr(target, name, raise_error)
    yield 1000
    setattr(target, name, original)
    yield _RESTART_MS


def _inject_hub_exception(context: FaultContext) -> FaultSteps:
    hub = context.table.hub
    assert hub
    methods: list[tuple[object, str]] = [
        (hub.table, "step"),
        (hub.table, "on_crews_changed"),
        (hub.table.autosaver, "add_order"),
        (hub.table.autosaver, "write"),
        (hub.table.campaign, "write"),
        (context.rng.choice(hub.publishers), "publish"),
    ]
    yield from _inject_exception(context, methods)


def _inject_console_exception(context: FaultContext) -> FaultSteps:
    """Its resource is the hub, which on a lone console restarts with the console."""
    console = context.board.console
    if console:
        methods: list[tuple[object, str]] = [
            (console, "update_displays"),
            (console.state, "handle_snapshot"),
            (console.state.commands, "send_order"),
        ]
        yield from _inject_exception(context, methods)


def _fail_store(context: FaultContext) -> FaultSteps:
    store, rng = context.store, context.rng
    store.failing = rng.choice(
        (store.WRITE_METHODS, store.WRITE_METHODS, store.ALL_METHODS, ("remove",))
    )
    store.has_failed_save = False
    yield 500 + rng.randrange(rng.choice((3000, 8000, 30_000)))
    hub = context.table.hub
    if hub and store.has_failed_save and not hub.table.notice:
        raise Divergence("a save failed, and the hub shows no notice")
    store.failing = ()


def _mash_keys(context: FaultContext) -> FaultSteps:
    context.player.is_mashing = True
    yield 500 + context.draw_duration_ms()
    context.player.is_mashing = False


COMMON_FAULTS = (
    Fault("key mashing", "player", _mash_keys, 4),
    Fault("power cut", "hub", _cut_power),
    Fault("cut in a write", "hub", _cut_power_during_write),
    Fault("exception in the hub", "hub", _inject_hub_exception),
    Fault("exception in a console", "hub", _inject_console_exception),
    Fault("failing store", "store", _fail_store, 2),
)
CABLE_FAULTS = (
    Fault("unplugged", CABLE, _unplug_briefly),
    Fault("player left", CABLE, _unplug_past_timeout),
    Fault("rebooted", CABLE, _reboot_console),
    Fault("swapped", CABLE, _replace_board),
    Fault("moved", CABLE, _move_to_other_socket),
    Fault("changed sides", CABLE, _move_to_other_team),
    Fault("stuck line", CABLE, _cut_line),
    Fault("babble", CABLE, _send_garbage),
    Fault("late replies", CABLE, _delay_replies),
    Fault("other version", CABLE, _send_other_version),
    Fault("hub reboot", "hub", _reboot_hub),
)
