"""Lists the calls, so that one can be corrected, inserted or deleted and the later ones kept."""

from ... import keys
from ...i18n import join_texts, msg
from ...rules.events import Event
from ..ui.canvas import Canvas
from ..ui.content import BLANK, Item, ScreenContent, describe_text_screen
from ..ui.page import Page, get_key_heading
from .aid import Aid
from .call_keys import begin_call
from .questions import ChoiceQuestion, Interview, offer_heading_keys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .questions import Script

_VISIBLE_ROWS = 4
_REPLACE, _INSERT, _DELETE = 0, 1, 2
_STEPS = {keys.NORTH: -1, keys.SOUTH: 1, keys.WEST: -10, keys.EAST: 10}


class CallList(Page):
    screen_id = "aid_calls"
    explanation = msg(
        "Every call so far. ! marks the first one that nothing fits.\n"
        "N and S pick a call, and E and W go ten at a time.\n"
        "OK corrects it, adds a missed call before it, or deletes it. The later calls are kept."
    )

    def __init__(self, aid: Aid, home: Page) -> None:
        """The log must not be empty. It opens at the misfit, or else at the last call."""
        super().__init__(aid.state)
        self.aid = aid
        self._home = home
        self._offsets = list(aid.log.iterate_offsets())
        misfit = aid.search.misfit_offset
        self._index = len(self._offsets) - 1 if misfit is None else self._offsets.index(misfit)

    def accepts_repeated_key(self, key: int) -> bool:
        return key <= keys.WEST

    def handle_key(self, key: int) -> bool:
        heading = get_key_heading(key)
        if heading is not None:
            self._select(self._index + _STEPS[heading])
        elif key == keys.OK:
            title = msg("CALL {number}", number=self._index + 1)
            Interview(self.aid, title, self._ask_edit(), self, self.aid.add).ask_next(None)
        elif key in (keys.BACK, keys.STOP, keys.MENU):
            self.state.navigation.menu = self._home
        return True

    def edit(self, call: Event | None, is_insertion: bool = False) -> None:
        """Put `call` before the selected call or in its place. None deletes the selected call."""
        start = self._offsets[self._index]
        self.aid.replace_calls(
            start, start if is_insertion else self.aid.log.get_next_offset(start), call
        )
        self._offsets = list(self.aid.log.iterate_offsets())
        self._select(self._index)
        self.state.navigation.menu = self if self._offsets else self._home

    def _select(self, index: int) -> None:
        self._index = max(0, min(index, len(self._offsets) - 1))

    def _ask_edit(self) -> "Script":
        labels = msg("Correct it"), msg("Add one before it"), msg("Delete it")
        call = self.aid.log.get_call(self._offsets[self._index])
        action = yield ChoiceQuestion(self.aid, self.aid.describe_call(call), *labels)
        if action == _DELETE:
            self.edit(None)
            yield None
        yield CallEntry(self, is_insertion=action == _INSERT)

    def advance_animation(self) -> bool:
        return self.aid.advance_search()

    def draw(self, canvas: Canvas) -> None:
        self.aid.draw(canvas)

    def describe_screen(self) -> ScreenContent:
        aid, offsets = self.aid, self._offsets
        top = max(0, min(self._index - _VISIBLE_ROWS // 2, len(offsets) - _VISIBLE_ROWS))
        body = []
        for index, offset in enumerate(offsets[top : top + _VISIBLE_ROWS], top):
            cursor = ">" if index == self._index else " "
            prefix = f"{cursor}{index + 1}{'!' if offset == aid.search.misfit_offset else ' '}"
            label = join_texts("", (prefix, aid.get_short_label(aid.log.get_call(offset))))
            body.append((Item("call", label).with_value(index), BLANK))  # a pair is never wrapped
        status = aid.get_status_text() if aid.search.misfit_offset is None else msg("nothing fits")
        hints = Item("edit", msg("OK: change"), keys.OK), Item("close", msg("BACK"), keys.BACK)
        content = ScreenContent(self.screen_id, msg("CALLS"), body, [hints], status)
        content.note = aid.describe_call(aid.log.get_call(offsets[self._index]))
        return content


class CallEntry(Page):
    """Takes one call by the usual keys, for the list's selected position."""

    screen_id = "aid_call_entry"
    explanation = msg("Enter one call, with the same keys as in the game. BACK changes nothing.")

    def __init__(self, call_list: CallList, is_insertion: bool) -> None:
        super().__init__(call_list.state)
        self.aid = call_list.aid
        self._list = call_list
        self._is_insertion = is_insertion

    def handle_key(self, key: int) -> bool:
        if key in (keys.BACK, keys.MENU):
            self.state.navigation.menu = self._list
        else:
            begin_call(key, self.aid, self, lambda call: self._list.edit(call, self._is_insertion))
        return True

    def advance_animation(self) -> bool:
        return self.aid.advance_search()

    def draw(self, canvas: Canvas) -> None:
        self.aid.draw(canvas)

    def describe_screen(self) -> ScreenContent:
        missed, right = msg("Enter the call that was missed."), msg("Enter the right call.")
        text = missed if self._is_insertion else right
        cancel = Item("cancel", msg("BACK: cancel"), keys.BACK)
        return describe_text_screen(
            self.screen_id, msg("CALLS"), text, offer_heading_keys(), cancel
        )
