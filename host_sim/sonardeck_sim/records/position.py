"""A game's position, as JSON and as text."""

from sonardeck.rules import DRAW, Game
from sonardeck.rules.cells import COLUMNS, format_cell, get_cell
from sonardeck.rules.orders import TEAMS
from sonardeck.rules.sheets import SYSTEMS, format_symbol, list_symbols
from sonardeck.rules.state import View
from sonardeck_sim.records import expansion
from sonardeck_sim.terminal import make_printable

_RESULTS = (*TEAMS, "draw")
_GAP = " " * 5


def to_json(game: Game) -> dict[str, object]:
    winner, to_play = game.winner, game.public.to_play
    return {
        "over": winner is not None,
        "winner": None if winner is None else _RESULTS[winner],
        "to_play": None if to_play is None or winner is not None else TEAMS[to_play],
        **expansion.collect_game_fields(game),
        **{name: _build_boat_json(game.view(team)) for team, name in enumerate(TEAMS)},
    }


def format_position(game: Game) -> str:
    setup = game.setup
    views = [game.view(team) for team in range(len(TEAMS))]
    lines = [
        f"{make_printable(setup.chart.name)}, {setup.pace}, {setup.goal}: {_describe_state(game)}",
        "",
    ]
    lines += [
        _GAP.join(pair).rstrip() for pair in zip(*map(_format_chart_lines, views), strict=True)
    ]
    used_marks = {mark for view in views for mark in expansion.collect_marks(view).values()}
    legend = [
        f"   {mark} {meaning}"
        for mark, meaning in expansion.build_legend(setup).items()
        if mark in used_marks
    ]
    lines += ["", "@ boat   + route   x mine   # island" + "".join(legend)]
    if extra_fields := {
        key: value for key, value in expansion.collect_game_fields(game).items() if key != "mission"
    }:
        lines += [
            "",
            *(
                f"{_format_label(key)}: {expansion.format_value(extra_fields[key])}"
                for key in extra_fields
            ),
        ]
    for view in views:
        lines += ["", *_format_boat_lines(view)]
    return "\n".join(lines)


def _format_label(key: str) -> str:
    return key.replace("_", " ")


def _list_gauges(view: View) -> list[tuple[str, int, int]]:
    gauges = zip(SYSTEMS, view.boat.gauges, view.boxes, strict=True)
    return [(system, charged, boxes) for system, charged, boxes in gauges if boxes]


def _list_breakdowns(view: View) -> list[str]:
    return sorted(format_symbol(symbol) for symbol in list_symbols(view.boat.breakdowns))


def _build_boat_json(view: View) -> dict[str, object]:
    boat = view.boat
    return {
        "at": format_cell(boat.at) if boat.route else None,
        "damage": view.public.damage[view.team],
        "surfaced": view.public.surfaced[view.team],
        "route": [format_cell(cell) for cell in boat.route],
        "mines": [format_cell(cell) for cell in boat.mines],
        "breakdowns": _list_breakdowns(view),
        "gauges": {system: charged for system, charged, _ in _list_gauges(view)},
        **expansion.collect_boat_fields(view),
    }


def _describe_state(game: Game) -> str:
    public = game.public
    if public.winner is not None:
        return "a draw" if public.winner == DRAW else f"{TEAMS[public.winner]} won"
    if not public.under_way:
        return "not yet started"
    if public.answering_team is not None:
        duty = "answer a sonar" if public.required_verb == "answer" else public.required_verb
        return f"{TEAMS[public.answering_team]} to {duty}"
    if public.stopping_team is not None:
        return f"{TEAMS[public.stopping_team]} called Stop!"
    return "under way" if public.to_play is None else f"{TEAMS[public.to_play]} to play"


def _format_chart_lines(view: View) -> list[str]:
    chart, boat = view.setup.chart, view.boat
    marks = dict.fromkeys(boat.route, "+") | dict.fromkeys(boat.mines, "x")
    marks |= expansion.collect_marks(view) | {boat.at: "@"}
    lines = [f"   {TEAMS[view.team]}", "   " + " ".join(COLUMNS[: chart.size])]
    for row in range(chart.size):
        cells = [get_cell(column, row) for column in range(chart.size)]
        lines.append(
            f"{row + 1:2} " + " ".join(marks.get(cell, chart.grid[cell]) for cell in cells)
        )
    return [line.ljust(len(lines[-1])) for line in lines]


def _format_boat_lines(view: View) -> list[str]:
    boat, public, team = view.boat, view.public, view.team
    if not boat.route:
        return [f"{TEAMS[team]} has not started"]
    surfaced = ", surfaced" if public.surfaced[team] else ""
    return [
        f"{TEAMS[team]} at {format_cell(boat.at)}{surfaced}",
        f"  damage      {public.damage[team]}/{view.setup.hull}",
        "  gauges      " + ", ".join("{} {}/{}".format(*gauge) for gauge in _list_gauges(view)),
        "  breakdowns  " + (" ".join(_list_breakdowns(view)) or "none"),
        "  mines       " + (" ".join(map(format_cell, boat.mines)) or "none"),
        *(
            f"  {_format_label(key):<11} {expansion.format_value(value)}"
            for key, value in expansion.collect_boat_fields(view).items()
        ),
    ]
