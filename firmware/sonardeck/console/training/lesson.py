"""Runs a lesson: the real pages on the practice game, with texts to read and tasks to do."""

from ... import keys
from ...i18n import Text, join_texts, mark_verbatim, msg
from ...loading import import_temporarily
from ...ticks import get_elapsed_ms
from ..router import Router
from ..ui.canvas import Canvas
from ..ui.content import BLANK, Item, ScreenContent, describe_text_screen
from ..ui.page import Page
from ..ui.pagination import paginate_text
from .practice import Practice
from .script import Task

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..ui.content import Line
    from .lesson_list import LessonList
    from .script import Chapter, Script

_MODULES = (  # in the order of the stations
    "console.training.captain",
    "console.training.mate",
    "console.training.engineer",
    "console.training.radio",
)
_HINT_DELAY_MS = 25_000
_SECOND_MS = 1000
_SUCCESS_TUNE = (1047, 70, 1319, 70, 1568, 110)


class Lesson(Page):
    """At each moment it shows a text, or sets a task, or has the player watch."""

    screen_id = "lesson"

    def __init__(self, lesson_list: "LessonList", station: int) -> None:
        super().__init__(lesson_list.state)
        self._lesson_list = lesson_list
        module = import_temporarily(_MODULES[station])
        self._chapters: tuple[Chapter, ...] = module.CHAPTERS
        self.practice = Practice(self.state, station)
        self._router = Router(self.practice.state)
        self._task: Task | None = None
        self._text: Text = ""  # the latest
        self._screens: list[str] = []  # of that text, while it is on show
        self._screen_index = self._watch_ms = self._step_started_ms = 0
        self._catalogue = self.state.layout.catalogue  # that `_screens` were formatted with
        self._is_praising = False
        self._ticked_ms = self.state.now_ms
        self.practice.state.advance_time(self.state.now_ms)
        self._open_chapter(0)

    @property
    def explanation(self) -> Text:
        """The lesson's last text, and then what the page explains in a real game."""
        return join_texts("\n", (self._text, self._page.explanation))

    def handle_key(self, key: int) -> bool:
        if key == keys.MENU:
            self._lesson_list.end_lesson(False)
        elif self._task and key == keys.STATION:  # another page would hide the task
            self.state.notifications.show_error(self._task.describe_mistake())
        elif self._task:
            self._handle_task_key(self._task, key)
        elif self._screens and key == keys.BACK:
            self._screen_index = max(0, self._screen_index - 1)
        elif self._screens and key == keys.OK:
            self._screen_index += 1
            if self._screen_index == len(self._screens):
                self._run_next_step()
        return True

    def handle_tap(self, pixel: int) -> None:
        if self._task:
            self._page.handle_tap(pixel)
            self._check_task(self._task)

    def advance_animation(self) -> bool:
        if self._lesson_list.advance_animation():
            return True
        practice, task = self.practice, self._task
        now_ms = self.state.now_ms
        has_changed = practice.state.advance_time(now_ms)
        waited_ms = get_elapsed_ms(self._step_started_ms, now_ms)
        if self._watch_ms and waited_ms >= self._watch_ms:
            self._run_next_step()
            return True
        if task and task.text is not task.hint and waited_ms >= _HINT_DELAY_MS:
            task.text = task.hint
            return True
        if task and get_elapsed_ms(self._ticked_ms, now_ms) >= _SECOND_MS:
            self._ticked_ms = now_ms
            return practice.count_down_stop() or has_changed
        return has_changed

    def draw(self, canvas: Canvas) -> None:
        self._page.draw(canvas)

    def describe_screen(self) -> ScreenContent:
        if self._screens:
            if self._catalogue is not self.state.layout.catalogue:
                self._paginate_step()
            text = mark_verbatim(self._screens[self._screen_index])
            hints = (
                Item("next", msg("OK: go on"), keys.OK),
                Item("quit", msg("MENU: quit"), keys.MENU),
            )
            badge = f"{self._chapter_index + 1}/{len(self._chapters)}"
            return describe_text_screen(self.screen_id, self._title, text, hints, badge=badge)
        content, task = self._page.describe_screen(), self._task
        if task:
            content.prompt = [_map_items(task.filter_hint, line) for line in content.prompt]
            if content.news:  # the task replaces it
                content.news, content.body = None, [Item("task", task.text).as_alert()]
            return content
        # No key works meanwhile.
        prompt = [
            _map_items(lambda item: BLANK if item.keys else item, line) for line in content.prompt
        ]
        status = Item("watch", msg("Well done!") if self._is_praising else msg("Watch..."))
        content.prompt = prompt[:-1] + [status.as_alert()]
        return content

    def _paginate_step(self) -> None:
        layout = self.state.layout
        self._screens = paginate_text(layout.format(self._text))
        self._catalogue, self._screen_index = layout.catalogue, 0

    def _open_chapter(self, index: int) -> None:
        self._chapter_index = index
        self._title, script = self._chapters[index]
        self._script: Script = script(self.practice)
        self._run_next_step()

    def _run_next_step(self) -> None:
        for step in self._script:
            self._is_praising = self._task is not None and isinstance(step, int)
            self._task = step if isinstance(step, Task) else None
            self._watch_ms = step if isinstance(step, int) else 0
            self._screens = []
            if not isinstance(step, (Task, int)):
                self._text = step
                self._paginate_step()
            self._screen_index, self._step_started_ms = 0, self.state.now_ms
            if self._is_praising:
                self.state.sound.play(_SUCCESS_TUNE)
            elif not self._watch_ms:
                self.state.notifications.error = ""
            self._page = self._router.choose_page()
            return
        if self._chapter_index + 1 < len(self._chapters):
            self._open_chapter(self._chapter_index + 1)
        else:
            self._screen_index = 0  # it may be drawn once more
            self._lesson_list.end_lesson(True)

    def _handle_task_key(self, task: Task, key: int) -> None:
        if not self._page.handle_key(key) and key == keys.STOP:
            self.practice.state.commands.send_order("stop")
        self._check_task(task)

    def _check_task(self, task: Task) -> None:
        """Answer any command that the page has sent, and go on if it does the task."""
        practice, state = self.practice, self.practice.state
        is_done = False
        if practice.command:
            is_done = practice.answer_command(task)
            if practice.was_off_task:
                task.text = task.hint
        if state.notifications.error:
            self.state.notifications.show_error(state.notifications.error)
            state.notifications.error = ""
        if is_done:
            self._run_next_step()
        else:
            self._page = self._router.choose_page()


def _map_items(transform: "Callable[[Item], Item]", line: "Line") -> "Line":
    return transform(line) if isinstance(line, Item) else (transform(line[0]), transform(line[1]))
