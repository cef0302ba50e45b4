"""Which orders are legal, and why the others are not.

All of it follows from the team's own view. So a refusal cannot leak a secret, and a console or
a bot computes the same results as the referee.

A function that returns `str | None` is called in inner loops. It returns a template, such as
"{location} is an island", where the location is a cell or a heading.
"""

from ..i18n import Text, fill_template, join_texts, mark_verbatim, msg, msg_plural, msg_template
from .cells import apart, around, find_reachable, format_cell, get_neighbour, has_bit, members
from .names import HEADING_NAMES, SYSTEM_NAMES, get_symbol_name
from .orders import Order
from .scenario import LOST_SYSTEMS, ROUTE_BLOCKS, SILENCE_STEPS, TORPEDO_STEPS, WATER
from .sheets import SCENARIO, SYSTEMS, list_symbols
from .state import View
from .verbs import BASE_VERBS, CONTROL_VERBS, get_verb

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

TORPEDO_RANGE = 4
SILENCE_RANGE = 4

NO_SUCH_FACT = (
    msg("This chart has no such row"),
    msg("This chart has no such column"),
    msg("This chart has no such sector"),
)

_REAL_TIME_ONLY = ("stop", "resume", "secure", "dive")


def get_refusal(view: View, order: Order) -> Text | None:
    """Return why `order` is refused, or None if it is legal."""
    return get_moment_refusal(view, order.verb) or _get_argument_refusal(view, order)


def list_legal_orders(view: View, verbs: tuple[str, ...] = ()) -> list[Order]:
    """Return every order with one of `verbs` that is legal for the team now."""
    legal = []
    for verb in verbs or view.setup.verbs:
        if get_moment_refusal(view, verb) is None:
            for args in _list_candidate_args(view, verb):
                order = Order(view.team, verb, *args)
                if _get_argument_refusal(view, order) is None:
                    legal.append(order)
    return legal


def get_moment_refusal(view: View, verb: str) -> Text | None:
    """Return why `verb` is illegal for the team now, whatever its arguments."""
    public, asked, owner = view.public, view.required_verb, view.setup.verb_owners.get(verb)
    if public.winner is not None:
        return msg("The game is over")
    if verb in CONTROL_VERBS:
        return _get_control_refusal(view, verb)
    if not owner and verb not in BASE_VERBS:
        return msg("This game has no '{verb}'", verb=mark_verbatim(verb))
    if not owner and verb == SYSTEMS[SCENARIO]:
        if view.system:
            weapon, system_verb = view.system.system_name, mark_verbatim(view.system.verb)
            return msg("The order for {system} is '{verb}'", system=weapon, verb=system_verb)
        return _get_system_refusal(view, SCENARIO) or msg(
            "This game has no system on the scenario gauge"
        )
    if asked and not public.started[view.team]:
        return _get_required_refusal(asked, verb)
    if verb == "start":
        return msg("You have already started") if public.started[view.team] else None
    if not public.under_way:
        return msg("Both Captains must start first")
    if verb in _REAL_TIME_ONLY and not view.setup.real_time:
        is_stop = verb in ("stop", "resume")
        return (
            msg("There is no Stop! in turns")
            if is_stop
            else msg("In turns, a boat dives by itself")
        )
    if verb == "end" and view.setup.real_time:
        return msg("Real time has no turns to end")
    if public.answering_team == view.team:
        return _get_required_refusal(public.required_verb, verb)
    if verb == "answer":
        return msg("There is no sonar to answer")
    if asked and owner and get_verb(verb).is_retired:
        asked = None
    reason = _get_waiting_refusal(view, verb)
    if reason or asked:
        return reason or _get_required_refusal(asked or "", verb)
    reason = owner.moment_refusal(view, verb) if owner else _get_crew_refusal(view, verb)
    for scenario in view.setup.scenarios:
        reason = reason or scenario.get_veto(view, verb, None)
    return reason


def get_busy_refusal(view: View) -> Text | None:
    """Return why the Captain must wait: the boat is surfaced, or a mark is pending."""
    return _get_crew_refusal(view, "resume")  # this verb has no other precondition


