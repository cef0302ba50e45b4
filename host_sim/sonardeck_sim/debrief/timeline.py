"""Replays a game, and collects all the data that the debrief page shows."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import isfinite
from pathlib import PurePath
from typing import Any

from sonardeck.crew.tracker import Tracker
from sonardeck.i18n import Text, join_texts, mark_verbatim, msg
from sonardeck.rules import DRAW, Game, Order, Setup
from sonardeck.rules.cells import apart, members
from sonardeck.rules.events import Event
from sonardeck.rules.names import TEAM_NAMES
from sonardeck.rules.orders import TEAMS
from sonardeck.scenarios.registry import get_mission_titles
from sonardeck_sim.locales import translate
from sonardeck_sim.records.expansion import create_reports

from .boat_state import describe_boat_state, describe_outfit
from .chart_objects import describe_thing, get_blast_area, iter_all_things, iter_fixtures
from .coaching.presentation import describe_advice
from .coaching.selection import select_advice
from .highlights import HighlightFinder, format_event
from .responses import ResponseTimer

_ROUTINE_KINDS = ("full", "charged", "secured", "turn", "stop", "resume")  # they add no moment
_RULE_NAMES = {
    "real-time": msg("real-time"),
    "turns": msg("turns"),
    "hunt": msg("hunt"),
    "sudden-death": msg("sudden-death"),
}

Json = dict[str, Any]


@dataclass(frozen=True)
class Entry:
    order: Order
    seconds: float | None = None
    comment: str = ""


def build_timeline(setup: Setup, entries: Iterable[Entry]) -> Json:
    """Return the page's data. The orders in `entries` must be legal."""
    entries = list(entries)
    advice_list = select_advice(setup, [entry.order for entry in entries])
    advised = {index for advice in advice_list for index in (advice.index, advice.needed_index)}
    builder, moment_by_order = _TimelineBuilder(setup), [0]
    for index, entry in enumerate(entries):
        builder.add_entry(entry, index + 1, is_advised=index in advised)
        moment_by_order.append(len(builder.moments) - 1)
    return {
        "verdict": format_verdict(builder.game),
        "winner": builder.game.winner,
        **describe_chart(setup),
        "hull": setup.hull,
        "outfits": [describe_outfit(builder.game.view(team)) for team in range(2)],
        "advice": [describe_advice(advice, moment_by_order) for advice in advice_list],
        "moments": builder.moments,
        "tracks": builder.tracks,
        "responses": builder.response_timer.build_summary(),
    }


def format_verdict(game: Game) -> str:
    if game.winner is None:
        return translate(msg("Unfinished"))
    return translate(describe_winner(game.winner))


def describe_winner(winner: int) -> Text:
    return msg("A draw") if winner == DRAW else msg("{team} won", team=TEAM_NAMES[winner])


def describe_rules(setup: Setup) -> list[Text]:
    """Return the pace, the goal, and the class of each boat that has one."""
    facts = [_RULE_NAMES[setup.pace], _RULE_NAMES[setup.goal]]
    for team, name in zip(TEAMS, (msg("blue"), msg("yellow"))):
        if boat_class := setup.extra_lines.get(f"{team}-class"):
            facts.append(join_texts(" ", (name, boat_class)))
    return facts


def get_chart_title(setup: Setup) -> str:
    """Return the mission's title for a mission's chart, and otherwise the chart's name."""
    name = setup.chart.name
    if setup.chart.is_custom:
        return PurePath(name).name
    return translate(get_mission_titles().get(name) or mark_verbatim(name.capitalize()))


def describe_chart(setup: Setup) -> Json:
    """Return what chart.js draws before the first order."""
    return {
        "size": setup.chart.size,
        "sectors": [setup.format_sector(sector) for sector in range(setup.chart.sectors)],
        "islands": members(setup.chart.cells ^ setup.chart.sea),
        "fixtures": [describe_thing(fixture) for fixture in iter_fixtures(setup)],
    }


