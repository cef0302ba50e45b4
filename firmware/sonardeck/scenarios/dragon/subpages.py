"""The pages that the Dragon page leads to: the cards, and the choice of a side in Lab Work."""

from ... import keys
from ...console.state import ConsoleState
from ...console.ui.canvas import Canvas
from ...console.ui.content import Item, ScreenContent, describe_text_screen
from ...console.ui.drawing import draw_chart
from ...console.ui.hints import offer_choose, offer_close
from ...console.ui.page import Page, get_key_heading
from ...i18n import join_texts, msg, to_upper_case
from ...loading import import_temporarily
from ...rules.names import STATION_NAMES
from ...table.options import HAND
from ..experts import CARDS, get_card_name
from ..experts.options import format_owner_card_values
from ..labs.options import ATTACKING, DEFENDER, DEFENDING


class Deck(Page):
    screen_id = "deck"
    is_lobby_only = True
    explanation = msg(
        "These are the expert cards. In a game, SCENARIO leads to those that we hold."
    )

    def __init__(self, state: ConsoleState, lobby_page: Page) -> None:
        """A campaign's own cards come first."""
        super().__init__(state)
        self._lobby_page = lobby_page
        self._held_cards = list(state.snapshot.campaign[HAND:])
        self._cards = self._held_cards + [
            card for card in range(len(CARDS)) if card not in self._held_cards
        ]
        # Borrowed, as a game with cards would otherwise keep both modules from here on.
        self._deck = import_temporarily("scenarios.experts.deck")
        self._draw_card = import_temporarily("scenarios.experts.pages").draw_card
        self._stations, self._amounts = self._deck.parse_card_values(format_owner_card_values())
        self._selected_index = 0

    def handle_key(self, key: int) -> bool:
        if get_key_heading(key) is not None:
            direction = 1 if get_key_heading(key) in (keys.SOUTH, keys.EAST) else -1
            self._selected_index = (self._selected_index + direction) % len(CARDS)
        elif key in (keys.OK, keys.BACK):
            self.state.navigation.menu = self._lobby_page
        else:
            return False
        return True

    def draw(self, canvas: Canvas) -> None:
        self._draw_card(canvas, self._stations[self._cards[self._selected_index]])

    def describe_screen(self) -> ScreenContent:
        card = self._cards[self._selected_index]
        station = STATION_NAMES[self._stations[card]]
        heading = msg("{station}:", station=station)
        if card in self._held_cards:
            heading = msg("{station}, ours:", station=station)
        text = join_texts("\n", (heading, self._deck.get_card_text(card, self._amounts[card])))
        hints = Item("select", msg("NS: next"), keys.NORTH, keys.SOUTH), offer_close()
        title, badge = (
            to_upper_case(get_card_name(card)),
            f"{self._selected_index + 1}/{len(CARDS)}",
        )
        return describe_text_screen(self.screen_id, title, text, hints, badge=badge)


class WhichSide(Page):
    screen_id = "which_side"
    is_lobby_only = True
    input_lockout_ms = 400
    explanation = msg(
        "In Lab Work one crew defends and the other attacks. The enemy gets the other."
    )

    def __init__(self, state: ConsoleState) -> None:
        super().__init__(state)
        self._attacks = state.snapshot.options[DEFENDER] != state.snapshot.team

    def handle_key(self, key: int) -> bool:
        state, team = self.state, self.state.snapshot.team
        if key <= keys.WEST:
            self._attacks = not self._attacks
        elif key in (keys.OK, keys.BACK):
            state.navigation.menu = None
            if key == keys.OK:
                state.commands.send("set", DEFENDER, 1 - team if self._attacks else team)
        else:
            return False
        return True

    def draw(self, canvas: Canvas) -> None:
        draw_chart(canvas, self.state.display_cache, self.state.setup)

    def describe_screen(self) -> ScreenContent:
        side, note = msg("We DEFEND:"), DEFENDING
        if self._attacks:
            side, note = msg("We ATTACK:"), ATTACKING
        switch = Item("select", msg("NS: the other side"), keys.NORTH, keys.SOUTH)
        text = join_texts("\n", (side, note))
        return describe_text_screen(
            self.screen_id, msg("WHICH SIDE?"), text, switch, offer_choose()
        )
