"""Expert cards. A crew readies one in secret, and it is played with the next action that it fits.

Events: `card card`, just before that action's own; `truth fact, value`, after a sonar's `answer`;
`bearing heading`, which is 4 if the enemy's last silence went nowhere, or if there was none.
"""

from ...i18n import Text, msg, msg_plural
from ...loading import import_temporarily
from ...rules import Game, Order, Setup
from ...rules.cells import get_neighbour, has_bit, list_line_cells, make_cell_set
from ...rules.descriptions import format_fact
from ...rules.events import Event
from ...rules.legality import list_open_headings
from ...rules.names import HEADING_NAMES
from ...rules.scenario import BREAKDOWNS, ROUTE_BLOCKS, SILENCE_STEPS, TORPEDO_STEPS, Scenario
from ...rules.state import State, View
from ..registry import Entry
from . import get_card_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

LONG_SHOT, DEAD_RECKONING, DEEP_RUN, OVERCHARGE, REROUTE, DAMAGE_CONTROL = 0, 1, 2, 3, 4, 5
SPARE_PART, SMOOTH_RUNNING, BYPASS, GOLDEN_EARS, WIDE_SCAN, HYDROPHONE = 6, 7, 8, 9, 10, 11
# By card: the action that it is played with.
TRIGGER_ACTIONS = (
    "torpedo", "move", "silence", "move", "move", "surface",
    "move", "move", "system", "sonar", "drone", "move",
)  # fmt: skip
MAX_HAND_SIZE = 5  # cards
NO_HEADING = 4
NO_CARD = 255
_ANY_STATION = 0b1111


class Hand(State):
    scenario = "experts"

    def __init__(self) -> None:
        self.cards: list[int] = []  # with the one that is ready
        self.ready = NO_CARD
        self.played = NO_CARD  # until it has had its effect
        self.played_this_turn = False
        self.last_silence = NO_HEADING  # its heading, for the enemy's Hydrophone


def get_hand(view: View) -> list[int]:
    return view.boat.state(Hand).cards


def get_ready_card(view: View) -> int:
    return view.boat.state(Hand).ready


def is_ready(view: View, card: int) -> bool:
    return card == get_ready_card(view)


