"""A scenario's metadata, which its __init__.py exports as `DECLARATION`."""

from ..i18n import Text
from ..scenarios.registry import DISPLAY, RULES, TACTICS, ScenarioError
from .verbs import CAPTAIN, Verb

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_CODE_LIMIT = 128  # a save packs a verb's code and the team into one byte
_MAX_CELLS = 225


class ScenarioVerb(Verb):
    def __init__(
        self,
        name: str,
        code: int,
        *kinds: str,
        station: int = CAPTAIN,
        page: str = "",
        offer: Text = "",
        system: int | None = None,
        is_aimed: bool = True,
        pending_refusal: Text = "",
        is_retired: bool = False,
        words: "dict[str, Sequence[str]] | None" = None,
    ) -> None:
        """An order that a scenario adds.

        `page` is the class in its pages.py that gives the order.
        `offer` is its row in the SCENARIO key's list, if the crew may give it at will.
        `system` is the one that must be working for it.
        `is_aimed` is whether a bot calls Stop! first.
        `pending_refusal` is why other orders are refused while the game asks for this one.
        If it `is_retired`, only stored games have it. It may come while another is asked for.
        `words` has the words of any kind of argument that is the scenario's own.
        """
        if not 0 <= code < _CODE_LIMIT:
            raise ScenarioError(f"the code of '{name}' must be below {_CODE_LIMIT}")
        super().__init__(name, code, *kinds, station=station)
        self.page = page
        self.offer = offer
        self.system = system
        self.is_aimed = is_aimed
        self.pending_refusal = pending_refusal
        self.is_retired = is_retired
        self.words = words


class Mark:
    def __init__(
        self,
        symbol: str,
        name: Text,
        shape: str = "",
        min_count: int = 0,
        max_count: int = _MAX_CELLS,
        is_visited: bool = False,
    ) -> None:
        """What a chart symbol means in a scenario.

        A debrief draws it as `shape`. The chart must have from `min_count` to `max_count` of it.
        If it `is_visited`, a boat must be able to come beside it.
        """
        self.symbol = symbol
        self.name = name
        self.shape = shape
        self.min_count = min_count
        self.max_count = max_count
        self.is_visited = is_visited


class Declaration:
    def __init__(
        self,
        title: Text,
        parts: "Sequence[str]",
        verbs: "Sequence[Verb]" = (),
        marks: "Sequence[Mark]" = (),
        briefing: Text = "",
        fixed_lines: dict[str, str] | None = None,
        grid: str = "",
        system: Text = "",
        events: "Sequence[str]" = (),
        news: dict[str, Text] | None = None,
    ) -> None:
        """`parts` are those that its directory has, as registry.py names them.

        Each line of `briefing` begins a screen. A mission has a `grid`, which is its chart, and may
        have `fixed_lines`: set-up lines that hold whatever the players choose. `system` names
        what it puts on the scenario gauge, which its first verb calls. Each of `events` is a kind
        of event that it adds and then the names of its fields, such as "net sector caught".
        `news` has the text of each event that has no fields.
        """
        self.title = title
        self.parts = parts
        self.verbs = verbs
        self.marks = marks
        self.briefing = briefing
        self.fixed_lines = fixed_lines or {}
        self.grid = grid
        self.events = events
        self.news = news or {}
        self.system = system
        adds_verbs = any(isinstance(verb, ScenarioVerb) for verb in verbs)
        for is_missing, requirement in (
            (RULES not in parts, "RULES among its parts"),
            (adds_verbs and TACTICS not in parts, "TACTICS, or the bots would ignore its orders"),
            (marks and DISPLAY not in parts, "a DISPLAY, or no console would show its marks"),
            (system and not verbs, "a verb that calls its system"),
            (grid and not briefing, "a briefing for its mission"),
        ):
            if is_missing:
                raise ScenarioError(f"{title} needs {requirement}")
        for verb in verbs:
            needs_page = verb.offer or verb.pending_refusal or (system and verb is verbs[0])
            if needs_page and isinstance(verb, ScenarioVerb) and not verb.page:
                raise ScenarioError(f"{title} needs a page for '{verb.name}'")
