"""The number of expert cards that each team is dealt."""

from ...i18n import msg
from ...rules.orders import TEAMS
from ...seeded_random import SeededRandom
from ...table.option import Option
from ...table.options import CAMPAIGN
from ...user_data import user_data
from ..registry import get_option_codes
from . import CARDS

(EXPERTS,) = get_option_codes("experts")


def format_owner_card_values() -> str:
    changes = [(card, user_data.get("card " + card)) for card in CARDS]
    return ", ".join(f"{card} {value}" for card, value in changes if value)


class _HandSizeOption(Option):
    def get_setup_lines(self, options: bytearray, team: int) -> dict[str, str]:
        """The hands stay empty until the hub deals them, or a campaign supplies them."""
        if not (options[EXPERTS] or options[CAMPAIGN]):
            return {}
        return {
            "blue-cards": "none",
            "yellow-cards": "none",
            "card-values": format_owner_card_values(),
        }

    def resolve_random_lines(self, by_team: list[bytearray], rng: SeededRandom) -> dict[str, str]:
        deck, hand = list(CARDS), range(by_team[0][EXPERTS])
        return {
            team + "-cards": " ".join(deck.pop(rng.randrange(len(deck))) for _ in hand)
            for team in TEAMS
        }


OPTIONS = (
    _HandSizeOption(
        EXPERTS,
        "experts",
        msg("Experts"),
        ("0", "1", "2", "3", "4", "5"),
        help_text=msg("How many cards a crew is dealt. Each can be used once."),
        line="TEAM-cards",
    ),
)
