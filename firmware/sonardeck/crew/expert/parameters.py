"""The parameters of `expert`. levels.py explains the units and the uncommented names."""

from ...rules.sheets import DRONE, SILENCE, SONAR, TORPEDO
from ..levels import Level


class InRealTime(Level):
    name = "expert"
    plan_depth = 3
    breakdown_cost = 500
    max_mines = 0  # tuning found no use for mines that won more games

    # Firing.
    torpedo_threshold = 23
    torpedo_percent = 4
    graze_value = 98
    odd_graze_value = 123
    concealment_margin = 47  # added to the threshold while our boat is hidden
    urgency_percent = 35  # subtracted from it when the enemy has found us and can fire

    # Which system to charge. The value of a box on each gauge: a base, then the increments for each
    # 100 of the odds on the enemy, of the odds on our boat, and of nearness.
    box_values = (
        (TORPEDO, 53, 27, 60, 35),
        (DRONE, 5, -46, 0, 0),
        (SONAR, 128, -139, -31, 20),
        (SILENCE, 52, -16, 21, 9),
    )
    progress_value = 20  # added to a box's value, in proportion to how full its gauge is
    max_search_odds = 147  # the odds from which it calls neither drone nor sonar
    dodge_odds = 45
    dodge_steps = 14

    # The shots that a course leads to. These are percentages.
    next_shot_percent = 113  # of the expected damage of the best shot after the next move
    later_shot_percent = 77  # of the odds, for a shot after a later move
    edge_shot_percent = 77  # of that, from one step out of range, unless a graze would sink it
    sinking_shot_percent = 198  # of either, if a direct hit would sink the enemy

    # The enemy's shots, which count in proportion to the odds on our boat.
    odds_margin = 10  # added to those odds, since the enemy may guess better than its tracker
    threat_cost = 77  # for being in range after its next move
    immediate_threat_cost = 59  # for being in range before that move
    later_threat_percent = 46  # of those costs, after our first move
    broken_threat_percent = 53  # and if its torpedo seems to be broken
    preempted_threat_percent = 98  # and if we fire first

    # The other costs of a course.
    distance_cost = 6
    found_distance_cost = 5  # added to that for each 100 of the odds
    ready_distance_cost = 15  # its minimum once silence is charged
    standoff_steps = 8  # the steps within which it gains nothing by closing in
    surfacing_cost = 122
    exposed_surfacing_cost = 454
    surfacing_odds = 190  # added to the odds on our boat, since surfacing tells the sector
    surfacing_steps = 10  # from further away, the enemy cannot come in time
    confinement_cost = 7
    dead_end_cost = 33  # for each of two exits that the end of a plan lacks
    mine_cost = 61
    exposure_cost = 388
    sheet_percent = 64
    final_sheet_percent = 109
    discount_percent = 63

    # The costs of the Engineer's sheet.
    red_cost = 47
    green_cost = 0
    yellow_cost = 1
    priority_cost = 27
    full_gauge_cost = 27
    permanent_percent = 69
    slow_repair_percent = 19
    circuit_symbol_cost = 0
    outside_symbol_cost = 11


class InTurns(InRealTime):
    """Here a boat can fire only after its own move, and surfacing costs just three turns."""

    torpedo_threshold = 49
    torpedo_percent = 47
    graze_value = 41
    concealment_margin = 13
    urgency_percent = 99

    box_values = (
        (TORPEDO, 35, 94, 67, -10),
        (DRONE, 0, -65, 0, 0),
        (SONAR, 71, -106, -34, 93),
        (SILENCE, 48, -1, 23, 12),
    )
    progress_value = 56
    max_search_odds = 200
    dodge_odds = 80
    dodge_steps = 9

    next_shot_percent = 257
    later_shot_percent = 60
    edge_shot_percent = 17
    sinking_shot_percent = 316

    odds_margin = 75
    threat_cost = 69
    immediate_threat_cost = 1
    later_threat_percent = 18
    broken_threat_percent = 27
    preempted_threat_percent = 181

    distance_cost = 0
    found_distance_cost = -3
    standoff_steps = 2
    surfacing_cost = 196
    exposed_surfacing_cost = 272
    surfacing_odds = 130
    surfacing_steps = 8
    confinement_cost = 4
    dead_end_cost = 43
    mine_cost = 35
    exposure_cost = 508
    sheet_percent = 82
    final_sheet_percent = 9
    discount_percent = 69

    red_cost = 53
    green_cost = 1
    priority_cost = 14
    full_gauge_cost = 43
    permanent_percent = 204
    slow_repair_percent = 50
    circuit_symbol_cost = 1
    outside_symbol_cost = 8
