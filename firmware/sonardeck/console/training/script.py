"""What a lesson is written in.

A lesson's module has CHAPTERS, each a title and a generator. That sets a scene on the practice
game, and yields a text to read, a Task, or the milliseconds for which the player only watches.
"""

from ...i18n import Text, join_texts, msg
from ...rules.sheets import PANELS
from ...table.seats import CAPTAIN
from ..ui.content import BLANK, Item
from ..ui.hints import offer_steering

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from .practice import Practice

    Script = Iterator["Text | Task | int"]
    Chapter = tuple[Text, Callable[[Practice], Script]]

GLANCE_MS = 1200
LOOK_MS = 2600  # outlasts a blast

FAREWELL = msg("Hold MENU at any time to have the screen explained. Good hunting!")


class Task:
    def __init__(self, text: Text, *actions: str, hint: Text = "") -> None:
        """`text` takes two lines at most. `hint` replaces it for a player who is stuck.

        Any one of the actions does the task. An action is how an order begins in a record, such as
        "move" or "torpedo K6", or else "wish mine", "pin C9", or "no move W" for a refusal.
        """
        self.text = text
        self.hint = hint or text
        self._actions = actions

    def describe_mistake(self) -> Text:
        return msg("Not that. {hint}", hint=self.hint)

    def is_done_by(self, action: str) -> bool:
        return any((action + " ").startswith(expected + " ") for expected in self._actions)

    def has_verb(self, verb: str) -> bool:
        return any(expected.split()[0] == verb for expected in self._actions)

    def filter_hint(self, item: Item) -> Item:
        """Return an item of a station's prompt, less the keys that it offers for other work."""
        if item.id == "move":
            headings = [key for key in item.keys if self.is_done_by("move " + PANELS[key])]
            return offer_steering(headings) if headings else BLANK
        is_other_work = item.id in ("wipe", "pin", "surface") and not self.has_verb(item.id)
        return BLANK if is_other_work else item


def introduce(role: Text) -> Text:
    """Return a lesson's first text: the goal of the game, and then `role` on a new screen."""
    goal = msg(
        "Two submarines hunt each other, unseen. Each crew hears the other's moves. 4 damage sinks."
    )
    return join_texts("\n", (goal, role))


def teach_securing(practice: "Practice") -> "Script":
    """Every station has a compartment to secure once the boat has surfaced."""
    yield msg("To dive again, each player traces one outline. Be quick: the enemy sails on!")
    yield Task(msg("Follow the blinking light with N S E W"), "secure")
    if practice.seat.has_station(CAPTAIN):
        yield Task(msg("All secure. OK dives"), "dive")
    else:
        practice.play_order("blue dive")
    yield GLANCE_MS
