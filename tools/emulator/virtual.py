"""The scripted game's table on CPython: the reference for an emulated panel, and for tests."""

from sonardeck.keys import LEGENDS
from sonardeck_sim.virtual.player import Player
from sonardeck_sim.virtual.table import Table

TICK_US = 5000


class VirtualTable:
    """Implements game.Table. Without has_hub, yellow is played by the hub's bots."""

    def __init__(self, has_hub: bool, seed: int = 0) -> None:
        self.has_hub = has_hub
        self.table = Table((1, int(has_hub)), seed)
        assert self.table.hub
        self.table.hub.table.set_default_pace()
        self._players = [Player(self.table, board) for board in self.table.boards]
        self._is_bouncing = False

    @property
    def now_ms(self) -> float:
        return self.table.clock.true_us / 1000

    def run_for(self, duration_ms: float) -> None:
        self.table.run(round(duration_ms), TICK_US)

    def skip_time(self, duration_ms: float) -> None:
        self.table.clock.true_us += round(duration_ms * 1000)

    def set_key(self, team: int, legend: str, closed: bool) -> None:
        """Virtual keys are debounced already, and the script closes each contact twice."""
        if closed:
            if not self._is_bouncing:
                self.table.boards[team].keys.press(LEGENDS.index(legend))
            self._is_bouncing = not self._is_bouncing

    def read_text(self, team: int) -> str:
        return self._players[team].text

    def cycle_power(self) -> None:
        self.table.cut_power()
        self.table.restore_power()

    def read_referee_files(self) -> dict[str, bytes]:
        store = self.table.store
        return {name: store.read(name) or b"" for name in store.list_files()}
