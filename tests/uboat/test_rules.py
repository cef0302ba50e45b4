"""Each rule, with scripted dice."""

import pickle

import pytest

from sonardeck.uboat.boat import DETECTED, IDENTIFICATION, MANOEUVRE, SEARCHING, TORPEDO, Boat
from sonardeck.uboat.orders import Refused
from sonardeck.uboat.tables import BIG_SHIPS, TYPE_VIIC, UNCONTROLLED_DIVE, get_honour
from tests.support.scripted import ScriptedPatrol

FACES = range(1, 7)


def test_the_boat_starts_surfaced_with_full_stores():
    boat = Boat(0)
    assert (boat.turn, boat.column, boat.depth) == (1, 1, 0)
    assert (boat.torpedoes, boat.hull, boat.battery, boat.auxiliary) == (10, 3, 6, 3)
    assert [(ship.column, ship.tonnage) for ship in boat.ships] == [(c, 0) for c in range(2, 7)]
    assert Boat(TYPE_VIIC).torpedoes == 14


def test_a_turn_runs_through_its_six_phases_in_order():
    game = ScriptedPatrol(ships={2: 0}, column=2, depth=1, battery=2)
    assert game.play("move up") == ["recharged"]
    assert game.boat.phase == IDENTIFICATION
    assert game.play("identify 2", 5, 6) == ["identify", "ship", "spot", "unseen"]
    assert game.boat.phase == TORPEDO
    assert game.play("fire 2", 3, 1) == ["torpedo", "sunk", "betrayed", "attack", "unharmed"]
    assert (game.boat.turn, game.boat.phase) == (2, MANOEUVRE)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("move up", (3, 1)),
        ("move down", (3, 3)),
        ("move left", (2, 2)),
        ("move right", (4, 2)),
        ("stay", (3, 2)),
    ],
)
def test_the_boat_moves_one_space_or_stays(text, expected):
    game = ScriptedPatrol(column=3, depth=2)
    game.play(text)
    assert (game.boat.column, game.boat.depth) == expected


def test_the_battery_goes_first_then_auxiliary_power_then_the_boat():
    game = ScriptedPatrol(depth=2)
    assert [game.play("stay") for _ in range(9)] == [["battery"]] * 6 + [["auxiliary"]] * 3
    assert not game.boat.fate
    assert game.play("stay") == ["powerless"]


def test_the_surface_recharges_the_main_battery_alone():
    game = ScriptedPatrol(depth=1, battery=0, auxiliary=0)
    game.play("move up", 4)
    assert (game.boat.battery, game.boat.auxiliary, game.boat.fate) == (6, 0, "")


@pytest.mark.parametrize(("depth", "columns"), [(0, [3, 4, 5]), (1, [3, 4, 5]), (2, []), (3, [])])
def test_contacts_are_seen_above_and_to_either_side_but_not_from_the_deep(depth, columns):
    game = ScriptedPatrol(ships=dict.fromkeys(range(2, 7), 0), column=4, depth=depth)
    game.play("stay")
    assert [ship.column for ship in game.boat.list_contacts()] == columns
    assert game.boat.phase == (IDENTIFICATION if columns else MANOEUVRE)


@pytest.mark.parametrize("face", FACES)
def test_the_die_gives_the_tonnage_or_a_false_contact_and_only_one_is_identified(face):
    game = ScriptedPatrol(ships={2: 0, 3: 0}, column=2, depth=1, phase=IDENTIFICATION)
    game.play("identify 2", face)
    assert [ship.tonnage for ship in game.boat.ships] == ([0] if face == 1 else [face, 0])
    assert game.boat.phase == (MANOEUVRE if face == 1 else TORPEDO)


def test_identifying_and_firing_may_be_passed_up():
    game = ScriptedPatrol(ships={2: 0, 3: 4}, column=2, depth=1, phase=IDENTIFICATION)
    assert game.play("pass") == game.play("pass") == []
    assert (game.boat.turn, game.boat.torpedoes, game.boat.hunt) == (2, 10, 0)


@pytest.mark.parametrize(("size", "sides"), list(zip(FACES, (8, 8, 10, 10, 12, 20))))
def test_with_big_ships_a_six_rolls_for_a_larger_die(size, sides):
    for face, tonnage in ((1, 6), (sides, sides)):
        game = ScriptedPatrol(BIG_SHIPS, {2: 0}, depth=1, phase=IDENTIFICATION)
        game.play("identify 2", 6, size, face)
        assert (game.sides, game.boat.ships[0].tonnage) == ([6, 6, sides], tonnage)


def test_with_big_ships_a_five_is_still_a_five():
    game = ScriptedPatrol(BIG_SHIPS, {2: 0}, depth=1, phase=IDENTIFICATION)
    assert game.play("identify 2", 5) == ["identify", "ship"]


def test_ten_thousand_tons_take_two_hits_and_the_first_stays():
    game = ScriptedPatrol(ships={2: 10, 3: 9}, column=2, depth=1, phase=TORPEDO)
    for column, face, outcome in ((2, 4, "crippled"), (3, 4, "sunk"), (2, 3, "miss")):
        assert game.play(f"fire {column}", face, 6)[1] == outcome
        game.play("stay")
    assert game.boat.tonnage == 9
    game.play("fire 2", 4, 6)
    assert game.boat.tonnage == 19


