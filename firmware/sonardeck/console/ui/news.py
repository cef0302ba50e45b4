"""The events that a console has lately heard."""

from ...i18n import msg
from ...rules.cells import around, make_cell_set
from ...rules.descriptions import describe_event
from ...rules.events import Event
from ...rules.setup import Setup
from ...table.snapshot import Snapshot
from ...ticks import get_elapsed_ms
from .content import Item

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...i18n import Text

_BRIEF_KINDS = ("ready", "dive", "heading", "stop", "resume", "full", "secured", "repaired")
_SEQUEL_KINDS = ("lost", "chain")  # shown together with the previous event
_HIDDEN_KINDS = ("turn", "over")  # the prompt and the title show these
_MAX_LASTING_ITEMS = 3
_PAGE_MS = 1500
_MAX_PAGE_TURNS = 6  # of a long item. After those a brief item may replace it


class NewsItem:
    """One event, with any sequels."""

    def __init__(self, kind: str, sentence: "Text", heard_ms: int | None) -> None:
        """`heard_ms` is None for an event from before this console joined."""
        self.kind = kind
        self.sentences = [sentence]
        self.cached_lines: list[str] = []  # filled by the layout, and cleared at any change
        self.cached_catalogue: object = None  # that `cached_lines` were formatted with
        self.cached_age_line = ""  # likewise, if the last of those has no room for the age
        self._heard_ms = heard_ms
        self._age_s = 0

    def add_sequel(self, sentence: "Text") -> None:
        self.sentences.append(sentence)
        self.cached_lines = []

    def update_age(self, now_ms: int) -> bool:
        """Return whether the age has changed. It grows in coarse steps, as each costs a redraw."""
        if self._heard_ms is None:
            return False
        elapsed_s = get_elapsed_ms(self._heard_ms, now_ms) // 1000
        step_s = 5 if elapsed_s < 10 else 10 if elapsed_s < 60 else 60
        if elapsed_s // step_s * step_s == self._age_s:
            return False
        self._age_s, self.cached_lines = elapsed_s // step_s * step_s, []
        return True

    def describe_age(self) -> Item | None:
        if self._heard_ms is None:
            return Item("age", msg("old"))
        if not self._age_s:
            return None
        age = msg("{seconds}s", seconds=self._age_s)
        if self._age_s >= 60:
            age = msg("{minutes}m", minutes=self._age_s // 60)
        return Item("age", msg("{age} ago", age=age)).with_shorter_texts(age)


class News:
    def __init__(self) -> None:
        self.blast = 0  # the cells that the latest blast reached
        self.lasting_items: list[NewsItem] = []  # oldest first
        self.brief_item: NewsItem | None = None  # the next event replaces it
        # In turns, the enemy's heading outlasts the rest of its turn. So many items follow it.
        self.count_after_brief = 0
        self._keeps_brief = False
        self._event_count: int | None = None  # the last snapshot's `events_heard`
        self._page_turns = _MAX_PAGE_TURNS  # since the latest lasting item
        self._page_turned_ms = 0

    @property
    def is_paging(self) -> bool:
        """Whether the latest lasting item is still new, and so turns its pages if it is long."""
        return self._page_turns < _MAX_PAGE_TURNS

    @property
    def page_number(self) -> int:
        return self._page_turns % _MAX_PAGE_TURNS

    def add_new_events(self, snapshot: Snapshot, setup: Setup, now_ms: int) -> list[Event]:
        """Add the snapshot's new events, and return those that have only just happened."""
        is_joining = self._event_count is None
        new_count = len(snapshot.news)
        if self._event_count is not None:
            new_count = (snapshot.events_heard - self._event_count) & 0xFF
        self._event_count = snapshot.events_heard
        events = snapshot.news[-new_count:] if new_count else []
        blast = 0
        for event in events:
            if event.kind not in _HIDDEN_KINDS:
                if event.kind == "dive" and _is_first_dive(snapshot.news):
                    sentence = msg("Both boats: dive!")
                else:
                    sentence = describe_event(event, setup, snapshot.team)
                item = NewsItem(event.kind, sentence, None if is_joining else now_ms)
                self._add_item(item, setup, now_ms)
                if event.kind in _BRIEF_KINDS:
                    is_enemy_heading = event.kind == "heading" and event.team != snapshot.team
                    self._keeps_brief = is_enemy_heading and not setup.real_time
            blast |= _get_blast_cells(event, setup)
        if is_joining:
            return []
        self.blast = blast or self.blast
        return events

    def update_ages(self, now_ms: int) -> bool:
        """Return whether an age or the page has changed."""
        if get_elapsed_ms(self._page_turned_ms, now_ms) < _PAGE_MS:
            return False
        self._page_turned_ms = now_ms
        has_changed = self.is_paging
        if has_changed:
            self._page_turns += 1
        for item in self.lasting_items:
            has_changed = item.update_age(now_ms) or has_changed
        if self.brief_item:
            has_changed = self.brief_item.update_age(now_ms) or has_changed
        return has_changed

    def _add_item(self, item: NewsItem, setup: Setup, now_ms: int) -> None:
        kind = item.kind
        if kind in _BRIEF_KINDS:
            self.brief_item, self.count_after_brief = item, 0
        elif not self._keeps_brief:
            self.brief_item = None
        is_sequel = kind in _SEQUEL_KINDS or any(
            kind in rules.follow_up_events for rules in setup.scenarios
        )
        if is_sequel and self.lasting_items:
            self.lasting_items[-1].add_sequel(item.sentences[0])
        elif kind not in _BRIEF_KINDS:
            self.lasting_items = (self.lasting_items + [item])[-_MAX_LASTING_ITEMS:]
            self._page_turns, self._page_turned_ms = 0, now_ms
            if self.brief_item:
                self.count_after_brief += 1


def _get_blast_cells(event: Event, setup: Setup) -> int:
    """Return the set of cells on which `event` would have damaged a boat."""
    if not event.blast_cells:
        return 0
    system = setup.outfits[event.team].system
    if system and event.kind == "scenario":
        grazed, hit = system.footprint(setup, *event.blast_cells)
        return grazed | hit
    return around(make_cell_set(list(event.blast_cells)) & setup.chart.cells) & setup.chart.cells


def _is_first_dive(events: list[Event]) -> bool:
    kinds = [event.kind for event in events]
    return "ready" in kinds and "surface" not in kinds
