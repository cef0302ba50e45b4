"""Joins the boards on USB to a virtual table.

A console on USB is a guest of the hub. That hub is the virtual one, unless a real one is on USB
too. Then the virtual hub is switched off, and the virtual consoles are the real one's guests.
"""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from sonardeck.board import usb
from sonardeck.hub import Hub
from sonardeck.hub.gateway import Gateway
from sonardeck.table.snapshot import DATA_MISMATCH, GAME
from sonardeck.ticks import get_elapsed_ms
from sonardeck_sim.virtual.table import Table
from sonardeck_sim.virtual.wires import Cable, CableEnd, ConsolePort

from .follower import Observer, RecordFollower
from .hub_link import HubLink, Location
from .line import Line
from .mirror import HubMirror
from .record_reader import RecordReader
from .registry import BoardRegistry
from .seating import Seating

if TYPE_CHECKING:
    from sonardeck.devices import Port

_UPDATE_INTERVAL_MS = 50


class UsbTable:
    def __init__(
        self,
        table: Table,
        get_lines: Callable[[], dict[str, Line]],
        registry: BoardRegistry,
        has_player: Callable[[Location], bool],
        observer: Observer,
        save_record: Callable[[bytes], None],
    ) -> None:
        """`observer` gets a real hub's orders, and `save_record` each record that it closes."""
        self.seating = Seating(registry, has_player)
        self.has_real_hub = False  # it stays true if that hub disconnects during a game
        self.link: HubLink | None = None
        self._table = table
        self._get_lines = get_lines
        self._registry = registry
        self._observer = observer
        self._save_record = save_record
        self._follower = RecordFollower(observer)
        self._was_in_play = False
        self._virtual_hub: Hub | None = None  # the one that the gateway belongs to
        self._gateway: Gateway | None = None
        self._cable_ends = {
            (team, socket): CableEnd(table.clock, cable)
            for team, port in enumerate(table.ports)
            for socket, cable in enumerate(port.cables)
        }
        self._updated_ms = table.clock.now_ms()
        table.after_tick = self._step

    @property
    def mirror(self) -> HubMirror | None:
        """The hub's state, or None while no hub is responding."""
        return HubMirror(self.link.snapshots) if self.link and self.link.snapshots else None

    def is_taken(self, location: Location) -> bool:
        """Return whether a real console has `location`, so that its virtual one must be
        unplugged.
        """
        return self._is_wired(location) or location in self.seating.locations.values()

    def _is_wired(self, location: Location) -> bool:
        """Return whether a real hub has a console there. Virtual consoles yield to real ones."""
        return self.has_real_hub and self.link is not None and self.link.is_wired(location)

    def _step(self) -> None:
        now_ms = self._table.clock.now_ms()
        if get_elapsed_ms(self._updated_ms, now_ms) >= _UPDATE_INTERVAL_MS:
            self._updated_ms = now_ms
            self._update_connections()
        if self._gateway and self._virtual_hub is self._table.hub:
            self._table.run_on_hub(partial(self._gateway.step, now_ms))
        if self.link:
            self.link.step(now_ms)

    def _update_connections(self) -> None:
        """Handle the boards that have connected or disconnected."""
        hubs, consoles = self._get_boards_by_role(usb.HUB), self._get_boards_by_role(usb.CONSOLE)
        if self.has_real_hub or (hubs and not self._is_refereeing()):
            self._link_to_real_hub(hubs)
        if not self.has_real_hub:
            self._link_to_virtual_hub(is_required=bool(consoles))
        link, mirror = self.link, self.mirror
        if link and mirror:
            self._was_in_play = mirror.in_play
            wired = list(filter(self._is_wired, self._cable_ends))
            # Which hides the phase.
            may_be_in_play = mirror.in_play or mirror.phase == DATA_MISMATCH
            self.seating.update_locations(consoles, link, wired, may_be_in_play)
            link.set_guest_ports(self._get_guest_ports(consoles))
        elif not consoles:
            self.seating.locations.clear()

    def _get_boards_by_role(self, role: str) -> dict[int, Line]:
        """Return the lines of the boards with `role`, by board id."""
        return {
            introduction.board: line
            for line in self._get_lines().values()
            if (introduction := line.introduction) and introduction.role == role
        }

    def _is_refereeing(self) -> bool:
        """Return whether the virtual hub has a game in play, which a real hub must not
        interrupt.
        """
        hub = self._table.hub
        return bool(hub and hub.table.phase == GAME and hub.table.in_play)

    def _link_to_real_hub(self, hubs: dict[int, Line]) -> None:
        table = self._table
        if table.hub:
            table.hub.table.save()
            table.hub = self._virtual_hub = self._gateway = None
        if self.link and self.link.port in hubs.values():
            return
        self.link = None
        if hubs:
            board, line = next(iter(hubs.items()))
            self.has_real_hub, self._follower = True, RecordFollower(self._observer)
            on_end = partial(self._on_record_end, board)
            records = RecordReader(
                self._registry.get_last_copied_game(board), self._on_record_text, on_end
            )
            self.link = HubLink(line, records)
        elif not self._was_in_play:
            self.has_real_hub = False
            table.restore_power()

    def _link_to_virtual_hub(self, is_required: bool) -> None:
        table = self._table
        hub = table.hub if is_required else None
        if hub is not self._virtual_hub:
            self._virtual_hub, self._gateway, self.link = hub, None, None
            if hub:
                cable = Cable()
                self._gateway = Gateway(hub, table.store, CableEnd(table.clock, cable))
                self.link = HubLink(ConsolePort(table.clock, cable))

    def _get_guest_ports(self, consoles: dict[int, Line]) -> dict[Location, Port]:
        ports: dict[Location, Port] = {}
        if self.has_real_hub:
            for board in self._table.boards:
                if board.location:
                    ports[board.location] = self._cable_ends[board.location]
        return ports | {
            location: consoles[board] for board, location in self.seating.locations.items()
        }

    def _on_record_text(self, text: bytes, is_replayed: bool) -> None:
        self._follower.add_text(text, is_replayed)

    def _on_record_end(self, hub: int, game: int, record: bytes) -> None:
        """Save a closed record.
        `record` is empty if it was skipped, or the hub no longer has it.
        """
        if record:
            self._save_record(record)
        self._registry.set_last_copied_game(hub, game)
        self._follower = RecordFollower(self._observer)
