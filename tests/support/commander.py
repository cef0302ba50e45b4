"""A scripted U-Boat Solitaire player at a virtual console. It runs on MicroPython too."""

from sonardeck.keys import LEGENDS
from sonardeck_sim.virtual.player import Player
from sonardeck_sim.virtual.table import Table

_IDLE_TICK_US = 25_000


class Commander(Player):
    def __init__(self, seed=0, files=None, start_ms=0):
        table = Table((1, 0), seed, start_ms=start_ms)
        super().__init__(table, table.boards[0])
        self.files = self.board.store.files
        self.files.update(files or {})
        self._open_solitaire()

    def _open_solitaire(self):
        self.table.run(1200, 4000)
        self.press("TORPEDO")

    def cut_power(self):
        self.table.cut_power()
        self.table.restore_power()
        self._open_solitaire()

    def wait(self, duration_ms):
        self.table.run(duration_ms, _IDLE_TICK_US)
        self.table.settle()

    def sail_on_the_minute(self):
        """Start a patrol on a whole minute, since the start time seeds its dice."""
        clock = self.table.clock
        clock.true_us += -clock.true_us % 60_000_000
        self.press("OK")

    def tap(self, legend):
        """Press a key, and run a single tick."""
        self.board.keys.press(LEGENDS.index(legend))
        self.table.tick()

    def activate_row(self, label):
        self.select_row(label)
        self.press("OK")

    @property
    def is_animating(self):
        return self.lines[-1] == "OK: faster"

    def press_and_skip(self, legends):
        """Press each key of `legends`, and skip the animation that follows it."""
        for legend in legends.split():
            self.press(legend)
            if self.is_animating:
                while self.is_animating:
                    self.press("OK")
                self.wait(400)

    def follow_hints(self):
        """Play the hinted orders until the patrol's report."""
        while self.title.startswith("TURN"):
            self.press_and_skip("DRONE OK")

    @property
    def save(self):
        return self.files["uboat-campaign"]
