"""Reads a heard record: what a Radio Operator at a paper game can write down."""

import re
from dataclasses import dataclass
from pathlib import Path

from sonardeck.crew.heard import SHOTS
from sonardeck.rules import Setup
from sonardeck.rules.events import Event
from sonardeck_sim.records.calls import SPECIAL_SHOTS, parse_call
from sonardeck_sim.records.record import parse_record

_START = re.compile(r"\s*(@\S*\s+)?[a-z]+\s+start\b", re.IGNORECASE)
_AIMED_KINDS = (*SHOTS, *SPECIAL_SHOTS, "drone", "launch", "hack", "trident", "emp")
_CARD_KINDS = ("card", "truth", "bearing")


@dataclass(frozen=True)
class Call:
    line: int  # from 1
    text: str
    events: list[Event]  # more than one for a run of headings


@dataclass(frozen=True)
class HeardRecord:
    setup: Setup
    calls: list[Call]

    def has_call_about(self, team: int) -> bool:
        """Return whether `team` makes any call, or is the target of one."""
        events = (event for call in self.calls for event in call.events)
        return any(event.team == team or event.kind in _AIMED_KINDS for event in events)


def has_start_order(lines: list[str]) -> bool:
    """Return whether any line is a `start` order. A heard record has none."""
    return any(map(_START.match, lines))


def read_heard_record(path: Path, lines: list[str]) -> HeardRecord:
    """Raises CommandError, naming the line, if anything in the file is malformed."""
    setup, orders = parse_record(path, lines, lambda text: (text, parse_call(text)))
    if any(events[0].kind in _CARD_KINDS for _, (_, events) in orders):
        setup = _enable_cards(setup)
    calls = [
        Call(line, " ".join(text.split()), [_resolve_weapon(setup, event) for event in events])
        for line, (text, events) in orders
    ]
    return HeardRecord(setup, calls)


def _enable_cards(setup: Setup) -> Setup:
    """The hands are secret, so a heard record need not list them."""
    if "card" in setup.verb_owners:
        return setup
    return Setup(setup.chart, rules=setup.rules, **(setup.extra_lines | {"blue-cards": "none"}))


def _resolve_weapon(setup: Setup, event: Event) -> Event:
    """Turn a shot that names the team's own system into the "scenario" blast that it makes."""
    system = setup.outfits[event.team].system
    if event.kind in SPECIAL_SHOTS and system and event.kind in system.verbs:
        return Event(event.team, "scenario", *event.args)
    return event