@pytest.mark.parametrize("face", FACES)
def test_a_plane_spots_a_surfaced_boat_on_up_to_three_and_strafes_at_once(face):
    if face <= 3:
        assert ScriptedPatrol().play("stay", face, 1) == ["spot", "spotted", "strafe", "unharmed"]
    else:
        assert ScriptedPatrol().play("stay", face) == ["spot", "unseen"]


@pytest.mark.parametrize("face", FACES)
def test_a_spotted_boat_is_strafed_each_turn_and_damaged_on_three_or_more(face):
    game = ScriptedPatrol(spotted=True)
    game.play("move right", face, *[1] * (face >= 3))
    assert (game.boat.hull, game.boat.spotted) == (3 - (face >= 3), True)


def test_submerging_shakes_off_the_plane():
    game = ScriptedPatrol(spotted=True)
    assert game.play("move down") == ["battery"]
    assert game.play("move up", 4) == ["recharged", "spot", "unseen"]


@pytest.mark.parametrize(("depth", "columns"), [(0, [4]), (1, [3, 4, 5]), (2, []), (3, [])])
def test_torpedoes_reach_the_same_space_when_surfaced_and_its_neighbours_from_below(depth, columns):
    boat = ScriptedPatrol(ships=dict.fromkeys(range(2, 7), 3), column=4, depth=depth).boat
    assert [ship.column for ship in boat.list_targets()] == columns


@pytest.mark.parametrize("face", FACES)
@pytest.mark.parametrize(("depth", "min_face", "destroyer_die"), [(0, 3, 1), (1, 4, 6)])
def test_a_shot_costs_a_torpedo_hit_or_miss_and_ends_the_turn(face, depth, min_face, destroyer_die):
    game = ScriptedPatrol(ships={2: 5}, column=2, depth=depth, phase=TORPEDO)
    game.play("fire 2", face, destroyer_die)
    boat, sunk = game.boat, face >= min_face
    assert (boat.tonnage, len(boat.ships)) == ((5, 0) if sunk else (0, 1))
    assert (boat.torpedoes, boat.shot_count, boat.turn) == (9, 1, 2)
    assert boat.hunt == (SEARCHING if depth else DETECTED)


def test_with_no_torpedoes_the_phase_passes_by_itself():
    game = ScriptedPatrol(ships={2: 5}, depth=1, torpedoes=0)
    game.play("stay")
    assert game.boat.turn == 2


def test_a_salvo_is_two_shots_and_is_detected_with_no_search():
    game = ScriptedPatrol(TYPE_VIIC, {2: 5, 4: 3}, column=3, depth=1, phase=TORPEDO)
    assert [str(shot) for shot in game.boat.list_choices()] == ["fire 2", "fire 4", "fire 2 4"]
    kinds = game.play("fire 2 4", 3, 4, 1)
    assert kinds == ["torpedo", "miss", "torpedo", "sunk", "betrayed", "attack", "unharmed"]
    assert (game.boat.torpedoes, game.boat.tonnage) == (12, 3)


@pytest.mark.parametrize("face", FACES)
def test_a_search_finds_the_boat_on_up_to_three_and_attacks_at_once(face):
    game = ScriptedPatrol(depth=2, hunt=SEARCHING)
    kinds = game.play("stay", face, *[1] * (face <= 3))
    assert kinds[2:] == (["detected", "attack", "unharmed"] if face <= 3 else ["unheard"])
    assert game.boat.hunt == (DETECTED if face <= 3 else SEARCHING)


def test_a_detected_boat_that_fires_from_below_stays_detected():
    game = ScriptedPatrol(ships={2: 5}, depth=1, phase=TORPEDO, hunt=DETECTED)
    assert game.play("fire 2", 1, 1) == ["torpedo", "miss", "attack", "unharmed"]


@pytest.mark.parametrize("face", FACES)
@pytest.mark.parametrize(("depth", "min_face"), [(0, 3), (1, 4), (2, 5), (3, 6)])
def test_the_deeper_the_boat_the_harder_it_is_to_damage(face, depth, min_face):
    game = ScriptedPatrol(depth=depth, hunt=DETECTED, phase=TORPEDO)
    game.play("pass", face, *[4] * (face >= min_face))
    assert game.boat.damage == (face >= min_face)
    assert game.boat.hunt == (0 if depth == 3 else DETECTED)


def test_a_boat_that_is_only_searched_for_evades_at_200_m_after_the_search():
    game = ScriptedPatrol(depth=2, hunt=SEARCHING)
    assert game.play("move down", 4) == ["battery", "search", "unheard", "evaded"]
    assert game.play("stay") == ["battery"]


@pytest.mark.parametrize("face", FACES)
def test_damage_is_repaired_on_four_or_more_and_else_costs_hull(face):
    game = ScriptedPatrol(spotted=True)
    game.play("stay", 6, face)
    assert (game.boat.damage, game.boat.repair_count, game.boat.hull) == (
        (1, 1, 3) if face >= 4 else (1, 0, 2)
    )


