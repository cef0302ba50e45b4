"""Pages for a console that has no hub, or that has been moved to the other team."""

from ... import keys
from ...i18n import msg
from ..ui import palette
from ..ui.canvas import Canvas
from ..ui.content import Item, ScreenContent, describe_text_screen
from ..ui.drawing import draw_emblem
from ..ui.page import Page
from ..ui.question import confirm_ending_game
from .standstill import StandstillPage


class NoHub(Page):
    screen_id = "no_hub"
    explanation = msg(
        "This console hears no hub that it can talk to. Check the cable and the hub's power.\n"
        "Switched on with no hub, a console plays alone. Training in MENU needs no hub either."
    )

    def draw(self, canvas: Canvas) -> None:
        draw_emblem(canvas, palette.DIM)

    def describe_screen(self) -> ScreenContent:
        text = msg(
            "Listening for the hub. Is the cable in, at both ends? On USB, see the computer."
        )
        if self.state.lacks_heap_for_hub:
            text = msg("Too little memory to play alone. Use a hub, or flash without --plain.")
        elif self.state.framer and self.state.framer.has_version_mismatch:
            text = msg("The hub has other firmware. Flash both from the same copy.")
        elif self.state.link.snapshot:
            text = msg(
                "The hub has other charts or box values. Flash all boards with the same files."
            )
        return describe_text_screen(
            self.screen_id, "SONARDECK", text, Item("menu", msg("MENU"), keys.MENU)
        )


class Stranger(StandstillPage):
    screen_id = "changed_sides"
    explanation = msg(
        "This console has seen the other crew's secrets, so it is shown none of this crew's.\n"
        "Plug it back, or press OK to ask. This crew's Captain admits it from MENU."
    )

    def handle_key(self, key: int) -> bool:
        if key == keys.OK:
            self.state.commands.send("ready", 1)
        elif key == keys.BACK and not any(self.state.snapshot.crews):
            confirm_ending_game(self.state, "quit")
        else:
            return False
        return True

    def describe_screen(self) -> ScreenContent:
        text = msg(
            "This console was with the other team. Plug it back, or ask this team's Captain."
        )
        hint = Item("ask_to_join", msg("OK: ask to join"), keys.OK)
        if not any(self.state.snapshot.crews):
            hint = Item("end_game", msg("BACK: end the game"), keys.BACK)
        elif self.state.seat.ready:
            hint = Item("asking", msg("Asking..."))
        return describe_text_screen(self.screen_id, msg("CHANGED SIDES"), text, hint)
