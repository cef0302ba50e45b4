"""Holds what the scenarios of one set-up add to the pages."""

from ...rules.setup import Setup
from ...scenarios.registry import DISPLAY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .display import BaseDisplay


class DisplayCache:
    def __init__(self) -> None:
        self.setup: Setup | None = None
        self._displays: list[BaseDisplay] = []

    def get_displays(self, setup: Setup) -> "list[BaseDisplay]":
        if setup is not self.setup:
            self._displays, self.setup = setup.create_parts(DISPLAY, setup), setup
        return self._displays

    def clear(self) -> None:
        self._displays, self.setup = [], None
