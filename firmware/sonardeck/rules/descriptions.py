"""Describes events as display text."""

from ..i18n import (
    Text,
    fill_template,
    join_texts,
    mark_verbatim,
    msg,
    msg_plural,
    msg_template,
)
from ..scenarios.registry import ScenarioError
from .cells import COLUMNS, format_cell
from .chart import COLUMN, SECTOR
from .events import BLASTS, SECRET, Event
from .names import CIRCUIT_NAMES, HEADING_NAMES, SYSTEM_NAMES, TEAM_NAMES
from .orders import DRAW
from .setup import Setup
from .sheets import MINE, SCENARIO, SYSTEMS

_TEMPLATES = {  # for events without arguments
    "ready": msg_template("{team}: ready"),
    "dive": msg_template("{team}: dive!"),
    "silence": msg_template("{team}: silence"),
    "mine": msg_template("{team}: mine dropped"),
    "sonar": msg_template("{team}: sonar"),
    "breakdown": msg_template("{team}: 1 damage from breakdowns"),
    "stop": msg_template("{team}: STOP!"),
    "resume": msg_template("{team}: play on"),
    "concede": msg_template("{team} concedes"),
    "timeout": msg_template("Time is up"),
}
_SECRET_TEMPLATES = {  # for the team itself, and for a spectator
    "full": (msg_template("Our {system}: charged"), msg_template("{team}'s {system}: charged")),
    "failed": (
        msg_template("Our {system}: broken! It leaks radiation"),
        msg_template("{team}'s {system}: broken! It leaks radiation"),
    ),
    "repaired": (
        msg_template("Our circuit repaired: {circuit}"),
        msg_template("{team}'s circuit repaired: {circuit}"),
    ),
    "lost": (msg_template("Our mine {cell} is lost"), msg_template("{team}'s mine {cell} is lost")),
    "secured": (
        msg_template("Our boat: {count} to secure"),
        msg_template("{team}'s boat: {count} to secure"),
    ),
    "all secured": (msg_template("Our boat: secured"), msg_template("{team}'s boat: secured")),
}


def get_system_name(setup: Setup, team: int, system: int) -> Text:
    owner = setup.outfits[team].system
    return owner.system_name if owner and system == SCENARIO else SYSTEM_NAMES[system]


def format_fact(setup: Setup, kind: int, value: int) -> Text:
    if kind == SECTOR:
        return msg("sector {sector}", sector=mark_verbatim(setup.format_sector(value)))
    if kind == COLUMN:
        return msg("column {column}", column=mark_verbatim(COLUMNS[value]))
    return msg("row {row}", row=value + 1)


def get_team_label(team: int, own_team: int | None) -> Text:
    """Return the label that precedes `team`'s news. It is never the subject of a verb."""
    if own_team is None:
        return TEAM_NAMES[team]
    return msg("We") if team == own_team else msg("Enemy")


def describe_event(event: Event, setup: Setup, own_team: int | None = None) -> Text:
    """Describe `event` to `own_team`, or to a spectator if `own_team` is None."""
    kind, args, team = event.kind, event.args, get_team_label(event.team, own_team)
    if kind in _TEMPLATES:
        return fill_template(_TEMPLATES[kind], team=team)
    if kind in BLASTS:
        return _describe_blast(event, setup, own_team)
    if kind == "heading":
        return msg("{team}: {heading}", team=team, heading=HEADING_NAMES[args[0]])
    if kind == "drone":
        sector = format_fact(setup, SECTOR, args[0])
        if args[1]:
            return msg("{team}: drone, {sector}? YES", team=team, sector=sector)
        return msg("{team}: drone, {sector}? No", team=team, sector=sector)
    if kind == "answer":
        first, second = format_fact(setup, *args[:2]), format_fact(setup, *args[2:])
        return msg("{team}: {first} or {second}", team=team, first=first, second=second)
    if kind == "surface":  # a call that the radio aid has noted also holds the boat's damage
        sector = format_fact(setup, SECTOR, args[0])
        return msg("{team}: surfaced in {sector}", team=team, sector=sector)
    if kind == "charged":
        system = get_system_name(setup, event.team, *args)
        return msg("{team}: {system} ready!", team=team, system=system)
    if kind == "hazard":
        hazards = [scenario.hazard_name for scenario in setup.scenarios if scenario.hazard_name]
        return msg("{team}: 1 damage from {hazard}", team=team, hazard=join_texts(", ", hazards))
    if kind == "turn":
        return msg_plural("{team}: to play", "{team}: to play, {count} turns", args[0], team=team)
    if kind == "over":
        return _describe_result(args[0], own_team)
    for scenario in setup.scenarios:
        if kind in scenario.declaration.news:
            return msg("{team}: {news}", team=team, news=scenario.declaration.news[kind])
        description = scenario.describe(event, setup, team)
        if description:
            return description
    if kind not in SECRET:
        raise ScenarioError(f"the event '{kind}' needs words, in news or from describe")
    return _describe_secret_event(event, setup, own_team)


def _describe_result(winner: int, own_team: int | None) -> Text:
    if winner == DRAW:
        return msg("A draw")
    if own_team is None:
        return msg("{team} won", team=TEAM_NAMES[winner])
    return msg("We won") if winner == own_team else msg("Enemy won")


def _describe_damage(team: int, damage: int, own_team: int | None) -> Text:
    if own_team is None:
        return msg("{team} took {damage}", team=TEAM_NAMES[team], damage=damage)
    if team == own_team:
        return msg("We took {damage}", damage=damage)
    return msg("Enemy took {damage}", damage=damage)


def _describe_blast(event: Event, setup: Setup, own_team: int | None) -> Text:
    cells = " ".join(format_cell(cell) for cell in event.blast_cells)
    if event.kind == "chain":
        blast = msg("It set off {cells}", cells=cells)
    else:
        system = MINE if event.kind == "detonate" else SYSTEMS.index(event.kind)
        team, weapon = (
            get_team_label(event.team, own_team),
            get_system_name(setup, event.team, system),
        )
        blast = msg("{team}: {weapon} {cells}", team=team, weapon=weapon, cells=cells)
    damage_by_team = enumerate(event.args[:2])
    hits = [
        _describe_damage(victim, damage, own_team) for victim, damage in damage_by_team if damage
    ]
    return join_texts(". ", [blast, join_texts(", ", hits) or msg("No hit")])


def _describe_secret_event(event: Event, setup: Setup, own_team: int | None) -> Text:
    kind, (value,) = event.kind, event.args
    if kind == "secured" and not value:
        kind = "all secured"
    template, team = _SECRET_TEMPLATES[kind][own_team is None], TEAM_NAMES[event.team]
    if kind in ("full", "failed"):
        return fill_template(template, team=team, system=get_system_name(setup, event.team, value))
    if kind == "repaired":
        return fill_template(template, team=team, circuit=CIRCUIT_NAMES[value])
    if kind == "lost":
        return fill_template(template, team=team, cell=format_cell(value))
    return fill_template(template, team=team, count=value)
