"""Operation Dragon's campaign: which mission is next, and what each team carries into it."""

from ...i18n import Text, msg
from ...rules.charts import NAMES
from ...rules.game import Game
from ...rules.orders import BLUE, DRAW, TEAMS, YELLOW
from ...seeded_random import SeededRandom
from ...table.options import CHART, SYSTEM_OPTIONS
from ..advantages import ADVANTAGES
from ..boats import CLASSES, FIRST_RANDOM_CODE, LAYOUTS
from ..experts import CARDS
from ..experts.rules import Hand
from ..registry import get_option_codes
from . import MAIN_MISSIONS, SIDE_MISSIONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_FIRST_OFFER = 2  # missions won before a side mission is offered
_NONE, _DAMAGED, _ARMED, _PRIMED = 0, 1, 2, 3  # indexes into ADVANTAGES
# Only the codes are needed. The options' modules would take heap at the end of a game.
CLASS, SHEET = get_option_codes("boats")
(DEFENDER,) = get_option_codes("labs")
_DISABLED_OPTIONS = get_option_codes("armada") + get_option_codes("experts") + SYSTEM_OPTIONS


class Campaign:
    def __init__(self) -> None:
        """A campaign that has not begun. Each list holds indexes into its line's keywords."""
        self.is_readable = True  # False if its file could not be read
        self._winners: list[int] = []  # of the main missions so far
        self._offer: list[int] = []  # the side mission that may be played next, if any
        self._classes, self._sheets, self._advantages = [0, 0], [0, 0], [_NONE, _NONE]  # by team
        self._hands: list[list[int]] = [[], []]
        self._pile = list(range(len(CARDS)))
        self._discards: list[int] = []

    def _list_fields(self) -> "list[tuple[str, Sequence[str], list[int]]]":
        """Return each line of the file: its name, its valid keywords, and its list."""
        return [
            ("winners", TEAMS, self._winners),
            ("offer", SIDE_MISSIONS, self._offer),
            ("classes", CLASSES, self._classes),
            ("sheets", LAYOUTS, self._sheets),
            ("advantages", ADVANTAGES, self._advantages),
            ("blue", CARDS, self._hands[BLUE]),
            ("yellow", CARDS, self._hands[YELLOW]),
            ("pile", CARDS, self._pile),
            ("discards", CARDS, self._discards),
        ]

    @property
    def played_count(self) -> int:
        """The number of main missions played."""
        return len(self._winners)

    @property
    def is_playable(self) -> bool:
        return self.is_readable and len(self._winners) < len(MAIN_MISSIONS)

    def configure_mission(self, by_team: list[bytearray]) -> None:
        """Set both teams' options for the next mission."""
        winners = self._winners
        for team, options in enumerate(by_team):
            options[CHART] = NAMES.index(MAIN_MISSIONS[min(len(winners), len(MAIN_MISSIONS) - 1)])
            for option in _DISABLED_OPTIONS:
                options[option] = 0
            options[DEFENDER] = winners[1] if len(winners) > 1 else BLUE  # who won mission 2
            options[SHEET] %= FIRST_RANDOM_CODE
            if winners:
                options[CLASS], options[SHEET] = self._classes[team], self._sheets[team]

    def pack_standing(self, team: int) -> bytes:
        """Return `team`'s view of the campaign. table/options.py names the fields."""
        winners = self._winners
        offered = NAMES.index(SIDE_MISSIONS[self._offer[0]]) if self._offer else 0
        last_winner = winners[-1] if winners else BLUE
        score = [len(winners), winners.count(BLUE), winners.count(YELLOW), last_winner]
        return bytes(score + [offered, self.is_playable] + self._hands[team])

    def get_refusal(self, option: int, value: int) -> Text | None:
        """Return why the lobby may not set `option` to `value`."""
        if option == CHART:
            is_allowed = value < len(NAMES) and NAMES[value] in self._list_next_missions()
            return None if is_allowed else msg("The campaign sets the chart")
        if option in (CLASS, SHEET) and self._winners:
            return msg("Class and sheet stay for the whole campaign")
        is_fixed = option in _DISABLED_OPTIONS + (DEFENDER,) or (
            option == SHEET and value >= FIRST_RANDOM_CODE
        )
        return msg("The campaign settles that") if is_fixed else None

    def get_setup_lines(self) -> dict[str, str]:
        """Return the lines that it adds to the next game's set-up."""
        lines = {}
        for name, hand, advantage in zip(TEAMS, self._hands, self._advantages):
            lines[name + "-cards"] = " ".join(CARDS[card] for card in hand) or "none"
            if advantage != _NONE:
                lines[name + "-advantage"] = ADVANTAGES[advantage]
        return lines

    def record_result(self, game: Game, options: list[bytearray], rng: SeededRandom) -> bool:
        """Record a game's result, at most once. Return whether it was recorded.

        A mission that is drawn or abandoned is played again, with the same cards.
        """
        winner, mission = game.winner, game.setup.mission
        if winner is None or winner == DRAW or mission not in self._list_next_missions():
            return False
        for hand, boat in zip(self._hands, game.boats):
            remaining = boat.state(Hand).cards
            self._discards += [card for card in hand if card not in remaining]
            hand[:] = remaining
        self._advantages, self._offer = [_NONE, _NONE], []
        if mission in MAIN_MISSIONS:
            self._advance_campaign(winner, options)
        if mission == "india":
            self._advantages[1 - winner] = _DAMAGED
        elif mission in ("hotel", "kilo"):
            self._advantages[winner] = _ARMED if mission == "hotel" else _PRIMED
        elif mission != MAIN_MISSIONS[-1]:
            for team in (winner, winner, 1 - winner):
                self._draw_card(self._hands[team], rng)
        return True

    def _list_next_missions(self) -> list[str]:
        """Return the missions that may be played next."""
        if not self.is_playable:
            return []
        return [MAIN_MISSIONS[len(self._winners)]] + [SIDE_MISSIONS[index] for index in self._offer]

    def _advance_campaign(self, winner: int, options: list[bytearray]) -> None:
        self._classes = [team_options[CLASS] for team_options in options]
        self._sheets = [team_options[SHEET] for team_options in options]
        self._winners.append(winner)
        if 0 <= len(self._winners) - _FIRST_OFFER < len(SIDE_MISSIONS):
            self._offer.append(len(self._winners) - _FIRST_OFFER)

    def _draw_card(self, hand: list[int], rng: SeededRandom) -> None:
        """Draw a random card.
        This equals shuffling, and stores no order that a player could read.
        """
        if not self._pile:
            self._pile, self._discards = self._discards, []
        if self._pile:
            hand.append(self._pile.pop(rng.randrange(len(self._pile))))

    def format_lines(self) -> list[str]:
        return [
            " ".join([name + ":"] + [keywords[index] for index in indexes])
            for name, keywords, indexes in self._list_fields()
        ]

    def parse_lines(self, lines: list[str]) -> None:
        """Load the output of `format_lines`. Raises ValueError, and then changes nothing."""
        fields, parsed = self._list_fields(), []
        for (name, keywords, _), line in zip(fields, lines):
            if not line.startswith(name + ":"):
                raise ValueError(f"the line '{name}' is missing")
            parsed.append([keywords.index(word) for word in line.split()[1:]])
        _winners, _offer, classes, sheets, advantages, blue, yellow, pile, discards = parsed
        if any(len(by_team) != len(TEAMS) for by_team in (classes, sheets, advantages)):
            raise ValueError("a team is missing")
        if sorted(blue + yellow + pile + discards) != list(range(len(CARDS))):
            raise ValueError("cards are missing")
        for (_, _, indexes), values in zip(fields, parsed):
            indexes[:] = values