class _TimelineBuilder:
    """Collects moments: the orders that have a visible effect, an event, a comment or advice.

    Any other order, such as a charge, is folded into the preceding moment. A moment's `state` holds
    only what differs from the previous moment. Its `number` is that of its own order, from 1, and
    its `orderCount` is the number of orders played by its end.
    """

    def __init__(self, setup: Setup) -> None:
        self.game = Game(setup)
        self.response_timer = ResponseTimer(self.game)
        self.tracks: list[list[Json]] = [[], []]  # by team: each cell reached, when and how
        self._highlights = HighlightFinder(self.game)
        self._trackers = [Tracker(setup, team) for team in range(2)]
        self._routes: list[list[int]] = [[], []]
        self._state: Json = {}
        state = self._collect_changes()
        self.moments: list[Json] = [
            {
                "number": 0,
                "orderCount": 0,
                "says": [translate(msg("Before the dive"))],
                "state": state,
            }
        ]

    def add_entry(self, entry: Entry, number: int, is_advised: bool) -> None:
        order = entry.order
        self.response_timer.record_order(order, entry.seconds)
        events = self.game.play(order)
        for tracker in self._trackers:
            for event in events:
                tracker.hear(event)
            tracker.run_all()
        sailed = [self._extend_track(team, events) for team in range(2)]
        notable = [event for event in events if event.kind not in _ROUTINE_KINDS]
        state = self._collect_changes()
        if not (notable or state.keys() - TEAMS or any(sailed) or entry.comment or is_advised):
            self.moments[-1]["state"] |= state
            self.moments[-1]["orderCount"] = number
            return
        moment = {
            "number": number,
            "orderCount": number,
            "team": order.team,
            "order": str(order),
            "seconds": entry.seconds if isfinite(entry.seconds or 0) else None,
            "comment": entry.comment,
            "says": [format_event(event, self.game.setup) for event in notable],
            "blasts": [blast for event in notable for blast in list_blasts(self.game.setup, event)],
            "reached": [
                cell
                for event in notable
                for cell in members(get_blast_area(self.game.setup, event))
            ],
            "searched": list_searched_sectors(self.game.setup, notable),
            "highlights": self._highlights.find_highlights(events, sailed),
            "state": state,
        }
        self.moments.append(
            {name: value for name, value in moment.items() if value not in (None, "", [])}
        )

    def _extend_track(self, team: int, events: list[Event]) -> list[int]:
        """Add to the team's track, and return the cells that its boat has just reached."""
        previous_route, route = self._routes[team], list(self.game.boats[team].route)
        self._routes[team] = route
        kinds = {event.kind for event in events if event.team == team}
        is_reset = route[: len(previous_route)] != previous_route or "surface" in kinds
        cells = route if is_reset else route[len(previous_route) :]
        previous_cell = self.tracks[team][-1]["cell"] if self.tracks[team] else None
        for index, cell in enumerate(cells):
            move_kind = "silence" if "silence" in kinds else "move"
            if index == 0 and (is_reset or not previous_route):
                move_kind = (
                    "surface" if "surface" in kinds else "restart" if previous_route else "start"
                )
            elif apart(self.tracks[team][-1]["cell"], cell) > 1:
                move_kind = "leap"
            self.tracks[team].append({"moment": len(self.moments), "cell": cell, "how": move_kind})
        # A route that is reset begins again at the boat's previous cell.
        return cells[1:] if cells and cells[0] == previous_cell else cells

    def _collect_changes(self) -> Json:
        public = self.game.public
        state = {
            "damage": list(public.damage),
            "surfaced": list(public.surfaced),
            "suspected": [f"{tracker.cells:x}" for tracker in self._trackers],
            "things": [describe_thing(chart_object) for chart_object in iter_all_things(self.game)],
            **{name: describe_boat_state(self.game.view(team)) for team, name in enumerate(TEAMS)},
        }
        changed = {name: value for name, value in state.items() if self._state.get(name) != value}
        self._state = state
        return changed


def list_searched_sectors(setup: Setup, events: Iterable[Event]) -> list[int]:
    searches = [
        "drone",
        *(kind for report in create_reports(setup) for kind in report.search_events),
    ]
    return [event.args[0] for event in events if event.kind in searches]


def list_blasts(setup: Setup, event: Event) -> list[Json]:
    for report in create_reports(setup):
        if shot := report.get_shot(event):
            cell, hit = shot
            return [{"cell": cell, "team": event.team, "hit": hit}]
    return [{"cell": c, "team": event.team, "hit": any(event.args[:2])} for c in event.blast_cells]
