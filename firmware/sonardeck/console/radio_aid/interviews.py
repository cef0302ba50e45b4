"""What the aid asks about each call of the base game."""

from ...crew.heard import get_call_refusal
from ...crew.tracker import UNKNOWN_DAMAGE
from ...i18n import Text, msg
from ...rules.chart import COLUMN, ROW, SECTOR
from ...rules.events import Event
from .aid import Aid
from .call_log import THEM, US
from .questions import FACT_QUESTIONS, ChoiceQuestion, LocationQuestion

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .questions import Script

_CREWS = (THEM, US)  # in the order of their labels
_DAMAGE = (0, 1, 2, UNKNOWN_DAMAGE)
_PAIRS = ((ROW, COLUMN), (ROW, SECTOR), (COLUMN, SECTOR))


def ask_yes_or_no(aid: Aid, question: Text) -> ChoiceQuestion:
    """The answer is 0 for yes and 1 for no."""
    return ChoiceQuestion(aid, question, msg("Yes"), msg("No"))


def ask_cell(aid: Aid, question: Text, make_call: "Callable[[int], Event]") -> LocationQuestion:
    """Accepts only a cell for which `make_call` gives a call with no refusal."""
    return LocationQuestion(
        aid, question, None, lambda cell: get_call_refusal(aid.log.setup, make_call(cell))
    )


def ask_blast(aid: Aid, team: int, kind: str) -> "Script":
    def make_call(cell: int, damage: int = UNKNOWN_DAMAGE) -> Event:
        return Event(team, kind, UNKNOWN_DAMAGE, damage, cell)

    cell = yield ask_cell(aid, msg("At which cell?"), make_call)
    labels = msg("None"), msg("1 damage"), msg("2 damage"), msg("Not sure")
    index = yield ChoiceQuestion(aid, msg("The enemy's damage?"), *labels)
    yield make_call(cell, _DAMAGE[index])


def ask_torpedo(aid: Aid) -> "Script":
    crew = yield ChoiceQuestion(aid, msg("Who fired it?"), msg("The enemy"), msg("We did"))
    yield from ask_blast(aid, _CREWS[crew], "torpedo")


def ask_mine(aid: Aid) -> "Script":
    labels = msg("Enemy dropped one"), msg("Enemy set one off"), msg("We set one off")
    answer = yield ChoiceQuestion(aid, msg("What was called?"), *labels)
    if answer:
        yield from ask_blast(aid, THEM if answer == 1 else US, "detonate")
    else:
        yield Event(THEM, "mine")


def ask_drone(aid: Aid) -> "Script":
    sector = yield LocationQuestion(aid, msg("Which sector did we ask about?"), SECTOR)
    denied = yield ask_yes_or_no(aid, msg("Is the boat there?"))
    yield Event(US, "drone", sector, 1 - denied)


def ask_sonar(aid: Aid) -> "Script":
    labels = msg("row and column"), msg("row and sector"), msg("column and sector")
    answer = yield ChoiceQuestion(aid, msg("The enemy named a..."), *labels)
    first, second = _PAIRS[answer]
    first_value = yield LocationQuestion(aid, FACT_QUESTIONS[first], first)
    second_value = yield LocationQuestion(aid, FACT_QUESTIONS[second], second)
    yield Event(THEM, "answer", first, first_value, second, second_value)


def ask_surfacing(aid: Aid) -> "Script":
    sector = yield LocationQuestion(aid, msg("In which sector did the enemy surface?"), SECTOR)
    damage = 0
    for scenario in aid.log.setup.scenarios:
        if scenario.hazard_name:
            question = msg("Did the {hazard} hurt it?", hazard=scenario.hazard_name)
            index = yield ChoiceQuestion(aid, question, msg("No"), msg("Yes"), msg("Not sure"))
            damage = (0, 1, UNKNOWN_DAMAGE)[index]
    yield Event(THEM, "surface", sector, damage)
