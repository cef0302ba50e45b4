"""The calls that this scenario adds to a game on paper."""

from ...crew.call_forms import CELL, SHOT, CallForm
from ...i18n import msg
from ...rules.events import Event


class _Launch(CallForm):
    def expand_call(self, call: Event) -> list[Event]:
        return [Event(call.team, "launch"), Event(call.team, "torpedo", *call.args)]


CALLS = (
    _Launch("launch", SHOT, [(27, True, msg("Enemy: helicopter"))]),
    CallForm("sow", CELL, [(28, True, msg("Enemy: cruiser mine"))], kind="sown", drops_mine=True),
)
