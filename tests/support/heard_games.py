"""Turns a bots' game into the lines that a Radio Operator would write down."""

from typing import NamedTuple

from sonardeck.rules.cells import HEADINGS, format_cell
from sonardeck.rules.orders import TEAMS, Order
from sonardeck.scenarios.experts import CARDS
from sonardeck.scenarios.kaos.rules import Mines

OPTIONAL_KINDS = ("field", "port", "reinforced", "goliath", "hack", "trident", "truth", "bearing")


class HeardCall(NamedTuple):
    text: str
    cells: list  # each boat's true cell once the call has taken effect
    mines: list  # each boat's mines that are still laid when the whole order has


def format_call(event, setup, is_launched, has_damage):
    """Return the call without its team, or None for an event that is not written down."""
    kind, args = event.kind, event.args
    damage = " blue {} yellow {}" if has_damage else ""
    match kind:
        case "heading":
            return f"heading {HEADINGS[args[0]]}!"
        case "silence" | "mine" | "kaos" | "whirlpool" | "field":
            return kind
        case "surface":
            return f"surface in sector {args[0] + 1}"
        case "drone" | "hack" | "trident":
            return f"{kind} {args[0] + 1} {'yes' if args[1] else 'no'}"
        case "answer":
            return str(Order(0, kind, *args)).removeprefix("blue ")
        case "truth":
            return "truth " + " ".join(str(Order(0, "answer", *args, *args)).split()[2:4])
        case "bearing":
            return "bearing " + (*HEADINGS, "nowhere")[args[0]]
        case "torpedo" | "detonate" | "scenario":
            verb = setup.outfits[event.team].system.verb if kind == "scenario" else kind
            verb = {"kaos": "trigger", "torpedo": "launch" if is_launched else verb}.get(verb, verb)
            return f"{verb} {format_cell(args[2])}" + damage.format(*args)
        case "emp":
            return f"emp {args[0] + 1}" + damage.format(*args[1:])
        case "port" | "goliath" | "sown":
            return f"{kind.replace('sown', 'sow')} {format_cell(args[0])}"
        case "reinforced":
            return str(Order(0, "reinforce", *args)).removeprefix("blue ")
        case "card":
            return f"card {CARDS[args[0]]}"
    return None


def transcribe_duel(duel, random, order_limit=900):
    """Return the HeardCalls. A quarter of the damage and of the optional calls goes unnoted."""
    game, calls = duel.game, []
    cells = None
    for _, (order, events) in zip(range(order_limit), duel.iter_orders()):
        if game.winner is not None:
            break
        if not all(game.public.started):
            continue
        previous_cells, cells = cells, [boat.at for boat in game.boats]
        mines = [
            boat.mines + (boat.state(Mines).cells if Mines.scenario in boat.states else [])
            for boat in game.boats
        ]
        if order.verb == "evade":  # it is part of the island's call
            calls[-1] = calls[-1]._replace(cells=cells)
        for event in events:
            text = format_call(event, game.setup, order.verb == "launch", random.random() < 0.75)
            if text and (event.kind not in OPTIONAL_KINDS or random.random() < 0.75):
                text = f"{TEAMS[event.team]} {text}"
                if event.kind == "card":  # it is announced before its action
                    calls.append(HeardCall(text, previous_cells, [[], []]))
                else:
                    calls.append(HeardCall(text, cells, mines))
    is_aground = game.public.required_verb == "evade" and game.public.answering_team is not None
    return calls[:-1] if is_aground else calls
