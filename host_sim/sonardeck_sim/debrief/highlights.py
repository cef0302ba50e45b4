"""Finds the hits, a mission's feats, and the near misses that neither crew knew of."""

from collections.abc import Iterator

from sonardeck.i18n import Text, fill_template, msg, msg_template
from sonardeck.rules import Game, Setup
from sonardeck.rules.cells import apart, around, format_cell, has_bit
from sonardeck.rules.descriptions import describe_event
from sonardeck.rules.events import Event
from sonardeck.rules.names import TEAM_NAMES
from sonardeck_sim.locales import translate
from sonardeck_sim.records.expansion import create_reports

from .chart_objects import get_blast_area

_SEPARATION_CELLS = 3  # Once the boats are this far apart, another meeting counts as new.


def format_event(event: Event, setup: Setup) -> str:
    """Return an event as text for a neutral reader, which names the team that it belongs to."""
    return translate(describe_event(event, setup))


class HighlightFinder:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._damage = list(game.public.damage)
        self._reported_mines: set[tuple[int, int]] = set()  # a mine's owner and cell
        self._are_boats_adjacent = False

    def find_highlights(self, events: list[Event], sailed: list[list[int]]) -> list[dict[str, str]]:
        """Return one order's highlights. `sailed` has the cells that each boat reached by it."""
        misses = [
            *self._find_near_blasts(events),
            *self._find_near_mines(events, sailed),
            *self._find_meeting(sailed),
        ]
        highlights = [("hit", text) for text in self._find_hits(events)]
        highlights = highlights or [("feat", text) for text in self._find_feats(events)]
        highlights += [("miss", text) for text in misses]
        return [{"kind": kind, "text": translate(text)} for kind, text in highlights]

    def _find_hits(self, events: list[Event]) -> Iterator[Text]:
        before, self._damage = self._damage, list(self._game.public.damage)
        has_new_damage = any(current > previous for current, previous in zip(self._damage, before))
        if has_new_damage or self._game.winner is not None:
            omitted_kinds = ("full", "charged", "repaired", "turn", "lost")
            reported = [event for event in events if event.kind not in omitted_kinds]
            text = ". ".join(format_event(event, self._game.setup) for event in reported)
            yield text.replace("!. ", "! ")

    def _find_feats(self, events: list[Event]) -> Iterator[Text]:
        for event in events:
            if any(report.is_highlight(event) for report in create_reports(self._game.setup)):
                yield format_event(event, self._game.setup)

    def _find_near_blasts(self, events: list[Event]) -> Iterator[Text]:
        for event in events:
            enemy, area = 1 - event.team, get_blast_area(self._game.setup, event)
            enemy_cell = self._game.boats[enemy].at
            if has_bit(around(area), enemy_cell) and not event.args[enemy]:
                template = (
                    msg_template("{team} was sheltered from the blast at {cells}")
                    if has_bit(area, enemy_cell)
                    else msg_template("{team} was one cell clear of the blast at {cells}")
                )
                cell_names = " ".join(map(format_cell, event.blast_cells))
                yield fill_template(template, team=TEAM_NAMES[enemy], cells=cell_names)

    def _find_near_mines(self, events: list[Event], sailed: list[list[int]]) -> Iterator[Text]:
        """Yield a near miss when the enemy first comes within a mine's reach, or surfaces there."""
        boats = self._game.boats
        laid = {(team, cell) for team in range(2) for cell in boats[team].mines}
        surfacing = {event.team for event in events if event.kind == "surface"}
        self._reported_mines &= laid
        for owner, mine in sorted(laid):
            enemy, is_new = 1 - owner, (owner, mine) not in self._reported_mines
            is_near = apart(mine, boats[enemy].at) <= 1
            if is_near and enemy in surfacing:
                template = msg_template("{team} surfaced within reach of {owner}'s mine at {cell}")
            elif is_new and any(apart(mine, cell) <= 1 for cell in sailed[enemy]):
                template = msg_template("{team} sailed within reach of {owner}'s mine at {cell}")
            elif is_new and is_near:
                template = msg_template(
                    "{owner}'s mine at {cell} was dropped within reach of {team}"
                )
            else:
                continue
            yield fill_template(
                template, team=TEAM_NAMES[enemy], owner=TEAM_NAMES[owner], cell=format_cell(mine)
            )
            self._reported_mines.add((owner, mine))

    def _find_meeting(self, sailed: list[list[int]]) -> Iterator[Text]:
        blue, yellow = self._game.boats
        if not (blue.route and yellow.route):
            return
        distances = [apart(cell, yellow.at) for cell in sailed[0]]
        distances += [apart(cell, blue.at) for cell in sailed[1]]
        if distances and min(distances) <= 1 and not self._are_boats_adjacent:
            self._are_boats_adjacent = True
            position = format_cell((yellow if sailed[0] else blue).at)
            yield msg("The boats came within a cell of each other at {cell}", cell=position)
        if apart(blue.at, yellow.at) >= _SEPARATION_CELLS:
            self._are_boats_adjacent = False
