"""What all pages that aim an order have in common."""

from ... import keys
from ...i18n import Text, msg, to_upper_case
from ...rules.cells import format_cell
from ...rules.descriptions import get_system_name
from ...rules.legality import get_refusal
from ...rules.orders import Order
from .. import harm
from ..state import ConsoleState
from ..ui.content import BLANK, Item
from ..ui.hints import DIRECTION_KEYS, get_key_name
from ..ui.page import GamePage, get_key_heading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ui.content import Line

_MAX_WARNINGS = 3


class Aim(GamePage):
    """It lasts until OK or BACK, so its keys never steer, even if the hold ends."""

    screen_id = "aim"
    cursor = 0  # a cell, for the pages that aim at a cell or a sector
    cursor_steps = 1  # the cells that a direction key moves it by

    def __init__(self, state: ConsoleState, system: int) -> None:
        super().__init__(state)
        self.system = system
        self._warned_order: tuple[str, tuple[int, ...]] | None = (
            None  # a second OK gives this order
        )
        self._warnings: list[Item] = []
        self._warnings_key: object = None  # an order, and the snapshot that it was judged by

    def get_aimed_order(self) -> tuple[str, tuple[int, ...]]:
        """Return the verb and the arguments of the order that OK gives."""
        raise NotImplementedError

    def predict_effect(self) -> harm.Effect | None:
        """Return what that order would do, if it could harm the crew itself."""
        return None

    def handle_direction(self, heading: int) -> None:
        """A direction key was pressed."""
        for _ in range(self.cursor_steps):
            self.cursor = self.move_cursor(self.cursor, heading)

    def handle_tap(self, pixel: int) -> None:
        if self.state.setup.chart.contains(pixel):
            self.cursor = pixel

    def describe_choice(self) -> "list[Line]":
        """Return two lines: what is aimed at, and the keys that change it."""
        raise NotImplementedError

    def give_order(self) -> None:
        verb, args = self.get_aimed_order()
        self.state.commands.send_order(verb, *args, closes_dialog=True)

    def cancel_order(self) -> None:
        state = self.state
        state.navigation.dialog = None
        if state.view.public.stopping_team == state.view.team:
            state.commands.send_order("resume", hides_refusal=True)

    def get_hint(self) -> "Line":
        """Return the last line, which offers OK only if the order would be accepted."""
        confirm = Item("confirm", msg("OK: go"), keys.OK) if self.is_legal() else BLANK
        return confirm, Item("cancel", msg("BACK: cancel"), keys.BACK)

    def is_legal(self) -> bool:
        view, (verb, args) = self.state.view, self.get_aimed_order()
        return not get_refusal(view, Order(view.team, verb, *args))

    def handle_key(self, key: int) -> bool:
        heading, was_warned = get_key_heading(key), self._is_confirming()
        self._warned_order = None
        if heading is not None:
            self.handle_direction(heading)
        elif key == keys.OK and not was_warned and self._get_warnings():
            self._warned_order = self.get_aimed_order()
        elif key == keys.OK:
            self.give_order()
        elif key == keys.BACK and not was_warned:
            self.cancel_order()
        else:
            return key == keys.BACK
        return True

    def get_title(self) -> Text:
        return to_upper_case(
            get_system_name(self.state.setup, self.state.snapshot.team, self.system)
        )

    def get_prompt(self) -> "list[Line]":
        warnings: list[Line] = list(self._get_warnings())
        if self._is_confirming():
            return warnings[:_MAX_WARNINGS] + [
                Item("override", msg("OK: do it anyway"), keys.OK),
                Item("aim_again", msg("BACK: aim again"), keys.BACK),
            ]
        return self.describe_hold() + warnings[:1] + self.describe_choice() + [self.get_hint()]

    def describe_hold(self) -> "list[Line]":
        """Return what stands above the choice: for how long both boats are held."""
        view = self.state.view
        if view.public.stopping_team == view.team:
            return [self.describe_stop()]
        return [Item("no_stop", msg("The enemy sails on"))] if view.setup.real_time else []

    def _is_confirming(self) -> bool:
        return self._warned_order is not None and self._warned_order == self.get_aimed_order()

    def _get_warnings(self) -> list[Item]:
        """They are slow to find, so they are cached."""
        cache_key = self.get_aimed_order(), self.state.snapshot_count
        if cache_key != self._warnings_key:
            effect, self._warnings_key = self.predict_effect(), cache_key
            self._warnings = (
                harm.get_warnings(self.state, effect) if effect and self.is_legal() else []
            )
        return self._warnings


def describe_non_target(cell: int) -> Item:
    return Item("no_target", msg("At {cell}: not a target", cell=format_cell(cell))).with_value(
        cell
    )


def offer_cursor_keys(jump_key: int) -> Item:
    """The direction keys move the cursor, and `jump_key` takes it to the next target."""
    text = msg("NSEW  {key}: next", key=get_key_name(jump_key))
    return Item("next_target", text, jump_key, *DIRECTION_KEYS)


def offer_sector_keys() -> Item:
    return Item("move_cursor", msg("NSEW: pick a sector"), *DIRECTION_KEYS)