class Rules(Scenario):
    boat_state = Hand
    station_refusal = msg("The crew's cards belong to other stations")
    follow_up_events = ("truth",)

    def __init__(self, entry: Entry, setup: Setup) -> None:
        super().__init__(entry, setup)
        deck = import_temporarily("scenarios.experts.deck")
        self._hands: list[list[int]] = deck.parse_hands(setup)
        values: tuple[list[int], list[int]] = deck.parse_card_values(setup.get_line("card-values"))
        self.stations, self.amounts = values  # by card

    def init_game(self, game: Game) -> None:
        for boat, cards in zip(game.boats, self._hands):
            boat.state(Hand).cards = cards[:]
            for _ in cards[MAX_HAND_SIZE:]:
                boat.pending_verbs.insert(0, "discard")

    def get_allowed_stations(self, view: View, verb: str, args: "Sequence[int]") -> int | None:
        """Return the stations of the named card or, with no `args`, of every card in the hand."""
        if verb == "card":
            cards = args or get_hand(view)
        elif verb == "withdraw":
            cards = [card for card in get_hand(view) if is_ready(view, card)]
        else:
            return None
        return make_cell_set([self.stations[card] for card in cards]) or _ANY_STATION

    def change_rule(self, view: View, rule: int, value: int) -> int:
        card = get_ready_card(view)
        if (card, rule) in ((LONG_SHOT, TORPEDO_STEPS), (DEEP_RUN, SILENCE_STEPS)):
            return self.amounts[card]
        if (card, rule) in ((DEAD_RECKONING, ROUTE_BLOCKS), (BYPASS, BREAKDOWNS)):
            return 0
        return value

    def moment_refusal(self, view: View, verb: str) -> Text | None:
        if verb == "withdraw":
            return None if get_ready_card(view) != NO_CARD else msg("No card is ready")
        if verb != "card":
            return super().moment_refusal(view, verb)
        if view.boat.state(Hand).played_this_turn:
            return msg("One card a turn")
        return None if get_hand(view) else msg("You hold no card")

    def get_veto(self, view: View, verb: str, system: int | None) -> Text | None:
        if system is None or view.public.moved or not is_ready(view, DEAD_RECKONING):
            return None
        next_cells = [get_neighbour(view.boat.at, heading) for heading in list_open_headings(view)]
        is_enclosed = all(cell in view.boat.route for cell in next_cells)
        return msg("Only Dead Reckoning leads on: move first") if is_enclosed else None

    def get_refusal(self, view: View, order: Order) -> Text | None:
        verb, boat = order.verb, view.boat
        if verb in ("card", "discard"):
            (card,) = order.args
            if card not in get_hand(view):
                return msg("You do not hold {card}", card=get_card_name(card))
            if verb == "card" and is_ready(view, card):
                return msg("{card} is ready already", card=get_card_name(card))
        if verb == "erase" and not has_bit(boat.breakdowns, *order.args):
            return msg("That symbol is not crossed")
        if verb == "silence" and is_ready(view, DEAD_RECKONING):
            passed = list_line_cells(boat.at, *order.args)
            if any(cell in boat.route for cell in passed):
                return msg("Only a move may enter your own route")
        return self._get_shift_refusal(view, *order.args) if verb == "shift" else None

    def _get_shift_refusal(self, view: View, source: int, target: int, boxes: int) -> Text | None:
        boat = view.boat
        if source == target:
            return msg("Shift between two gauges")
        if boxes > self.amounts[REROUTE]:
            return msg_plural(
                "Shift {count} box at most", "Shift {count} boxes at most", self.amounts[REROUTE]
            )
        if boxes > boat.gauges[source] + (boat.reserves[source] if boat.reserves else 0):
            return msg("The {system} gauge has too few boxes", system=view.get_system_name(source))
        if boxes > view.count_free_boxes(target):
            return msg("The {system} gauge has no room", system=view.get_system_name(target))
        return None

    def play(self, game: Game, order: Order) -> None:
        team, verb, hand_state = order.team, order.verb, game.boats[order.team].state(Hand)
        if verb == "card":
            (hand_state.ready,) = order.args
        elif verb == "withdraw":
            hand_state.ready = NO_CARD
        elif verb == "discard":
            hand_state.cards.remove(*order.args)
        elif verb == "shift":
            self._play_shift(game, team, *order.args)
        elif verb == "erase":
            self._play_erase(game, team, *order.args)
        else:
            game.send_drone(team, *order.args)

    def _play_shift(self, game: Game, team: int, source: int, target: int, boxes: int) -> None:
        for _ in range(boxes):
            game.boats[team].take_box(source)
            game.add_box(team, target)

    def _play_erase(self, game: Game, team: int, symbol: int) -> None:
        boat = game.boats[team]
        boat.breakdowns ^= 1 << symbol
        boat.symbol_choices = game.view(team).sheet.panels[boat.heading] & ~boat.breakdowns

    def before_action(self, game: Game, team: int, action: str) -> None:
        hand_state = game.boats[team].state(Hand)
        card = hand_state.ready
        if card == NO_CARD:
            return
        if TRIGGER_ACTIONS[card] == action or (
            card == BYPASS and action not in ("move", "surface")
        ):
            hand_state.cards.remove(card)
            hand_state.ready, hand_state.played = NO_CARD, card
            hand_state.played_this_turn = not game.setup.real_time
            game.emit_event(team, "card", card)

    def after_order(self, game: Game, order: Order) -> None:
        hand_state = game.boats[order.team].state(Hand)
        if game.has_emitted("silence"):
            heading, distance = order.args
            hand_state.last_silence = heading if distance else NO_HEADING
        if order.verb in ("end", "surface"):
            hand_state.played_this_turn = False
        if order.verb == "answer":
            self._reveal_true_fact(game, order)
        elif hand_state.played not in (NO_CARD, GOLDEN_EARS):
            card, hand_state.played = hand_state.played, NO_CARD
            self._apply_card(game, order.team, card)

    def _reveal_true_fact(self, game: Game, answer: Order) -> None:
        enemy_hand = game.boats[1 - answer.team].state(Hand)
        if enemy_hand.played == GOLDEN_EARS:
            enemy_hand.played = NO_CARD
            kind, value, other_kind, other_value = answer.args
            if game.setup.chart.get_fact(kind, game.boats[answer.team].at) != value:
                kind, value = other_kind, other_value
            game.emit_event(answer.team, "truth", kind, value)

    def _apply_card(self, game: Game, team: int, card: int) -> None:
        boat, damage = game.boats[team], game.public.damage
        if card == OVERCHARGE:
            game.grant_boxes(team, self.amounts[card] - 1)
        elif card == REROUTE:
            boat.pending_verbs.append("shift")
        elif card == DAMAGE_CONTROL:
            damage[team] = max(0, damage[team] - self.amounts[card])
        elif card == SPARE_PART and boat.breakdowns:
            boat.pending_verbs.append("erase")
        elif card == SMOOTH_RUNNING:
            boat.symbol_choices = 0
        elif card == WIDE_SCAN:
            game.require_order(team, "scan")
        elif card == HYDROPHONE:
            game.emit_event(1 - team, "bearing", game.boats[1 - team].state(Hand).last_silence)

    def describe(self, event: Event, setup: Setup, team_label: Text) -> Text | None:
        kind, args = event.kind, event.args
        if kind == "card":
            return msg("{team}: {card}!", team=team_label, card=get_card_name(*args))
        if kind == "truth":
            return msg("{team}: truly in {fact}", team=team_label, fact=format_fact(setup, *args))
        if kind == "bearing":
            (heading,) = args
            if heading == NO_HEADING:
                return msg("{team}: last silence, nowhere", team=team_label)
            return msg(
                "{team}: last silence, {heading}", team=team_label, heading=HEADING_NAMES[heading]
            )
        return None
