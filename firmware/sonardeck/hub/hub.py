"""The hub's loop."""

from ..link.poller import Poller
from ..rules.orders import BLUE, YELLOW
from ..seeded_random import SeededRandom
from ..table.seats import STOP_CALLERS
from ..ticks import get_elapsed_ms
from .boots import increment_boot_count
from .commands import CommandHandler
from .publisher import Publisher
from .table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..devices import Clock, HubPort, Store

_SAVE_WAIT_MS = 200  # the longest that a save waits for idle wires
_SNAPSHOTS_PER_GC = 12  # with more, the largest game's heap would fill during an order


class Hub:
    def __init__(
        self, ports: "Sequence[HubPort]", store: "Store", clock: "Clock", seed: int
    ) -> None:
        """The ports are blue's and yellow's. The seed drives the bots and breaks ties."""
        self._clock = clock
        table = self.table = Table(store, SeededRandom(seed), clock.now_ms())
        self.commands = CommandHandler(table)
        boot = increment_boot_count(store, seed)
        # These two are by team.
        self.pollers = [
            Poller(ports[crew.team], crew.team, boot, crew.seats, self.commands)
            for crew in table.crews
        ]
        self.publishers = [Publisher(table, crew, self.pollers[crew.team]) for crew in table.crews]
        self._save_due_ms: int | None = None
        self._snapshots_since_collection = 0

    def step(self) -> None:
        """Do a short, bounded piece of work. Call it as often as possible."""
        table, now_ms = self.table, self._clock.now_ms()
        blue, yellow = table.crews
        self._poll_consoles(now_ms)
        if table.stop_arbiter.is_alarm_due:
            self._sound_alarm()
            return  # on a lone console, the buzzer must have its turn first
        # A player's command is published before the bots get any more time.
        if table.stop_arbiter.callers or not (blue.changed or yellow.changed):
            table.step(now_ms)
        if table.stop_arbiter.callers:
            return  # everything else waits until the Stop! is decided
        if blue.changed or yellow.changed:
            self._publish_snapshots(now_ms)
        if table.autosaver.is_due(now_ms):
            self._save_when_idle(now_ms)

    @property
    def has_console(self) -> bool:
        for crew in self.table.crews:
            for seat in crew.seats:  # any() would allocate a generator
                if seat.is_present:
                    return True
        return False

    def is_time_to_collect(self) -> bool:
        """Return True once per few snapshots. Just after one, the players are still reading it."""
        if self._snapshots_since_collection < _SNAPSHOTS_PER_GC:
            return False
        if self.table.stop_arbiter.callers:
            return False
        self._snapshots_since_collection = 0
        return True

    def _poll_consoles(self, now_ms: int) -> None:
        """Handle the received replies and poll again, so that transfers overlap the hub's work."""
        blue, yellow = self.pollers
        blue.receive_reply(now_ms)
        yellow.receive_reply(now_ms)
        if self.table.crews[YELLOW].changed:
            # Yellow's command was slow, so blue's reply may have arrived.
            blue.receive_reply(now_ms)
        arbiter = self.table.stop_arbiter
        if arbiter.callers:
            self.pollers[1 - arbiter.first_team].prioritize_polls(STOP_CALLERS, arbiter.opened_ms)
        blue.transmit(now_ms)
        yellow.transmit(now_ms)

    def _sound_alarm(self) -> None:
        self.table.stop_arbiter.is_alarm_due = False
        for poller in self.pollers:
            poller.sound_alarm()

    def _publish_snapshots(self, now_ms: int) -> None:
        table = self.table
        for team in (BLUE, YELLOW):
            if table.crews[team].changed:
                self.publishers[team].publish(now_ms)
                self._snapshots_since_collection += 1

    def _save_when_idle(self, now_ms: int) -> None:
        """Save once no snapshot is being sent, because a flash write disables the UARTs'
        interrupts.

        A reply may be arriving, because a whole one fits in a UART's own buffer.
        """
        if self._save_due_ms is None:
            self._save_due_ms = now_ms
        blue, yellow = self.pollers
        is_busy = blue.is_sending(now_ms) or yellow.is_sending(now_ms)
        if not is_busy or get_elapsed_ms(self._save_due_ms, now_ms) >= _SAVE_WAIT_MS:
            self._save_due_ms = None
            self.table.save()
