"""A user's bot at the virtual table, where it plays each team that begins a game with no people."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

from sonardeck.crew.tracker import Tracker
from sonardeck.hub.bots import BotCrew
from sonardeck.hub.crews import Crew
from sonardeck.rules import Event, Order, View
from sonardeck.seeded_random import SeededRandom
from sonardeck_sim.matches.bot_file import BotFault, BotFile, BotInterrupted, interrupt_running_bot
from sonardeck_sim.matches.user_crew import UserCrew


class GuestBot:
    """Stores its first fault: raising it would crash the hub and lose unsaved orders."""

    def __init__(self, file: BotFile) -> None:
        self.file = file
        self.fault: BotFault | None = None
        self.is_stopped = False  # after a fault or a signal, the bot is not called again
        self.on_fault: Callable[[], None] = lambda: None

    def stop(self, frame: FrameType | None) -> None:
        """Call from a signal handler. A bot that loops blocks the event loop until this ends it."""
        self.is_stopped = True
        interrupt_running_bot(frame)

    def make_bots(
        self, crew: Crew, view: View, enemy: Tracker, own_tracker: Tracker, rng: SeededRandom
    ) -> BotCrew:
        if not crew.manned and not self.is_stopped:
            with self.capture_faults():
                return _GuestCrew(self, crew, view, enemy, own_tracker, rng)
        return BotCrew(crew, view, enemy, own_tracker, rng)

    @contextmanager
    def capture_faults(self) -> Iterator[None]:
        try:
            yield
        except BotInterrupted:
            pass
        except BotFault as fault:
            self.fault, self.is_stopped = self.fault or fault, True
            self.on_fault()


class _GuestCrew(UserCrew):
    """A crew that gives no more orders once the guest bot is stopped."""

    def __init__(
        self,
        guest: GuestBot,
        crew: Crew,
        view: View,
        enemy: Tracker,
        own_tracker: Tracker,
        rng: SeededRandom,
    ) -> None:
        super().__init__(guest.file, crew, view, enemy, own_tracker, rng)
        self._guest = guest

    def hear(self, event: Event) -> None:
        if not self._guest.is_stopped:
            with self._guest.capture_faults():
                super().hear(event)

    def step(self, elapsed_ms: int, can_call_stop: bool) -> Order | None:
        if not self._guest.is_stopped:
            with self._guest.capture_faults():
                return super().step(elapsed_ms, can_call_stop)
        return None