def get_activation_refusal(view: View, system: int, needs_full_gauge: bool = True) -> Text | None:
    """Return why `system` cannot be used now. Unless `needs_full_gauge`, one box suffices."""
    boat, boxes = view.boat, view.boxes[system]
    reason = _get_system_refusal(view, system) or get_busy_refusal(view) or _get_turn_refusal(view)
    if reason:
        return reason
    if boat.gauges[system] < (boxes if needs_full_gauge else 1):
        return msg(
            "The {system} gauge is at {level} of {total}",
            system=view.get_system_name(system),
            level=boat.gauges[system],
            total=boxes,
        )
    if not boat.moved_since_system:
        return (
            msg("Move before the next system") if view.setup.real_time else msg("One system a turn")
        )
    for scenario in view.setup.scenarios:
        reason = reason or scenario.get_veto(view, "", system)
    return reason


def find_obstacle(view: View, cell: int, route_blocks: bool = True) -> str | None:
    """Return why the boat, or a mine of its own, may not enter `cell`."""
    if not view.setup.chart.contains(cell):
        return msg_template("{location} is off the chart")
    if view.setup.chart.is_island(cell):
        return msg_template("{location} is an island")
    for scenario in view.setup.scenarios:
        if has_bit(scenario.get_closed_cells(view), cell):
            return scenario.obstacle
    if route_blocks and cell in view.boat.route and view.get_rule_value(ROUTE_BLOCKS, 1):
        return msg_template("{location} is your own route")
    return msg_template("{location} is your own mine") if cell in view.boat.mines else None


def list_open_headings(view: View) -> list[int]:
    position = view.boat.at
    return [
        heading for heading in range(4) if not find_obstacle(view, get_neighbour(position, heading))
    ]


def water(view: View) -> int:
    return view.get_rule_value(WATER, view.setup.chart.sea)


def get_terrain_refusal(view: View, cell: int) -> str | None:
    """Return why a torpedo cannot run through `cell`, or None if it can."""
    chart = view.setup.chart
    if not chart.contains(cell):
        return msg_template("{location} is off the chart")
    if chart.is_island(cell):
        return msg_template("{location} is an island")
    for scenario in view.setup.scenarios:
        if not has_bit(scenario.change_rule(view, WATER, chart.sea), cell):
            return scenario.terrain_refusal
    return None


def get_torpedo_targets(view: View, launch_cell: int | None = None) -> int:
    """Return the cells that a torpedo can reach from the boat, or from `launch_cell`."""
    origin = 1 << (view.boat.at if launch_cell is None else launch_cell)
    return (
        find_reachable(origin, view.get_rule_value(TORPEDO_STEPS, TORPEDO_RANGE), water(view))
        ^ origin
    )


def get_mine_refusal(view: View, origin: int, cell: int) -> str | None:
    """Return why a mine cannot be dropped into `cell` from the cell `origin`."""
    if apart(cell, origin) > 1:
        return msg_template("{location} is not beside the boat")
    if cell in view.boat.route:
        return (
            msg_template("{location} is your own boat")
            if cell == view.boat.at
            else msg_template("{location} is your own route")
        )
    return get_terrain_refusal(view, cell) or find_obstacle(view, cell)


def format_cell_refusal(template: str | None, cell: int) -> Text | None:
    """Fill the {location} of `template` with the name of `cell`. Return None for no template."""
    return fill_template(template, location=format_cell(cell)) if template else None


def _get_control_refusal(view: View, verb: str) -> Text | None:
    if verb == "takeback":  # whoever reads a record resolves it: see takebacks.py
        return msg("A turn is taken back from the menu")
    if verb == "timeout" and not view.public.under_way:
        return msg("Both Captains must start first")
    return None


def _get_system_refusal(view: View, system: int) -> Text | None:
    """Return why `system` is permanently unavailable to the boat."""
    if not view.boxes[system]:
        if system != SCENARIO:
            return msg("This boat has no {system}", system=SYSTEM_NAMES[system])
        if view.setup.outfits[1 - view.team].boxes[SCENARIO]:
            return msg("This boat has no scenario system")
        return msg("This chart has no scenario system")
    if view.setup.scenarios and has_bit(view.get_rule_value(LOST_SYSTEMS, 0), system):
        return msg("The {system} is lost for good", system=view.get_system_name(system))
    return None


def _get_required_refusal(required_verb: str, verb: str) -> Text | None:
    if verb == required_verb:
        return None
    if required_verb == "answer":
        return msg("Answer the sonar first")
    return get_verb(required_verb).pending_refusal or msg(
        "'{verb}' must come first", verb=mark_verbatim(required_verb)
    )


