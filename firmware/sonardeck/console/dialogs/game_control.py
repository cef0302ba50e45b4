"""The questions before a crew concedes, or takes back a turn. It is loaded on demand."""

from ...i18n import msg
from ...table.snapshot import GAME
from ..state import ConsoleState
from ..ui.question import Question

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ...i18n import Text


def confirm_conceding(state: ConsoleState) -> None:
    text = msg("The game ends, and the other crew wins.")
    _open_question(
        state,
        "confirm_concede",
        msg("CONCEDE?"),
        text,
        lambda: state.commands.send_order("concede"),
    )


def confirm_taking_back(state: ConsoleState) -> None:
    text = msg("Play our last turn again. The game then counts as practice, not for the standings.")
    _open_question(
        state,
        "confirm_take_back",
        msg("TAKE IT BACK?"),
        text,
        lambda: state.commands.send("take_back"),
    )


def _open_question(
    state: ConsoleState,
    screen_id: str,
    title: "Text",
    text: "Text",
    send_command: "Callable[[], None]",
) -> None:
    """The question holds only for the game in which it was asked."""
    game_key = state.game_key

    def get_refusal() -> "Text | None":
        snapshot = state.link.snapshot
        is_same_game = snapshot and snapshot.phase == GAME and state.game_key == game_key
        if is_same_game and state.view.public.winner is None:
            return None
        return msg("The game has moved on.")

    def confirm() -> None:
        state.navigation.menu = None
        if not get_refusal():
            send_command()

    state.navigation.menu = Question(state, screen_id, title, text, confirm, get_refusal)
