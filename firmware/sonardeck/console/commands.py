"""Sends a console's commands to the hub, and acts on the answers."""

from ..link.messages import pack_command, pack_order
from ..rules.orders import Order

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .navigation import Navigation
    from .notifications import Notifications
    from .state import Link
    from .ui.page import Page


class Commands:
    def __init__(
        self, link: "Link", navigation: "Navigation", notifications: "Notifications"
    ) -> None:
        self._link = link
        self._navigation = navigation
        self._notifications = notifications
        self.cancel_follow_up()

    def cancel_follow_up(self) -> None:
        """Forget what was to happen when the pending command is answered."""
        self._closes_dialog = self._hides_refusal = False
        self._make_next_dialog: Callable[[], Page] | None = None

    def send(self, name: str, value: int = 0, *more_values: int) -> None:
        self.cancel_follow_up()
        self._link.send(pack_command(name, value, *more_values))

    def send_order(
        self, verb: str, *args: int, closes_dialog: bool = False, hides_refusal: bool = False
    ) -> None:
        """With `closes_dialog`, the dialog closes if the order is accepted."""
        self.cancel_follow_up()
        self._closes_dialog, self._hides_refusal = closes_dialog, hides_refusal
        snapshot = self._link.snapshot
        assert snapshot
        self._link.send(pack_order(Order(snapshot.team, verb, *args)))

    def stop_and_open_dialog(self, make_dialog: "Callable[[], Page]") -> None:
        """Call Stop! first, as a dialog is slow to load. It opens whatever the hub answers."""
        self.send_order("stop", hides_refusal=True)
        self._make_next_dialog = make_dialog

    def handle_answer(self) -> None:
        refusal = self._link.seat.refusal
        if refusal and not self._hides_refusal:
            self._notifications.show_error(refusal)
        if self._closes_dialog and not refusal:
            self._navigation.dialog = None
        if self._make_next_dialog:
            self._navigation.dialog, self._make_next_dialog = self._make_next_dialog(), None
