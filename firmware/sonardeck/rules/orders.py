"""Orders, and their text form."""

from ..loading import load
from .cells import COLUMNS, WIDTH, format_cell
from .chart import COLUMN, FACTS
from .sheets import PANEL_SIZE, PANELS, format_symbol
from .verbs import get_verb, get_verb_by_code

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

BLUE, YELLOW, DRAW = 0, 1, 2
TEAMS = ("blue", "yellow")


class Order:
    """One well-formed order. `Game` decides whether it is legal."""

    def __init__(self, team: int, verb: str, *args: int) -> None:
        definition = get_verb(verb)
        if len(args) != len(definition.kinds) or team not in (BLUE, YELLOW):
            raise ValueError(f"no such order: team {team}, {verb!r} with {args}")
        for kind, value in zip(definition.kinds, args):
            if not 0 <= value < (len(definition.get_keywords(kind)) or 256):
                raise ValueError(f"invalid {kind}: {value}")
        self.team = team
        self.verb = verb
        self.args = args

    def __getattr__(self, name: str) -> "Any":
        """Return a named field, such as `cell`."""
        if name.startswith("_"):  # copy and pickle look these up before `verb` is set
            raise AttributeError(name)
        fields, kinds = load("rules.fields"), get_verb(self.verb).kinds
        return fields.get_field(
            fields.get_order_fields(kinds, self.args), name, f"a {self.verb} order"
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Order) and self._get_key() == other._get_key()

    def __hash__(self) -> int:
        return hash(self._get_key())

    def _get_key(self) -> tuple[int, str, tuple[int, ...]]:
        return self.team, self.verb, self.args

    def __repr__(self) -> str:
        return f"<Order {self}>"

    def __str__(self) -> str:
        """Format the order as a line of a record."""
        verb, words = get_verb(self.verb), [TEAMS[self.team], self.verb]
        for kind, value in zip(verb.kinds, self.args):
            keywords = verb.get_keywords(kind)
            words.append(keywords[value] if keywords else _format_number(kind, value, words[-1]))
        return " ".join(words)


def _format_number(kind: str, value: int, previous_word: str) -> str:
    # An out-of-range value is formatted as text that parses to an out-of-range value.
    if kind == "cell":
        return format_cell(value) if max(divmod(value, WIDTH)) < len(COLUMNS) else "Z99"
    if kind == "symbol":
        return format_symbol(value) if value < len(PANELS) * PANEL_SIZE else "W9"
    if previous_word == FACTS[COLUMN]:
        return COLUMNS[value] if value < len(COLUMNS) else "Z"
    return str(value if kind in ("distance", "count") else value + 1)


def get_verb_code(verb: str) -> int:
    """Return the permanent code of `verb` in saves and on the link, from 0 to 127."""
    return get_verb(verb).code


def get_verb_name(code: int) -> str:
    """Raises ValueError if no verb has this code."""
    return get_verb_by_code(code).name


def count_arguments(verb: str) -> int:
    return len(get_verb(verb).kinds)
