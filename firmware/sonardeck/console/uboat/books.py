"""What there is to read: how to play, the log book and the best campaigns."""

from ...i18n import Text, join_texts, msg
from ...uboat.boat import SAFE
from ...uboat.narration import format_tonnage
from ...uboat.tables import get_min_tonnage
from ..ui.content import BLANK, Item, ScreenContent, describe_text_screen
from .campaign import Score
from .envelope import Damaged, TooNew
from .logbook import Entry, LogBook

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ui.content import Line

# A title, then at most six lines' worth.
GUIDE = (
    (
        msg("THE AIM"),
        msg("Sink ships, and get home by turn 20. Come home from 10 patrols to win the campaign."),
    ),
    (
        msg("EACH TURN"),
        msg(
            "N, S, W or E moves one step, and OK stays. Then you may identify a contact, and fire"
            " at a ship."
        ),
    ),
    (
        msg("ATTACK"),
        msg(
            "At periscope depth you reach the ship above you and its neighbours. No plane sees you."
        ),
    ),
    (
        msg("THE DESTROYER"),
        msg("Each shot brings it. Dive to 200 m to shake it off. Until then you cannot go home."),
    ),
    (
        msg("POWER"),
        msg(
            "A turn under water uses one. The surface refills the 6 of the battery, never the 3 "
            "auxiliary."
        ),
    ),
    (
        msg("RISK"),
        msg(
            "It is the chance of losing hull this turn. The third loss sinks you. LOST marks a "
            "move that is certain death."
        ),
    ),
    (
        msg("THE LIGHTS"),
        msg(
            "Top: turns left. Bottom: battery, aux. power and hull, then torpedoes. Hold MENU at "
            "sea for the rest."
        ),
    ),
    (
        msg("OPTIONS"),
        msg(
            "Type VIIC: 14 torpedoes, and salvos of two. Big Ships: up to 20,000 t. Risky dive: "
            "200 m may crush a weak hull."
        ),
    ),
    (
        msg("HOUSE RULES"),
        msg(
            "The sea's size, the convoy, Big Ships' dice and the middle honours are Sonardeck's "
            "own."
        ),
    ),
)
# The honours of uboat/tables.py, short enough to share a line with their tonnage.
_HONOURS = (
    msg("War Badge"),
    msg("Iron Cross 2"),
    msg("Iron Cross 1"),
    msg("Gold Cross"),
    msg("Knight's Cr."),
    msg("+ Oak Leaves"),
    msg("+ Swords"),
    msg("+ Diamonds"),
)
_WITHOUT_BIG_SHIPS = 5  # of them can be won: five ships of 6,000 t make 30,000 t
HONOURS_PAGES = 2
_FATE_NAMES = {
    SAFE: msg("came home"),
    "wrecked": msg("wrecked"),
    "powerless": msg("powerless"),
    "imploded": msg("imploded"),
    "overdue": msg("overdue"),
}


def describe_honours(page_index: int) -> ScreenContent:
    ladder = [
        _describe_figure(name, format_tonnage(get_min_tonnage(rank)))
        for rank, name in enumerate(_HONOURS)
    ]
    if page_index == 0:
        body = ladder[:_WITHOUT_BIG_SHIPS]
        body.insert(0, Item("text", msg("For one patrol, from:")))
    else:
        note = Item("text", msg("These top three need the Big Ships option."))
        body = ladder[_WITHOUT_BIG_SHIPS:] + [BLANK, note]
    return ScreenContent("uboat_honours", msg("HONOURS"), body)


def describe_guide(page_index: int) -> ScreenContent:
    title, text = GUIDE[page_index]
    return describe_text_screen("uboat_guide", title, text)


def describe_tally(entry: Entry) -> "list[Line]":
    damage = msg("Damage {number}", number=entry.damage)
    return [
        _describe_figure(msg("Sunk"), format_tonnage(entry.tonnage)),
        _describe_figure(msg("Torpedoes fired"), str(entry.fired)),
        _describe_figure(damage, msg("Repairs {number}", number=entry.repairs)),
    ]


def describe_log(log: LogBook, page_index: int) -> ScreenContent:
    """The newest entry comes first."""
    screen_id, title = "uboat_log", msg("LOG BOOK")
    if not log.entry_count:
        return describe_text_screen(screen_id, title, msg("No patrols yet."))
    try:
        entry = log.read_entry(log.entry_count - 1 - page_index)
    except (Damaged, TooNew, OSError):
        return describe_text_screen(screen_id, title, msg("This entry cannot be read."))
    heading = [
        Item("campaign", msg("Campaign {number}", number=entry.campaign)),
        _describe_figure(msg("Patrol {number}", number=entry.patrol), _FATE_NAMES[entry.fate]),
    ]
    total = _describe_figure(msg("In all"), format_tonnage(entry.total))
    return ScreenContent(screen_id, title, heading + describe_tally(entry) + [total])


def describe_best_campaigns(scores: list[Score]) -> ScreenContent:
    heading = _describe_figure(msg("No. Patrols"), msg("Sunk"))
    body = [heading if scores else Item("text", msg("None yet."))]
    for score in scores:
        result = msg("won") if score.won else msg("lost") if score.lost else ""
        label = join_texts(" ", (f"{score.campaign:<3} {score.survived}", result))
        body.append(_describe_figure(label, format_tonnage(score.tonnage)))
    return ScreenContent("uboat_best", msg("BEST CAMPAIGNS"), body)


def _describe_figure(label: Text, value: Text) -> "Line":
    return Item("label", label), Item("figure", value)
