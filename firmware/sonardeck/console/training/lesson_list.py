"""The list of lessons."""

from ... import keys
from ...i18n import Text, msg
from ...rules.names import STATION_NAMES
from ...rules.verbs import CREW
from ...table.seats import CAPTAIN
from ...table.snapshot import LOBBY
from ..state import ConsoleState
from ..ui import palette
from ..ui.canvas import Canvas
from ..ui.content import Item, Row
from ..ui.drawing import draw_emblem
from ..ui.hints import offer_close, offer_select
from ..ui.page import ListPage, load_page
from .finished import FILE, load_finished_lessons, save_finished_lessons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ui.content import Line

# Both are in the order of the stations.
_MINUTES = (4, 2, 2, 2)
_STORED_NAMES = ("Captain", "First Mate", "Engineer", "Radio Operator")


class LessonList(ListPage):
    screen_id = "lessons"
    explanation = msg(
        "Each lesson is a short practice game at one station. Nobody else's game is touched.\n"
        "N and S pick a lesson, and OK begins it. Take the one for the station that you will "
        "play, or all four to play alone."
    )

    def __init__(self, state: ConsoleState) -> None:
        super().__init__(state)
        try:
            self._finished = load_finished_lessons(state.settings.store)
        except ValueError:
            self._finished = []
            state.notifications.show_error(msg("The list of finished lessons is damaged"))
        self._select_unfinished()

    def get_title(self) -> Text:
        return msg("TRAINING")

    def get_rows(self) -> list[Row]:
        return [
            Row(
                CREW[station],
                STATION_NAMES[station],
                self._start_lesson,
                self._describe_progress(station),
            )
            for station in range(len(_MINUTES))
        ]

    def get_prompt(self, row: Row) -> "list[Line]":
        return [(offer_select(), Item("confirm", msg("OK: begin"), keys.OK)), offer_close()]

    def handle_key(self, key: int) -> bool:
        super().handle_key(keys.BACK if key == keys.MENU else key)
        return True

    def advance_animation(self) -> bool:
        """Training ends when this console's crew needs it."""
        if self.state.is_playing:
            self.state.navigation.menu = None
        return not self.state.navigation.menu

    def draw(self, canvas: Canvas) -> None:
        draw_emblem(canvas, palette.GREEN)

    def end_lesson(self, is_finished: bool) -> None:
        state, station, snapshot = self.state, self.selected_index, self.state.link.snapshot
        state.navigation.menu = self
        if not is_finished:
            return
        self._record_finished(_STORED_NAMES[station])
        self._select_unfinished()
        if station == CAPTAIN and snapshot and snapshot.phase == LOBBY:
            state.navigation.menu = load_page("console.training.offer.GameOffer", self)

    def _describe_progress(self, station: int) -> Text:
        if _STORED_NAMES[station] in self._finished:
            return msg("done")
        return msg("{minutes} min", minutes=_MINUTES[station])

    def _record_finished(self, name: str) -> None:
        if name not in self._finished:
            self._finished.append(name)
            store = self.state.settings.store
            self.state.file_saver.save_file(
                FILE, lambda: save_finished_lessons(store, self._finished)
            )

    def _select_unfinished(self) -> None:
        unfinished = [
            station for station, name in enumerate(_STORED_NAMES) if name not in self._finished
        ]
        self.selected_index = unfinished[0] if unfinished else self.selected_index

    def _start_lesson(self, _direction: int) -> None:
        self.state.navigation.menu = load_page(
            "console.training.lesson.Lesson", self, self.selected_index
        )