def _get_waiting_refusal(view: View, verb: str) -> Text | None:
    """Return why the team must wait: for an answer, for its turn, or for a Stop! to end."""
    public = view.public
    if public.answering_team is not None:
        is_sonar = public.required_verb == "answer"
        return msg("Wait for the sonar answer") if is_sonar else msg("Wait for the enemy to choose")
    if public.to_play not in (None, view.team):
        return msg("It is the enemy's turn")
    if public.stopping_team is None:
        return msg("You have not called Stop!") if verb == "resume" else None
    if public.stopping_team != view.team:
        return msg("The enemy called Stop!")
    if verb in SYSTEMS or verb in ("detonate", "resume") or verb in view.setup.verb_owners:
        return None
    return msg("You called Stop! Use a system, or play on")


def _get_crew_refusal(view: View, verb: str) -> Text | None:
    """Return why the boat or its crew is not ready for `verb`."""
    boat = view.boat
    if view.public.surfaced[view.team]:
        if boat.unsecured:
            return None if verb == "secure" else msg("Secure the boat first")
        return None if verb == "dive" else msg("The boat is secure: dive")
    if verb in ("secure", "dive"):
        return msg("The boat has not surfaced")
    if verb == "charge":
        return None if boat.pending_boxes else msg("Nothing to charge until the boat moves again")
    if verb == "mark":
        return (
            None if boat.symbol_choices else msg("Nothing to cross out until the boat moves again")
        )
    if boat.has_pending_marks:
        return (
            msg("Wait for the First Mate") if boat.pending_boxes else msg("Wait for the Engineer")
        )
    return _get_captain_refusal(view, verb)


def _get_captain_refusal(view: View, verb: str) -> Text | None:
    boat, has_moved = view.boat, view.public.moved
    if verb == "resume":
        return None
    if verb == "detonate":
        return None if boat.mines else msg("You have no mine laid")
    if verb == "stop":
        is_armed = boat.mines or any(view.is_full(system) for system in range(len(SYSTEMS)))
        is_armed = is_armed or any(
            scenario.can_call_stop(view) for scenario in view.setup.scenarios
        )
        return None if is_armed else msg("Stop! needs a full gauge or a laid mine")
    if has_moved and verb in ("move", "surface"):
        return msg("You have moved this turn, and must end it")
    if verb == "surface":
        return None
    if verb in SYSTEMS:
        return get_activation_refusal(view, SYSTEMS.index(verb))
    return _get_turn_refusal(view, verb == "move")


def _get_turn_refusal(view: View, is_moving: bool = False) -> Text | None:
    if view.public.moved:
        return None
    position = view.boat.at
    for heading in range(4):  # like list_open_headings, but it returns at the first
        if not find_obstacle(view, get_neighbour(position, heading)):
            return None if is_moving or view.setup.real_time else msg("Move first")
    return msg("Blackout! Every way is closed: you must surface")


def _get_argument_refusal(view: View, order: Order) -> Text | None:
    verb, args, kinds = order.verb, order.args, get_verb(order.verb).kinds
    reason = None
    if verb in CONTROL_VERBS:
        return None
    if kinds == ("cell",):
        reason = _get_cell_refusal(view, verb, *args)
    elif verb == "move" or verb == "silence":
        reason = _get_course_refusal(view, *args)
    elif verb == "charge":
        reason = _get_charge_refusal(view, *args)
    elif verb == "mark":
        reason = _get_mark_refusal(view, *args)
    elif verb == "answer":
        reason = _get_answer_refusal(view, *args)
    elif kinds == ("sector",):
        reason = _get_sector_refusal(view, *args)
    for scenario in view.setup.scenarios:
        reason = reason or scenario.get_refusal(view, order)
    return reason


def _get_sector_refusal(view: View, sector: int) -> Text | None:
    sector_count = view.setup.chart.sectors
    return (
        None if sector < sector_count else msg("This chart has {count} sectors", count=sector_count)
    )


def _get_cell_refusal(view: View, verb: str, cell: int) -> Text | None:
    if not view.setup.chart.contains(cell):
        return msg("That cell is off the chart")
    template, owner = None, view.setup.verb_owners.get(verb)
    if verb == "detonate":
        if cell not in view.boat.mines:
            template = msg_template("{location} is not a mine of yours")
    elif owner:
        if not has_bit(owner.targets(view, verb), cell):
            reason = owner.explain_invalid_target(view, verb, cell)
            if reason:
                return reason
            template = get_terrain_refusal(view, cell) or msg_template("{location} is out of reach")
    elif verb == "start":
        template = get_terrain_refusal(view, cell) or find_obstacle(view, cell)
    elif verb == "mine":
        template = get_mine_refusal(view, view.boat.at, cell)
    elif not has_bit(get_torpedo_targets(view), cell):
        if cell == view.boat.at:
            return msg("{location} is your own boat", location=format_cell(cell))
        template = get_terrain_refusal(view, cell)
        if not template:
            return msg_plural(
                "{location} is out of range: {count} step by sea",
                "{location} is out of range: {count} steps by sea",
                view.get_rule_value(TORPEDO_STEPS, TORPEDO_RANGE),
                location=format_cell(cell),
            )
    return format_cell_refusal(template, cell)


