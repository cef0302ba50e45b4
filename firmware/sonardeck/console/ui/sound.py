"""The buzzer's tunes. Only what both teams hear makes a sound."""

from ...devices import STOP_HERTZ
from ...rules.events import BLASTS, Event
from ...ticks import get_elapsed_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...devices import Buzzer

    Tune = tuple[int, ...]

# A tune is hertz and milliseconds by turns; 0 hertz is a rest.
# The panel flashes with each note of Stop!, and more than three a second could start a seizure.
STOP = (STOP_HERTZ, 250, 0, 120, STOP_HERTZ, 350)
_HEADING_HZ = (1568, 1319, 880, 1047)  # north highest, south lowest; ours an octave down
_HIT = (330, 120, 220, 120, 294, 120, 165, 320)
_MISS = (900, 60, 700, 60, 500, 60, 300, 140)
_WON = (523, 130, 659, 130, 784, 130, 1047, 420)
_LOST = (392, 220, 330, 220, 262, 220, 196, 500)
_TUNES = {
    "dive": (440, 160, 587, 280, 0, 60, 440, 160, 587, 280),
    "silence": (600, 50, 450, 50, 300, 90),
    "mine": (350, 60, 0, 40, 250, 110),
    "drone": (1800, 40, 0, 40, 1800, 40, 0, 40, 2200, 80),
    "sonar": (2093, 320, 0, 180, 2093, 70),
    "answer": (1400, 60, 0, 40, 1400, 60),
    "surface": (392, 90, 523, 90, 698, 90, 932, 180),
    "breakdown": _HIT,
    "hazard": _HIT,
    "stop": STOP,
    "resume": (1000, 50, 1300, 70),
}
_OUR_TURN = (880, 60, 0, 30, 1175, 90)


def get_event_tune(event: Event, team: int) -> "Tune":
    if event.kind == "heading":
        (heading,) = event.args
        return _HEADING_HZ[heading] // (2 if event.team == team else 1), 130
    if event.kind in BLASTS:
        blue_damage, yellow_damage = event.args[:2]
        return _HIT if blue_damage or yellow_damage else _MISS
    if event.kind == "over":
        return _WON if event.args == (team,) else _LOST
    if event.kind == "turn":
        return _OUR_TURN if event.team == team else ()
    return _TUNES.get(event.kind, ())


class Sound:
    _MAX_QUEUE_LENGTH = 40  # numbers in the queue: a sound that comes late is worse than none

    def __init__(self, buzzer: "Buzzer") -> None:
        self._buzzer = buzzer
        self._queue: list[int] = []
        self._started_ms = 0
        self._duration_ms = 0
        self.is_stop = False  # whether a note of Stop! is on, even if the buzzer is muted

    @property
    def is_busy(self) -> bool:
        return self._duration_ms > 0 or len(self._queue) > 0

    @property
    def has_stop(self) -> bool:
        """Whether a Stop! has yet to finish."""
        return self.is_stop or STOP_HERTZ in self._queue

    def play(self, tune: "Tune") -> None:
        """Tunes are queued, but Stop! interrupts them. Restarting Stop! would flash too fast."""
        if tune is STOP:
            if self.has_stop:
                return
            self._queue.clear()
            self._duration_ms = 0
        if tune and len(self._queue) < self._MAX_QUEUE_LENGTH:
            self._queue.extend(tune + (0, 30))

    def step(self, now_ms: int) -> None:
        if self._duration_ms and get_elapsed_ms(self._started_ms, now_ms) < self._duration_ms:
            return
        self._duration_ms = 0
        if self._queue:
            hertz = self._queue.pop(0)
            self._buzzer.set_tone(hertz)
            self._started_ms, self._duration_ms = now_ms, self._queue.pop(0)
            self.is_stop = hertz == STOP_HERTZ
