"""The game's sounds, as hertz and milliseconds by turns."""

from ...uboat.events import Event

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ui.sound import Tune

ALARM = (1400, 90, 1000, 90, 1400, 90, 1000, 90)
_BLAST = (310, 70, 180, 70, 260, 70, 140, 260)
_RELIEF = (660, 70, 880, 110)
_KNELL = (349, 260, 294, 260, 233, 260, 175, 520)

_TUNES = (
    ("battery", (220, 40)),
    ("auxiliary", (220, 60, 0, 40, 220, 60)),
    ("recharged repaired unseen unharmed unheard levelled", _RELIEF),
    ("ship giant", (196, 140, 0, 50, 196, 280)),
    ("false miss", (500, 80, 380, 150)),
    ("torpedo", (1500, 30, 1100, 30, 800, 30)),
    ("search", (2093, 90)),
    ("spotted searching betrayed detected", ALARM),
    ("damaged holed crippled", _BLAST),
    ("sunk", _BLAST + (523, 100, 659, 100, 784, 220)),
    ("evaded", (784, 110, 659, 110, 784, 240)),
    ("home", (392, 130, 523, 130, 659, 130, 784, 380)),
    ("wrecked powerless imploded overdue", _KNELL),
)


def get_event_tune(event: Event) -> "Tune":
    for kinds, tune in _TUNES:
        if event.kind in kinds.split():
            return tune
    return ()


def get_die_tone(frame: int) -> "Tune":
    """Return one click of a rolling die, lower in each frame."""
    return 1700 - 130 * frame, 12