def _get_course_refusal(view: View, heading: int, distance: int = 1) -> Text | None:
    max_distance = view.get_rule_value(SILENCE_STEPS, SILENCE_RANGE)
    if distance > max_distance:
        return msg_plural(
            "Silence goes {count} cell at most", "Silence goes {count} cells at most", max_distance
        )
    cell = view.boat.at
    for index in range(distance):
        cell = get_neighbour(cell, heading)
        template = find_obstacle(view, cell)
        if template:
            location = HEADING_NAMES[heading]
            if index:
                location = msg("{heading} {distance}", heading=location, distance=index + 1)
            return fill_template(template, location=location)
    return None


def _get_charge_refusal(view: View, system: int) -> Text | None:
    if view.count_free_boxes(system):
        return None
    return _get_system_refusal(view, system) or msg(
        "The {system} gauge is already full", system=view.get_system_name(system)
    )


def _get_mark_refusal(view: View, symbol: int) -> Text | None:
    boat, sheet = view.boat, view.sheet
    if has_bit(boat.symbol_choices, symbol):
        return None
    if not has_bit(sheet.symbols, symbol):
        return msg("The sheet has no such symbol")
    if has_bit(boat.breakdowns, symbol):
        return msg("{symbol} is already crossed", symbol=get_symbol_name(symbol))
    names = [get_symbol_name(candidate) for candidate in list_symbols(boat.symbol_choices)]
    return msg("Cross one of {symbols}", symbols=join_texts(" ", names))


def _get_answer_refusal(
    view: View, kind: int, value: int, other_kind: int, other_value: int
) -> Text | None:
    chart, position = view.setup.chart, view.boat.at
    if kind == other_kind:
        return msg("Give two different kinds of fact")
    true_count = 0
    for fact, claimed in ((kind, value), (other_kind, other_value)):
        if claimed >= chart.count_fact_values(fact):
            return NO_SUCH_FACT[fact]
        if chart.get_fact(fact, position) == claimed:
            true_count += 1
    if true_count == 1:
        return None
    return (
        msg("Both are true: one must be false")
        if true_count
        else msg("Both are false: one must be true")
    )


def _list_candidate_args(view: View, verb: str) -> list[tuple[int, ...]]:
    """Return every argument tuple that might be legal."""
    chart = view.setup.chart
    if verb == "answer":
        facts = [
            (kind, value) for kind in range(3) for value in range(chart.count_fact_values(kind))
        ]
        true_facts = [(kind, chart.get_fact(kind, view.boat.at)) for kind in range(3)]
        pairs = [(first, second) for first in true_facts for second in facts]
        return [first + second for first, second in pairs] + [
            second + first for first, second in pairs
        ]
    candidates: list[tuple[int, ...]] = [()]
    for kind in get_verb(verb).kinds:
        values = _list_candidate_values(view, verb, kind)
        candidates = [args + (value,) for args in candidates for value in values]
    return candidates


def _list_candidate_values(view: View, verb: str, kind: str) -> "Sequence[int]":
    setup, boat, keywords = view.setup, view.boat, get_verb(verb).get_keywords(kind)
    if keywords:
        return range(len(keywords))
    if kind == "symbol":
        return list_symbols(boat.symbol_choices if verb == "mark" else boat.breakdowns)
    if kind == "distance":
        return range(view.get_rule_value(SILENCE_STEPS, SILENCE_RANGE) + 1)
    if kind != "cell":
        return range(setup.chart.sectors if kind == "sector" else setup.chart.size)
    if verb in setup.verb_owners:
        return members(setup.verb_owners[verb].targets(view, verb))
    if verb == "torpedo":
        return members(get_torpedo_targets(view))
    if verb == "mine":
        return members(around(1 << boat.at) & setup.chart.sea)
    return boat.mines if verb == "detonate" else members(setup.chart.sea)
