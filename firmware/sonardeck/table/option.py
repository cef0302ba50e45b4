"""The declaration of one lobby option. A scenario lists its own as OPTIONS in its options.py."""

from ..i18n import Text, capitalize, mark_verbatim
from ..rules.orders import TEAMS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..seeded_random import SeededRandom


class Option:
    def __init__(
        self,
        code: int,
        key: str,
        label: Text,
        values: "Sequence[str]",
        value_labels: "Sequence[Text]" = (),
        help_text: Text = "",
        line: str = "",
        is_per_team: bool = False,
    ) -> None:
        """Saves and the link hold `code` and the indexes into `values`, so neither may change.

        `key` identifies its row on a screen. `value_labels` are the display texts of `values`.
        `line` is the set-up line that gets any value but the first, with TEAM for the team's name.
        Each team has its own value if `is_per_team`. Otherwise both share one.
        """
        self.code = code
        self.key = key
        self.label = label
        self.values = values
        self.value_labels = value_labels
        self.help_text = help_text
        self.line = line
        self.is_per_team = is_per_team

    def get_value(self, options: bytearray | bytes) -> str:
        return self.values[options[self.code]]

    def get_label(self, team: int) -> Text:
        """Return the label of its row on `team`'s consoles."""
        return self.label

    def get_value_label(self, value_code: int, team: int) -> Text:
        if self.value_labels:
            return self.value_labels[value_code]
        return capitalize(mark_verbatim(self.values[value_code]))

    def get_cycle(self, options: bytearray) -> list[int]:
        """Return the value codes that its row steps through, in order."""
        return list(range(len(self.values)))

    def get_refusal(self, options: bytearray, value_code: int) -> Text | None:
        """Return why it cannot be set to `value_code`, or None if it can."""
        return None

    def fit_value_to_chart(self, options: bytearray) -> int:
        """Return its value code for a new game on the chart in `options`."""
        return options[self.code]

    def get_setup_lines(self, options: bytearray, team: int) -> dict[str, str]:
        """Return the set-up lines that follow from `team`'s options. An empty value is no line."""
        if not (self.line and options[self.code]):
            return {}
        return {self.line.replace("TEAM", TEAMS[team]): self.get_value(options)}

    def resolve_random_lines(self, by_team: list[bytearray], rng: "SeededRandom") -> dict[str, str]:
        """On the hub, resolve the random part of a non-default value. Return set-up lines."""
        return {}
