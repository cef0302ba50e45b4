"""The crew's hand, and the choices that some of the cards bring."""

from ... import keys
from ...console.scenario.choice import Choice
from ...console.scenario.gauges import GaugeChoice
from ...console.scenario.places import PickSector
from ...console.stations.engineer import EngineerPage
from ...console.ui import palette
from ...console.ui.canvas import RIGHT_EDGE, Canvas
from ...console.ui.content import Item, ScreenContent, describe_text_screen
from ...console.ui.drawing import draw_status
from ...console.ui.hints import offer_choose, offer_close, offer_select
from ...i18n import Text, capitalize, msg, msg_template, to_upper_case
from ...loading import import_temporarily
from ...rules.legality import get_moment_refusal, get_refusal
from ...rules.names import KIND_NAMES, SHORT_STATION_NAMES, get_symbol_name
from ...rules.orders import Order
from ...rules.sheets import SYSTEMS
from . import get_card_name, rules
from .rules import Rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...console.ui.content import Line

# By station: a wheel, a gauge, a spanner and headphones.
_BADGES = (
    "..###.. .#.#.#. #..#..# ####### #..#..# .#.#.#. ..###..",
    "......# ......# ....#.# ....#.# ..#.#.# ..#.#.# #.#.#.#",
    "....#.# ....#.# ....### ...#... ..#.... .#..... #......",
    "..###.. .#...#. #.....# #.....# ##...## ##...## ##...##",
)
_CARD_LEGEND = (
    (palette.GREY, msg("an expert card")),
    (palette.GREEN, msg("the card that is ready")),
    (palette.ORANGE, msg("the badge of its station")),
)
_HAND_LEGEND = (
    (palette.WHITE, msg("this card")),
    (palette.DIM, msg("our other cards")),
)


def draw_card(canvas: Canvas, station: int | None, is_ready: bool = False) -> None:
    canvas.add_legend(_CARD_LEGEND)
    canvas.add_legend(_HAND_LEGEND, RIGHT_EDGE)
    canvas.draw_box(2, 0, 11, 13, palette.GREEN if is_ready else palette.GREY)
    canvas.draw_box(3, 1, 9, 11, palette.OFF)
    if station is not None:
        canvas.draw_sprite(4, 3, _BADGES[station], palette.ORANGE)


class Cards(Choice):
    """As the console's dialog it readies a card. Asked for by the game, it discards one."""

    screen_id = "cards"
    explanation = msg(
        "Each card belongs to a station. OK makes it ready, in secret, or takes it back.\n"
        "It is played with the next action that it fits, which both crews hear. Then it is gone.\n"
        "One card is ready at a time. A crew holds five at most."
    )
    is_shown_while_paused = True
    calls_stop = False
    _selected_index = 0

    @property
    def _rules(self) -> Rules:
        return self.state.setup.verb_owners["card"]  # type: ignore[return-value]

    def _get_hand(self) -> list[int]:
        """Return the crew's cards, with this console's own first."""
        state, stations = self.state, self._rules.stations
        return sorted(
            rules.get_hand(state.view),
            key=lambda card: (not state.holds_station(stations[card]), card),
        )

    def _get_selected_card(self) -> int:
        hand = self._get_hand()
        return hand[self._selected_index % len(hand)] if hand else 0

    def get_arguments(self) -> tuple[int, ...]:
        return (self._get_selected_card(),)

    def get_aimed_order(self) -> tuple[str, tuple[int, ...]]:
        is_ready = rules.is_ready(self.state.view, self._get_selected_card())
        return ("withdraw", ()) if is_ready else super().get_aimed_order()

    def cancel_order(self) -> None:
        if self._verb:
            self.state.navigation.dialog = None  # it called no Stop!, so it ends none

    def handle_direction(self, heading: int) -> None:
        self._selected_index += 1 if heading in (keys.SOUTH, keys.EAST) else -1

    def draw(self, canvas: Canvas) -> None:
        hand, card = self._get_hand(), self._get_selected_card()
        is_ready = rules.is_ready(self.state.view, card)
        draw_card(canvas, self._rules.stations[card] if hand else None, is_ready)
        for index, held_card in enumerate(hand):
            canvas.draw_box(
                15, 2 * index, 1, 1, palette.WHITE if held_card == card else palette.DIM
            )
        draw_status(canvas, self.state)

    def describe_screen(self) -> ScreenContent:
        hand, card = self._get_hand(), self._get_selected_card()
        if not hand:
            text = msg("We hold no card.")
            return describe_text_screen(self.screen_id, msg("EXPERTS"), text, offer_close())
        station = self._rules.stations[card]
        browse = Item("select", msg("NS: next"), keys.NORTH, keys.SOUTH)
        prompt = [
            (browse, Item("station", SHORT_STATION_NAMES[station])),
            self._get_card_hint(station),
        ]
        if self.verb == "discard":
            prompt.insert(0, Item("question", msg("Too many cards!")))
        text = import_temporarily("scenarios.experts.deck").get_card_text(
            card, self._rules.amounts[card]
        )
        title, badge = to_upper_case(get_card_name(card)), f"{hand.index(card) + 1}/{len(hand)}"
        return describe_text_screen(self.screen_id, title, text, *prompt, badge=badge)

    def _get_card_hint(self, station: int) -> "Line":
        if not self._verb:
            return Item("confirm", msg("OK: discard"), keys.OK)
        verb = self.get_aimed_order()[0]
        if self.state.snapshot.paused:
            hint = Item("illegal", msg("Paused"))
        elif not self.state.holds_station(station):
            hint = Item("illegal", msg("Not yours"))
        elif get_moment_refusal(self.state.view, verb):
            hint = Item("illegal", msg("Not just now"))
        else:
            text = msg("OK: take back") if verb == "withdraw" else msg("OK: ready")
            hint = Item("confirm", text, keys.OK)
        return hint, Item("close", msg("BACK"), keys.BACK)


