"""What the pages that give one of a scenario's orders have in common."""

from ...i18n import Text, msg, to_upper_case
from ...rules.sheets import SCENARIO
from ..dialogs.aim import Aim
from ..state import ConsoleState
from ..ui.content import Item
from ..ui.hints import offer_choose

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ui.content import Line


class Choice(Aim):
    """Without a verb it makes the choice that the game asks for, and cannot be left."""

    screen_id = "choice"
    title: Text = ""  # unless it gives the order of the boat's system

    def __init__(self, state: ConsoleState, verb: str = "") -> None:
        super().__init__(state, SCENARIO)
        self._verb = verb
        self.input_lockout_ms = 0 if verb else 400
        self._due_count = len(state.view.boat.pending_verbs)

    def is_stale(self) -> bool:
        return self._due_count != len(self.state.view.boat.pending_verbs)

    @property
    def verb(self) -> str:
        return self._verb or self.state.view.required_verb or ""

    def get_arguments(self) -> tuple[int, ...]:
        return ()

    def get_aimed_order(self) -> tuple[str, tuple[int, ...]]:
        return self.verb, self.get_arguments()

    def cancel_order(self) -> None:
        if self._verb:
            super().cancel_order()

    def get_title(self) -> Text:
        system = self.state.view.system
        return to_upper_case(
            system.system_name if system and self.verb == system.verb else self.title or self.verb
        )

    def describe_hold(self) -> "list[Line]":
        return super().describe_hold() if self._verb else []

    def get_hint(self) -> "Line":
        if self._verb:
            return super().get_hint()
        return offer_choose() if self.is_legal() else Item("illegal", msg("Pick another"))
