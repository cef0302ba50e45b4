"""The briefing on a game's scenarios. It ends with what their lights on the chart mean."""

from ... import keys
from ...i18n import msg, to_upper_case
from ..explain import paginate_lights
from ..legend import get_declared_lights
from ..state import ConsoleState
from ..ui.canvas import MAIN_AREA, Canvas
from ..ui.content import Item, ScreenContent
from ..ui.drawing import draw_chart
from ..ui.page import Page
from ..ui.pagination import describe_paginated_screen, paginate_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ui.content import Line


class Briefing(Page):
    """It comes up by itself before the dive, and as the console's menu when it is asked for."""

    screen_id = "briefing"
    input_lockout_ms = 400
    explanation = msg("This is the briefing, with the chart. MENU has it during the game.")

    def __init__(self, state: ConsoleState, lobby_page: Page | None = None) -> None:
        """If a page of the lobby opened it, it goes back to that."""
        super().__init__(state)
        self._lobby_page, self.is_lobby_only = lobby_page, lobby_page is not None
        self._setup = state.setup
        self._title = state.setup.title or msg("Briefing")
        self._paginate_briefing()

    def _paginate_briefing(self) -> None:
        state = self.state
        self._catalogue, self._screen_index = state.layout.catalogue, 0
        texts = [scenario.get_briefing(state.snapshot.team) for scenario in state.setup.scenarios]
        self._screens = paginate_text(
            "\n".join(state.layout.format(text) for text in texts if text)
        )
        legends = [
            (display.lights, MAIN_AREA)
            for display in state.display_cache.get_displays(state.setup)
            if display.scenario.is_mission or state.snapshot.team in display.scenario.teams
        ]
        lights = get_declared_lights(legends)
        self._screens += paginate_lights(lights, state)

    def handle_key(self, key: int) -> bool:
        if key == keys.OK and self._screen_index + 1 < len(self._screens):
            self._screen_index += 1
        elif key in (keys.OK, keys.BACK):
            self.state.navigation.is_briefed, self.state.navigation.menu = True, self._lobby_page
        else:
            return False
        return True

    def draw(self, canvas: Canvas) -> None:
        draw_chart(canvas, self.state.display_cache, self._setup)

    def describe_screen(self) -> ScreenContent:
        if self._catalogue is not self.state.layout.catalogue:
            self._paginate_briefing()
        hint: Line = Item("confirm", msg("OK: understood"), keys.OK)
        if self._screen_index + 1 < len(self._screens):
            hint = (
                Item("next", msg("OK: more"), keys.OK),
                Item("skip", msg("BACK: skip"), keys.BACK),
            )
        title = to_upper_case(self._title)
        return describe_paginated_screen(
            self.screen_id, title, self._screens, self._screen_index, hint
        )