class Shift(GaugeChoice):
    explanation = msg(
        "Reroute shifts boxes between gauges. Press the key of the gauge to take from, then of the "
        "gauge to fill. E and W change how many."
    )
    _source, _target, _boxes = 0, 1, 0
    _has_source = False

    def get_arguments(self) -> tuple[int, ...]:
        return self._source, self._target, self._boxes

    def _can_shift(self, boxes: int) -> bool:
        view = self.state.view
        return not get_refusal(view, Order(view.team, "shift", self._source, self._target, boxes))

    def handle_direction(self, heading: int) -> None:
        boxes = self._boxes + (1 if heading in (keys.EAST, keys.NORTH) else -1)
        if boxes >= 0 and self._can_shift(boxes):
            self._boxes = boxes

    def handle_key(self, key: int) -> bool:
        system = key - keys.MINE
        if not 0 <= system < len(SYSTEMS):
            return super().handle_key(key)
        if not self._has_source:
            self._source = system
            if self._target == system:
                self._target = system ^ 1  # the other gauge of its colour
        elif system != self._source:
            self._target = system
        self._has_source, self._boxes = not self._has_source, 0
        while self._can_shift(self._boxes + 1):
            self._boxes += 1
        return True

    def draw(self, canvas: Canvas) -> None:
        self.draw_gauges(canvas, [self._source, self._target])

    def get_title(self) -> Text:
        return msg("REROUTE")

    def describe_choice(self) -> "list[Line]":
        view = self.state.view
        source = capitalize(view.get_system_name(self._source))
        target = view.get_system_name(self._target)
        text = msg("{source} > {target}: {boxes}", source=source, target=target, boxes=self._boxes)
        return [
            Item("shift", text),
            Item("select", msg("System key: to") if self._has_source else msg("System key: from")),
            Item("change", msg("EW: how many"), keys.EAST, keys.WEST),
        ]


class Erase(EngineerPage):
    screen_id = "spare_part"
    explanation = msg("Spare Part erases one crossed symbol. Pick it with N and S, and press OK.")
    verb = "erase"

    def get_selectable_symbols(self) -> int:
        return self.state.view.boat.breakdowns

    def get_title(self) -> Text:
        return msg("SPARE PART")

    def get_prompt(self) -> "list[Line]":
        symbol = self.get_selected_symbol() or 0
        kind = KIND_NAMES[self.state.view.sheet.get_kind(symbol) or 0]
        text = msg("Erase {symbol}, {kind}", symbol=get_symbol_name(symbol), kind=kind)
        return [Item("question", text), offer_select(), offer_choose()]


class Scan(PickSector):
    title = msg("scan")
    explanation = msg("Wide Scan lets the drone ask about a second sector.")
    question = msg_template("Are they in {sector}?")
