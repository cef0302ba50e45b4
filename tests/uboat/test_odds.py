"""The probabilities that the dice give, and those that the console shows."""

from collections import Counter
from functools import cache
from itertools import product

import pytest

from sonardeck.uboat.boat import DETECTED, IDENTIFICATION, SEARCHING, TORPEDO
from sonardeck.uboat.odds import compute_risk, get_certain_loss_reason
from sonardeck.uboat.patrol import create_seeded_dice
from sonardeck.uboat.tables import BIG_SHIPS, TYPE_VIIC, UNCONTROLLED_DIVE
from tests.support.scripted import create_patrol, parse_order

TRIALS = 4000
SHOT = {"ships": {2: 4}, "column": 2, "phase": TORPEDO}
ATTACKED = {"hunt": DETECTED, "phase": TORPEDO}
IDENTIFYING = {"ships": {2: 0}, "depth": 1, "phase": IDENTIFICATION}


def approximate(probability):
    """Allow four standard errors, which is at most a fifth of one face's probability."""
    return pytest.approx(probability, abs=4 * (probability * (1 - probability) / TRIALS) ** 0.5)


@pytest.mark.parametrize(
    ("position", "text", "kind", "probability"),
    [
        (IDENTIFYING, "identify 2", "false", 1 / 6),
        (IDENTIFYING | {"options": BIG_SHIPS}, "identify 2", "weigh", 1 / 6),
        (IDENTIFYING | {"options": BIG_SHIPS}, "identify 2", "giant", (0.2 + 0.25 + 0.55) / 36),
        ({}, "stay", "spotted", 3 / 6),
        ({"spotted": True}, "stay", "damaged", 4 / 6),
        ({"spotted": True}, "stay", "repaired", 4 / 6 * 3 / 6),
        (SHOT, "fire 2", "sunk", 4 / 6),
        (SHOT | {"depth": 1}, "fire 2", "sunk", 3 / 6),
        ({"depth": 1, "hunt": SEARCHING}, "stay", "detected", 3 / 6),
        (ATTACKED | {"depth": 0}, "pass", "damaged", 4 / 6),
        (ATTACKED | {"depth": 1}, "pass", "damaged", 3 / 6),
        (ATTACKED | {"depth": 2}, "pass", "damaged", 2 / 6),
        (ATTACKED | {"depth": 3}, "pass", "damaged", 1 / 6),
        (
            ATTACKED | {"depth": 3, "hull": 1, "options": UNCONTROLLED_DIVE},
            "pass",
            "imploded",
            11 / 12 * 1 / 6,
        ),
    ],
)
def test_a_seeded_run_finds_each_tables_odds(position, text, kind, probability):
    dice, kinds = create_seeded_dice(7), Counter()
    for _ in range(TRIALS):
        kinds.update(
            event.kind for event in create_patrol(dice, **position).play(parse_order(text))
        )
    assert kinds[kind] / TRIALS == approximate(probability)


def iter_outcomes(position, text, faces=()):
    """Yield the boat after every sequence of rolls, with its probability."""
    remaining = list(faces)
    patrol = create_patrol(lambda _sides: remaining.pop(0), **position)
    try:
        patrol.play(parse_order(text))
    except IndexError:
        for face in range(1, 7):
            yield from iter_outcomes(position, text, (*faces, face))
    else:
        yield patrol.boat, 6 ** -len(faces)


def test_the_risk_shown_is_the_share_of_all_dice_that_cost_hull_or_the_boat():
    checked = 0
    for depth, hunt, hull, spotted in product(range(4), range(3), (1, 2), (False, True)):
        if spotted and depth:
            continue
        position = {"depth": depth, "hunt": hunt, "hull": hull, "spotted": spotted}
        position["options"] = TYPE_VIIC | UNCONTROLLED_DIVE
        aiming = position | SHOT | {"ships": {2: 4, 3: 5}}
        tries = [(position, text) for text in ("move down", "stay", "home")]
        tries += [(aiming, text) for text in ("pass", "fire 2", "fire 2 3") if depth < 2]
        for start, text in tries:
            boat = create_patrol(None, **start).boat
            if not boat.get_refusal(parse_order(text)):
                harmed = sum(
                    probability
                    for after, probability in iter_outcomes(start, text)
                    if after.hull < hull or after.fate == "imploded"
                )
                assert compute_risk(boat, parse_order(text)) == pytest.approx(harmed), (start, text)
                checked += 1
    assert checked > 90


@cache
def is_survivable(text, turn, depth, battery, hunt):
    """Search all continuations, with dice that never do damage."""
    position = {"turn": turn, "depth": depth, "battery": battery, "hunt": hunt, "auxiliary": 0}
    patrol = create_patrol(lambda _sides: 1, **position)
    boat = patrol.boat
    if boat.get_refusal(parse_order(text)):
        return False
    patrol.play(parse_order(text))
    if boat.fate:
        return boat.fate == "home"
    state = boat.turn, boat.depth, boat.battery, boat.hunt
    return any(
        is_survivable(next_text, *state) for next_text in ("home", "move up", "stay", "move down")
    )


def test_the_warning_is_given_exactly_when_loss_is_certain():
    verdicts = Counter()
    for turn, depth, power, hunt in product(range(1, 21), range(4), range(6), range(3)):
        boat = create_patrol(
            None, turn=turn, depth=depth, battery=power, auxiliary=0, hunt=hunt
        ).boat
        for text in ("move up", "stay", "move down"):
            if not boat.get_refusal(parse_order(text)):
                reason = get_certain_loss_reason(boat, parse_order(text))
                assert (not reason) == is_survivable(text, turn, depth, power, hunt), vars(boat)
                verdicts[reason] += 1
    assert len(verdicts) == 3  # none, time and power