def test_the_last_hull_token_takes_the_boat_and_the_rest_of_the_turn():
    game = ScriptedPatrol(spotted=True, hunt=DETECTED, hull=1)
    assert game.play("stay", 3, 3) == ["strafe", "damaged", "repair", "wrecked"]


@pytest.mark.parametrize("face", FACES)
def test_an_uncontrolled_dive_implodes_on_one_before_the_boat_can_evade(face):
    game = ScriptedPatrol(UNCONTROLLED_DIVE, depth=2, hunt=DETECTED, hull=1)
    assert game.play("move down", 1, face)[-1] == ("imploded" if face == 1 else "evaded")


def test_the_attack_that_leaves_one_hull_token_starts_the_uncontrolled_dive():
    game = ScriptedPatrol(UNCONTROLLED_DIVE, depth=2, hunt=DETECTED, hull=2)
    assert game.play("move down", 6, 1, 1)[-3:] == ["holed", "plunge", "imploded"]


@pytest.mark.parametrize(
    ("change", "die"),
    [({"options": 0}, 1), ({"hull": 2}, 1), ({"depth": 1}, 1), ({"hunt": SEARCHING}, 4)],
)
def test_an_uncontrolled_dive_needs_the_option_one_token_200_m_and_an_attack(change, die):
    position = {"options": UNCONTROLLED_DIVE, "depth": 2, "hunt": DETECTED, "hull": 1}
    assert "plunge" not in ScriptedPatrol(**position | change).play("move down", die)


def test_going_home_surfaces_from_any_depth_and_faces_one_last_plane():
    game = ScriptedPatrol(depth=3, battery=0, auxiliary=0)
    assert game.play("home", 4) == ["homeward", "spot", "unseen", "home"]
    assert game.boat.depth == 0
    assert ScriptedPatrol(hull=1).play("home", 1, 6, 1)[-1] == "wrecked"
    assert ScriptedPatrol(spotted=True).play("home", 2) == [
        "homeward",
        "strafe",
        "unharmed",
        "home",
    ]


def test_after_turn_twenty_a_surfaced_boat_is_home_hunted_or_not_and_any_other_is_lost():
    assert ScriptedPatrol(turn=20, hunt=DETECTED).play("stay", 4, 1)[-1] == "home"
    game = ScriptedPatrol(turn=19, depth=1)
    assert game.play("stay") == ["battery"]
    assert game.play("stay") == ["battery", "overdue"]


@pytest.mark.parametrize(
    ("tonnages", "name"),
    [
        ((0, 6), "U-boat War Badge"),
        ((7, 12), "Iron Cross, 2nd class"),
        ((13, 18), "Iron Cross, 1st class"),
        ((19, 24), "German Cross in Gold"),
        ((25, 30), "Knight's Cross"),
        ((31, 36), "Knight's Cross with Oak Leaves"),
        ((37, 42), "Knight's Cross with Oak Leaves and Swords"),
        ((43, 100), "Knight's Cross with Oak Leaves, Swords and Diamonds"),
    ],
)
def test_honours_go_in_bands(tonnages, name):
    assert {get_honour(tonnage) for tonnage in tonnages} == {name}


AIMING = {"ships": {2: 5, 3: 4, 4: 0, 5: 6}, "column": 3, "depth": 1, "phase": TORPEDO}
VIIC = AIMING | {"options": TYPE_VIIC}


@pytest.mark.parametrize(
    ("position", "text", "reason"),
    [
        ({}, "move up", "on the surface already"),
        ({"depth": 3}, "move down", "no deeper"),
        ({}, "move left", "area ends"),
        ({"column": 6}, "move right", "area ends"),
        ({"hunt": SEARCHING}, "home", "destroyer"),
        ({"hunt": DETECTED}, "home", "destroyer"),
        ({"fate": "home"}, "stay", "is over"),
        ({"ships": {2: 5}, "depth": 1}, "fire 2", "move, stay or go home"),
        (AIMING | {"phase": IDENTIFICATION}, "identify 3", "No contact"),
        (AIMING | {"phase": IDENTIFICATION}, "fire 3", "Identify a contact first"),
        (AIMING, "home", "Fire first"),
        (AIMING, "fire 4", "No known ship"),
        (AIMING, "fire 5", "No known ship"),
        (AIMING, "fire 2 3", "Only a Type VIIC"),
        (VIIC, "fire 2 2", "two different"),
        (VIIC, "fire 2 5", "column 5"),
        (VIIC | {"depth": 0}, "fire 2 3", "periscope depth"),
        (VIIC | {"torpedoes": 1}, "fire 2 3", "one torpedo"),
    ],
)
def test_a_refused_order_gives_its_reason_and_changes_nothing(position, text, reason):
    game = ScriptedPatrol(**position)
    before = pickle.dumps(game.boat)
    with pytest.raises(Refused, match=reason):
        game.play(text)
    assert pickle.dumps(game.boat) == before
