"""The game's menu, and the report that ends a patrol."""

from ... import keys
from ...i18n import Text, join_texts, msg
from ...uboat import tables
from ...uboat.boat import SAFE
from ...uboat.events import Event
from ...uboat.narration import describe_event, format_tonnage
from ..ui import palette
from ..ui.canvas import Canvas
from ..ui.content import Item, Row, ScreenContent, describe_text_screen
from ..ui.hints import offer_choose
from ..ui.page import ListPage, Page
from . import books
from .campaign import Score
from .logbook import Entry
from .pictures import U_BOAT, draw_close_up
from .text_pages import Book, offer_continue

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..ui.content import Line
    from .solitaire import Solitaire

_OPTIONS = (
    ("type_viic", msg("Type VIIC"), tables.TYPE_VIIC, msg("14 torpedoes, salvos")),
    ("big_ships", msg("Big Ships"), tables.BIG_SHIPS, msg("Top 3 honours need it")),
    ("risky_dive", msg("Risky dive"), tables.UNCONTROLLED_DIVE, msg("200 m may crush you")),
)
_LEGEND = (
    (palette.GREEN, msg("a patrol survived")),
    (palette.FAINT_GREEN, msg("a patrol still to sail")),
    ((palette.GREY, palette.YELLOW, palette.DIM), msg("your boat")),
    ((palette.SEA, palette.DARK_BLUE), msg("the sea and its surface")),
)


def _draw_campaign(canvas: Canvas, score: Score) -> None:
    """The boat, under a light for each patrol that it takes to win."""
    canvas.add_legend(_LEGEND)
    colour = palette.YELLOW if score.won else palette.GREY
    draw_close_up(canvas, U_BOAT, colour, 5 if score.lost else 1)
    canvas.draw_box(3, 1, tables.PATROLS_TO_WIN, 1, palette.FAINT_GREEN)
    canvas.draw_box(3, 1, min(score.survived, tables.PATROLS_TO_WIN), 1, palette.GREEN)


class Harbour(ListPage):
    screen_id = "uboat_harbour"
    explanation = msg(
        "A dice game for one: sink ships, and get home.\n"
        "N and S pick a row, OK chooses it, and BACK quits. How to play has the rules."
    )

    def __init__(self, game: "Solitaire") -> None:
        super().__init__(game.state)
        self._game = game
        self._campaign = game.storage.campaign

    def get_title(self) -> Text:
        return msg("U-BOAT SOLITAIRE")

    def get_rows(self) -> list[Row]:
        game, campaign, log = self._game, self._campaign, self._game.storage.log
        number = str(campaign.score.survived + 1)
        if campaign.seed:
            rows = [
                Row("resume_patrol", msg("Resume patrol"), lambda _: game.resume_patrol(), number)
            ]
        else:
            rows = [
                Row("sail", msg("Sail on patrol"), lambda _: self._show_briefing(number), number)
            ]
        rows.append(
            self._make_book_row(
                "how_to_play", msg("How to play"), len(books.GUIDE), books.describe_guide
            )
        )
        if not campaign.seed and not campaign.score.survived:
            rows += [self._make_option_row(*option) for option in _OPTIONS]
        rows.append(
            self._make_book_row(
                "honours", msg("Honours"), books.HONOURS_PAGES, books.describe_honours
            )
        )
        rows.append(
            self._make_book_row(
                "log_book",
                msg("Log book"),
                log.entry_count or 1,
                lambda index: books.describe_log(log, index),
            )
        )
        rows.append(
            self._make_book_row(
                "best_campaigns",
                msg("Best campaigns"),
                1,
                lambda _: books.describe_best_campaigns(campaign.best),
            )
        )
        if not campaign.seed and campaign.score.survived:
            rows.append(Row("new_campaign", msg("New campaign"), self._confirm_retiring))
        return rows

    def get_prompt(self, row: Row) -> "list[Line]":
        score = self._campaign.score
        campaign = Item("campaign", msg("Campaign {number}", number=score.campaign))
        status = (
            Item("note", row.note)
            if row.note
            else (campaign, Item("sunk", format_tonnage(score.tonnage)))
        )
        return [status, (offer_choose(), Item("close", msg("BACK: quit"), keys.BACK))]

    def handle_key(self, key: int) -> bool:
        super().handle_key(keys.BACK if key == keys.MENU else key)
        return True

    def draw(self, canvas: Canvas) -> None:
        _draw_campaign(canvas, self._campaign.score)

    def _make_book_row(
        self,
        row_id: str,
        label: Text,
        page_count: int,
        describe_page: "Callable[[int], ScreenContent]",
    ) -> Row:
        def open_book(_direction: int) -> None:
            self._game.page = Book(self._game, page_count, describe_page)

        return Row(row_id, label, open_book)

    def _make_option_row(self, row_id: str, label: Text, option: int, note: Text) -> Row:
        def toggle_option(_direction: int) -> None:
            self._campaign.options ^= option
            self._game.save_progress()

        is_on = self._campaign.options & option
        row = Row(row_id, label, toggle_option, msg("on") if is_on else msg("off"))
        return row.with_value_id("on" if is_on else "off").with_note(note)

    def _show_briefing(self, number: str) -> None:
        text = msg(
            "A convoy lies east. Dive to periscope depth, sink what you can, "
            "and get home by turn {turn}.",
            turn=tables.TURNS,
        )
        title = msg("PATROL {number}", number=number)
        self._game.ask_to_confirm(
            "uboat_briefing", title, text, msg("OK: sail"), self._game.start_patrol
        )

    def _confirm_retiring(self, _direction: int) -> None:
        def retire_campaign() -> None:
            self._campaign.start_new_campaign()
            self._game.save_progress()
            self.selected_index = 0

        text = msg("This campaign ends for good. The log book keeps its patrols.")
        self._game.show_warning("uboat_retire", msg("NEW CAMPAIGN?"), text, retire_campaign)


class PatrolReport(Page):
    """How the patrol went, and then how the campaign stands."""

    explanation = msg(
        "The patrol is over, and written in the log book. "
        "Surviving ten patrols wins the campaign. OK goes on."
    )

    def __init__(self, game: "Solitaire", entry: Entry, score: Score) -> None:
        super().__init__(game.state)
        self._game = game
        self._score = score
        is_safe = entry.fate == SAFE
        verdict = tables.get_honour(entry.tonnage) if is_safe else describe_event(Event(entry.fate))
        title = (
            msg("HOME FROM PATROL {number}", number=entry.patrol) if is_safe else msg("LOST AT SEA")
        )
        hint = offer_continue()
        prompt = books.describe_tally(entry) + [hint]
        self._screens = [describe_text_screen("uboat_report", title, verdict, *prompt)]
        summary = msg(
            "Patrols survived: {patrols}. Sunk in all: {tons}.",
            patrols=score.survived,
            tons=format_tonnage(score.tonnage),
        )
        title = msg("CAMPAIGN OVER")
        if is_safe:
            title, summary = (
                msg("CAMPAIGN WON!"),
                join_texts(" ", (summary, msg("You may sail on."))),
            )
        if not is_safe or score.survived == tables.PATROLS_TO_WIN:
            self._screens.append(describe_text_screen("uboat_summary", title, summary, hint))

    def handle_key(self, key: int) -> bool:
        if key == keys.OK and len(self._screens) > 1:
            self._screens.pop(0)
        elif key == keys.OK:
            self._game.page = Harbour(self._game)
        return True

    def draw(self, canvas: Canvas) -> None:
        _draw_campaign(canvas, self._score)

    def describe_screen(self) -> ScreenContent:
        return self._screens[0]
