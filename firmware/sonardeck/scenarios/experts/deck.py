"""The expert cards, which are Sonardeck's own, and the set-up lines that deal and change them."""

from ...i18n import Text, fill_template, mark_verbatim, msg_template
from ...rules.orders import TEAMS
from ...rules.setup import BadSetup, Setup, parse_line_value
from ...rules.verbs import CREW
from ...user_data import user_data
from . import CARDS

_AMOUNTS = tuple("123456789")

# Each has its station, the amount of its effect if it has one, and its text.
DECK = {
    "long-shot": ("captain", 5, msg_template("The next torpedo runs {amount} steps.")),
    "dead-reckoning": ("captain", 0, msg_template("The next move may enter our own route.")),
    "deep-run": ("captain", 6, msg_template("The next silence runs up to {amount} cells.")),
    "overcharge": ("mate", 2, msg_template("The next move earns {amount} boxes.")),
    "reroute": (
        "mate",
        2,
        msg_template("With the next move, shift up to {amount} boxes between gauges."),
    ),
    "damage-control": ("mate", 1, msg_template("The next surfacing mends {amount} damage.")),
    "spare-part": ("engineer", 0, msg_template("With the next move, erase one breakdown.")),
    "smooth-running": ("engineer", 0, msg_template("The next move costs no symbol.")),
    "bypass": ("engineer", 0, msg_template("The next system works even if it is broken.")),
    "golden-ears": ("radio", 0, msg_template("The next sonar tells which fact is true.")),
    "wide-scan": ("radio", 0, msg_template("The next drone asks about two sectors.")),
    "hydrophone": (
        "radio",
        0,
        msg_template("With the next move, learn which way their last silence went."),
    ),
}


def get_card_text(card: int, amount: int) -> Text:
    user_text = user_data.get("text " + CARDS[card])
    if user_text:
        return mark_verbatim(user_text.replace("{}", str(amount)))
    _station, _amount, template = DECK[CARDS[card]]
    return fill_template(template, amount=amount)


def parse_hands(setup: Setup) -> list[list[int]]:
    """Return each team's cards. Raises BadSetup."""
    hands: list[list[int]] = [[], []]
    for team, hand in zip(TEAMS, hands):
        line = team + "-cards"
        for word in setup.get_line(line).replace(",", " ").split():
            card = parse_line_value(line, word, CARDS + ("none",))
            if any(card in other_hand for other_hand in hands):
                raise BadSetup(line, f"there is only one {CARDS[card]} card")
            if card < len(CARDS):
                hand.append(card)
    return hands


def parse_card_values(text: str) -> tuple[list[int], list[int]]:
    """Return each card's station and amount, given changes such as "long-shot mate 6, bypass
    captain".
    """
    line, stations, amounts = "card-values", [], []
    for name in CARDS:
        station, amount, _text = DECK[name]
        stations.append(CREW.index(station))
        amounts.append(amount)
    for words in [change.split() for change in text.split(",") if change.strip()]:
        card = parse_line_value(line, words[0], CARDS)
        if amounts[card]:
            if len(words) != 3 or words[2] not in _AMOUNTS:
                raise BadSetup(line, f"{CARDS[card]} needs a station and an amount from 1 to 9")
            amounts[card] = int(words[2])
        elif len(words) != 2:
            raise BadSetup(line, f"{CARDS[card]} needs a station, and no more")
        stations[card] = parse_line_value(line, words[1], CREW)
    return stations, amounts
