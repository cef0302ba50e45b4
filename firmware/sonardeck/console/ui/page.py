"""A page is what the panel and the OLED show together, and what the keys then do."""

from ... import keys
from ...i18n import join_texts, msg
from ...loading import has_free_heap, import_temporarily, load
from ...rules.cells import get_neighbour
from ...table.snapshot import NO_CLOCK
from .canvas import Canvas
from .content import Item, Row, ScreenContent
from .hints import DIRECTION_KEYS, offer_select
from .oled import format_gauge

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...i18n import Text
    from ..state import ConsoleState
    from .content import Line

TRAINING_PAGE = "console.training.lesson_list.LessonList"
RADIO_AID_PAGE = "console.radio_aid.start.AidMenu"
_LARGE_PAGE_BYTES = 50_000


def get_key_heading(key: int) -> int | None:
    """Return the heading of a direction key, whether just pressed or held."""
    key &= ~keys.REPEAT
    return key if key <= keys.WEST else None


def load_page(path: str, *args: object) -> "Page":
    """Build the page whose class has this import path, such as "console.dialogs.menu.Menu".

    Its module is not kept loaded, so the code leaves a Pico's heap together with the page.
    """
    module, _, name = path.rpartition(".")
    page: Page = getattr(import_temporarily(module), name)(*args)
    page.path = path
    return page


def open_large_page(state: "ConsoleState", path: str) -> None:
    """Open the lessons or the radio aid. A Pico with ordinary .mpy files has no room for them."""
    if has_free_heap(_LARGE_PAGE_BYTES):
        state.navigation.menu = load_page(path, state)
    else:
        state.notifications.show_error(msg("Too little memory for that. Flash without --plain"))


class Page:
    screen_id = ""  # of its ScreenContent
    path = ""  # as given to `load_page`. The class cannot tell pages apart, as it may be reloaded
    input_lockout_ms = 0  # keys are ignored at first, as they may be meant for the previous page
    is_lobby_only = False  # when open as the menu, it closes as the lobby does
    is_shown_while_paused = False  # when open as the dialog
    is_resumable = False  # it keeps its state across another choice, and not only across a pause
    calls_stop = True  # when opened to give an order. False if there is nothing to aim
    shows_result = False  # it shows how a game ended

    def __init__(self, state: "ConsoleState") -> None:
        self.state = state

    @property
    def explanation(self) -> "Text":
        """What holding MENU says. Most pages replace this with a class attribute."""
        return ""

    def accepts_repeated_key(self, key: int) -> bool:
        """Return whether quick taps of `key` all count here, as it only steps through something."""
        return False

    def handle_key(self, key: int) -> bool:
        """Return whether the page consumed `key`. If not, MENU and STOP have their usual effect."""
        return False

    def handle_tap(self, pixel: int) -> None:
        """An LED was tapped in a browser. A page with a cursor moves it there, and does no more."""

    def handle_opening(self, previous_page: "Page") -> None:
        """The router has opened this page to replace `previous_page`."""

    def is_stale(self) -> bool:
        """Return whether the game has moved on, so that the router must rebuild this page."""
        return False

    def advance_animation(self) -> bool:
        """Called at every step while the page is the console's menu. Return whether to redraw."""
        return False

    def draw(self, canvas: Canvas) -> None:
        """`canvas` is blank. Give it a legend for each colour drawn."""

    def describe_screen(self) -> ScreenContent:
        raise NotImplementedError


class GamePage(Page):
    """Its screen has a title with the hull, then the news, then a prompt."""

    has_long_title = False  # so a clock replaces the hull, which the panel shows too

    def get_title(self) -> "Text":
        raise NotImplementedError

    def get_prompt(self) -> "list[Line]":
        """Return up to five lines: what is expected of the player, and what the keys do."""
        raise NotImplementedError

    def describe_screen(self) -> ScreenContent:
        content = self.describe_without_news([], self.get_prompt())
        notifications = self.state.notifications
        content.news, content.note = notifications.news, notifications.announcement
        return content

    def describe_without_news(self, body: "list[Line]", prompt: "list[Line]") -> ScreenContent:
        view, snapshot = self.state.view, self.state.snapshot
        hull = format_gauge(view.setup.hull - view.public.damage[view.team], view.setup.hull)
        badge: Text = "!" + hull if snapshot.notice else hull  # MENU shows the notice
        if view.public.under_way and min(snapshot.turn_left_s, snapshot.game_left_s) != NO_CLOCK:
            clock = load("console.ui.clocks").format_title_clock(snapshot)
            separator = "" if snapshot.notice else " "
            badge = clock if self.has_long_title else join_texts(separator, (clock, badge))
        return ScreenContent(self.screen_id, self.get_title(), body, prompt, badge)

    def describe_stop(self) -> "Line":
        """Say whose Stop! is in progress, and how long it has left."""
        view, seconds = self.state.view, self.state.snapshot.stop_left_s
        remaining = Item("stop_time", msg("{seconds} s", seconds=seconds))
        if view.public.stopping_team == view.team:
            return Item("our_stop", msg("Our STOP!")), remaining
        return Item("enemy_stop", msg("Enemy STOP!")), remaining

    def move_cursor(self, cursor: int, heading: int) -> int:
        """Return the next cell on `heading`, or `cursor` at the chart's edge."""
        next_cell = get_neighbour(cursor, heading)
        return next_cell if self.state.setup.chart.contains(next_cell) else cursor


class ListPage(Page):
    """North and south select a row, and east, west or OK change it. BACK closes the page."""

    selected_index = 0

    def get_title(self) -> "Text":
        raise NotImplementedError

    def get_rows(self) -> list[Row]:
        raise NotImplementedError

    def get_prompt(self, row: Row) -> "list[Line]":
        """Return the last two lines, given the selected row."""
        raise NotImplementedError

    def get_note(self, row: Row) -> "Text":
        """Return a text of up to three lines that replaces the lowest rows."""
        return self.state.notifications.announcement

    def close(self) -> None:
        self.state.navigation.menu = None

    def get_selected_row(self) -> Row:
        rows = self.get_rows()
        return rows[min(self.selected_index, len(rows) - 1)]

    def offer_setting_keys(self, row: Row) -> Item:
        return offer_select() if row.is_fixed else Item("set", msg("NS EW: set"), *DIRECTION_KEYS)

    def change_selected_row(self, direction: int) -> None:
        self.get_selected_row().on_change(direction)

    def handle_key(self, key: int) -> bool:
        if get_key_heading(key) in (keys.NORTH, keys.SOUTH):
            direction = 1 if get_key_heading(key) == keys.SOUTH else -1
            row_count = len(self.get_rows())
            self.selected_index = (min(self.selected_index, row_count - 1) + direction) % row_count
        elif key in (keys.EAST, keys.WEST, keys.OK):
            self.change_selected_row(-1 if key == keys.WEST else 1)
        elif key == keys.BACK:
            self.close()
        else:
            return False
        return True

    def describe_screen(self) -> ScreenContent:
        rows = self.get_rows()
        index = min(self.selected_index, len(rows) - 1)
        content = ScreenContent(self.screen_id, self.get_title(), (), self.get_prompt(rows[index]))
        content.rows, content.selected_index, content.note = rows, index, self.get_note(rows[index])
        return content
