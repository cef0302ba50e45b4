"""Operation Dragon as a whole. It is no scenario, but chooses among them in lobby and campaign."""

from ...i18n import Text, msg

MAIN_MISSIONS = ("dragon-1", "dragon-2", "dragon-3", "dragon-4", "dragon-5", "dragon-6", "dragon-7")
SIDE_MISSIONS = ("india", "hotel", "juliet", "kilo")

# What a campaign's mission brings its loser, and its winner.
_CARDS = (msg("We draw a card."), msg("We draw two cards."))
_REWARDS = {
    "dragon-7": (msg("The campaign is lost."), msg("The campaign is ours!")),
    "india": (msg("We go on damaged."), msg("They go on damaged.")),
    "hotel": (msg("They go on armed."), msg("We go on armed.")),
    "kilo": (msg("They go on primed."), msg("We go on primed.")),
}


def describe_reward(mission: str, has_won: bool) -> Text:
    """Return one line for the end of a campaign's mission."""
    for_loser, for_winner = _REWARDS.get(mission, _CARDS)
    return for_winner if has_won else for_loser
