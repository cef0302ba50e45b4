"""The verbs of orders: their arguments, their permanent codes, and who gives them."""

from ..i18n import Text
from ..scenarios.registry import REGISTRY, active_entries
from .chart import FACTS
from .sheets import KINDS, PANELS, RADIATION, SYSTEMS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

CAPTAIN, MATE, ENGINEER, RADIO = 0, 1, 2, 3
CREW = ("captain", "mate", "engineer", "radio")
DETECTOR = 4  # stands for whichever station calls drone and sonar

# These kinds of argument are keywords. Any other is an integer, which may be out of range.
_KEYWORDS: "dict[str, Sequence[str]]" = {
    "heading": PANELS,
    "system": SYSTEMS,
    "fact": FACTS,
    "station": CREW,
    "colour": KINDS[:RADIATION],
}


class Verb:
    # Defaults of the attributes that ScenarioVerb documents.
    page = ""
    offer: Text = ""
    pending_refusal: Text = ""
    system: int | None = None
    is_aimed = True
    is_retired = False
    words: "dict[str, Sequence[str]] | None" = None

    def __init__(self, name: str, code: int, *kinds: str, station: int = CAPTAIN) -> None:
        """`code` is permanent, as saves and the link hold it. `kinds` are the arguments' kinds."""
        self.name = name
        self.code = code
        self.kinds = kinds
        self.station = station

    def get_keywords(self, kind: str) -> "Sequence[str]":
        """Return the valid keywords for an argument of `kind`. Empty if it is an integer."""
        return (self.words and self.words.get(kind)) or _KEYWORDS.get(kind, ())


BASE_VERBS = {
    verb.name: verb
    for verb in (
        Verb("start", 0, "cell"),
        Verb("move", 1, "heading"),
        Verb("charge", 2, "system", station=MATE),
        Verb("mark", 3, "symbol", station=ENGINEER),
        Verb("mine", 4, "cell"),
        Verb("torpedo", 5, "cell"),
        Verb("drone", 6, "sector", station=DETECTOR),
        Verb("sonar", 7, station=DETECTOR),
        Verb("silence", 8, "heading", "distance"),
        Verb("scenario", 9, "cell"),
        Verb("detonate", 10, "cell"),
        Verb("answer", 11, "fact", "value", "fact", "value"),
        Verb("surface", 12),
        Verb("secure", 13),
        Verb("dive", 14),
        Verb("stop", 15),
        Verb("resume", 16),
        Verb("end", 17),
        Verb("takeback", 125, "count"),
        Verb("timeout", 126),
        Verb("concede", 127),
    )
}

# These end or rewind a game. They are no moves, so no list of legal orders has them.
CONTROL_VERBS = ("concede", "timeout", "takeback")

# Caches. A scenario's verb is added when it is first looked up.
_by_name = dict(BASE_VERBS)
_by_code = {verb.code: verb for verb in BASE_VERBS.values()}


def clear_verb_cache() -> None:
    """Call for a new set-up. Otherwise each mission's verbs would stay in the heap."""
    for verb in list(_by_name.values()):
        if verb.name not in BASE_VERBS:
            del _by_name[verb.name], _by_code[verb.code]


def iter_verbs() -> "Iterator[Verb]":
    """Yield the base verbs, then the active scenarios', and last the rest, which load slowly."""
    yield from BASE_VERBS.values()
    for entry in active_entries + [entry for entry in REGISTRY if entry not in active_entries]:
        for verb in entry.load_declaration(keep=entry in active_entries).verbs:
            if verb is not BASE_VERBS.get(verb.name):
                yield verb


def get_verb(name: str) -> Verb:
    """Raises ValueError if there is none."""
    return _by_name.get(name) or _look_up_verb(name, None)


def get_verb_by_code(code: int) -> Verb:
    """Raises ValueError if there is none."""
    return _by_code.get(code) or _look_up_verb(None, code)


def _look_up_verb(name: str | None, code: int | None) -> Verb:
    for verb in iter_verbs():
        if verb.name == name or verb.code == code:
            _by_name[verb.name] = _by_code[verb.code] = verb
            return verb
    raise ValueError(f"there is no order {name or code!r}")
