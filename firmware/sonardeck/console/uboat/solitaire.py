"""The game as the console sees it: one page, which holds whichever of its own is open."""

from ... import keys
from ...i18n import Text, msg
from ...ticks import PERIOD_MS
from ...uboat.boat import MANOEUVRE
from ...uboat.orders import Order
from ..state import ConsoleState
from ..ui.canvas import Canvas
from ..ui.content import Item, ScreenContent, describe_text_screen
from ..ui.page import Page
from .choices import ManoeuvrePage, PeriscopePage
from .envelope import TooNew, pack_order, unpack_order
from .harbour import Harbour, PatrolReport
from .playback import Playback
from .storage import FILE, PatrolStorage
from .text_pages import Prompt, offer_continue
from .tunes import ALARM

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def open_solitaire(state: ConsoleState) -> None:
    try:
        state.navigation.menu = Solitaire(state, PatrolStorage(state.settings.store))
    except TooNew:
        reason = msg("The save is from newer firmware, and is left as it is. Flash that.")
        state.navigation.menu = CannotOpen(state, reason)
    except OSError:
        state.navigation.menu = CannotOpen(
            state, msg("The flash is faulty: the save cannot be read.")
        )


class CannotOpen(Page):
    """Says why the game cannot be opened."""

    screen_id = "uboat_error"
    explanation = msg(
        "The saved campaign cannot be read, so the game stays shut and the save is left alone. "
        "OK goes back."
    )

    def __init__(self, state: ConsoleState, reason: Text) -> None:
        super().__init__(state)
        self._reason = reason

    def handle_key(self, key: int) -> bool:
        self.state.navigation.menu = None
        return True

    def describe_screen(self) -> ScreenContent:
        hint = Item("close", msg("OK: go back"), keys.OK)
        return describe_text_screen(self.screen_id, msg("U-BOAT SOLITAIRE"), self._reason, hint)


class Solitaire(Page):
    def __init__(self, state: ConsoleState, storage: PatrolStorage) -> None:
        super().__init__(state)
        self.storage = storage
        self.page: Page = Harbour(self)
        if storage.quarantined_names:
            self.save_progress()
            text = msg("Kept aside as {files}.", files=", ".join(storage.quarantined_names))
            content = describe_text_screen(
                "uboat_damaged", msg("DAMAGED SAVE"), text, offer_continue()
            )
            self.page = Prompt(self, content, keys.OK, lambda: None)

    @property
    def explanation(self) -> Text:
        return self.page.explanation

    def handle_tap(self, pixel: int) -> None:
        self.page.handle_tap(pixel)

    def accepts_repeated_key(self, key: int) -> bool:
        return self.page.accepts_repeated_key(key)

    def handle_key(self, key: int) -> bool:
        if key == keys.MENU and not isinstance(self.page, Harbour):
            self.page = Harbour(self)
        else:
            self.page.handle_key(key)
        return True

    def advance_animation(self) -> bool:
        if self.state.is_playing:
            self.close_game()  # this console's crew is waiting, and the patrol is saved
            return True
        return self.page.advance_animation()

    def draw(self, canvas: Canvas) -> None:
        self.page.draw(canvas)

    def describe_screen(self) -> ScreenContent:
        return self.page.describe_screen()

    # What its pages call.

    def ask_to_confirm(
        self, screen_id: str, title: Text, text: Text, hint: Text, action: "Callable[[], None]"
    ) -> None:
        hints = Item("confirm", hint, keys.OK), Item("cancel", msg("BACK: no"), keys.BACK)
        self.page = Prompt(
            self, describe_text_screen(screen_id, title, text, hints), keys.OK, action
        )

    def show_warning(
        self, screen_id: str, title: Text, text: Text, action: "Callable[[], None]"
    ) -> None:
        """It is confirmed with STOP, which nobody presses from habit."""
        cancel = Item("cancel", msg("BACK: think again"), keys.BACK)
        override = Item("override", msg("STOP: do it anyway"), keys.STOP)
        content = describe_text_screen(screen_id, title, text, cancel, override)
        self.page = Prompt(self, content, keys.STOP, action)
        self.state.sound.play(ALARM)

    def save_progress(self) -> None:
        self.state.file_saver.save_file(FILE, self.storage.save)

    def close_game(self) -> None:
        self.state.navigation.menu = None

    def start_patrol(self) -> None:
        random_bits = self.state.chance.randrange(1 << 14) << 14 | self.state.chance.randrange(
            1 << 14
        )
        self.storage.campaign.seed = 1 + (random_bits + self.state.now_ms) % (PERIOD_MS - 1)
        self.save_progress()
        self.resume_patrol()

    def resume_patrol(self) -> None:
        """The last order is shown again, in case its end was never seen."""
        orders = self.storage.campaign.orders
        self._patrol = self.storage.campaign.replay_patrol(orders[:-1])
        if orders:
            self._play_back(unpack_order(orders[-1]))
        else:
            self.await_order()

    def play_order(self, order: Order) -> None:
        """It is saved before any die is shown, so pulling the plug wins no second roll."""
        self.storage.campaign.orders += bytes([pack_order(order)])
        self.save_progress()
        self._play_back(order)

    def await_order(self) -> None:
        boat = self._patrol.boat
        if boat.fate:
            self._show_report()
        else:
            self.page = (
                ManoeuvrePage(self, boat) if boat.phase == MANOEUVRE else PeriscopePage(self, boat)
            )

    def _play_back(self, order: Order) -> None:
        events = self._patrol.play_stepwise(order)
        for first in events:
            self.page = Playback(self, self._patrol.boat, first, events)
            return
        self.await_order()

    def _show_report(self) -> None:
        campaign = self.storage.campaign
        entry = campaign.build_log_entry(self._patrol.boat)
        self.storage.pending_entries.append(entry)
        self.page = PatrolReport(self, entry, campaign.record_patrol(entry))
        self.save_progress()
