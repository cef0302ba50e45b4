"""The parameters of each bot level. Only `expert` also has code of its own.

A cost is in hundredths of a point of damage. So are a boat's "odds": the expected damage of the
best shot at it, from near 0 (it may be anywhere) to 200 (it is found).
"""

DAMAGE_UNIT = 100


class Level:
    """The parameters of `hard`. The other levels override some of them."""

    name = "hard"
    move_ms = 1800  # the pause before a move in real time
    plan_depth = 4  # in moves
    noise = 2  # the upper bound of the random term in a cost
    tracks_itself = True  # whether it computes what the enemy knows about it

    # Firing.
    torpedo_threshold = 10  # the minimum expected damage for which it fires
    torpedo_percent = 60  # it also requires this percentage of the odds, as it could close in
    graze_value = 70  # of 1 damage, while the enemy's remaining hull is even
    odd_graze_value = 130  # while it is odd
    fire_interval = 1  # it fires only when its route's length is a multiple of this
    mine_threshold = 40  # the minimum expected damage for which it detonates a mine

    # Which system to charge.
    sighted_odds = 30  # from these odds on the enemy, the torpedo is charged first
    found_odds = 70  # from these, it stops charging drone and sonar
    hunted_odds = 18  # from these odds on its own boat, it charges silence
    dodge_odds = 10  # from these, it uses a silence that is ready
    dodge_steps = 15  # but only if the enemy may be within this many steps
    max_drone_cells = 5  # up to this many candidate cells, it prefers a drone to a sonar
    max_located_cells = 5  # up to this many, it calls neither
    max_mines = 8
    max_mine_cells = 60  # it ignores an enemy mine that has more candidate cells

    # The costs of a course.
    breakdown_cost = 600  # for damage from the Engineer's sheet
    surfacing_cost = 85
    exposed_surfacing_cost = 170  # added to that, in proportion to the odds on its own boat
    confinement_cost = 2  # for each cell of open water that it lacks
    distance_cost = 20  # for each step beyond torpedo range
    firing_gain = 90  # gained by coming into range with a torpedo ready
    threat_cost = 25  # for being in range without one
    mine_cost = 50  # for a cell that an enemy mine may reach
    exposure_cost = 300  # for headings that would reveal its exact cell
    sheet_percent = 12  # of the sheet's cost, for each planned move
    final_sheet_percent = 120  # the same, at the end of the plan
    discount_percent = 88  # of a cost, if it comes one move later

    # The costs of the Engineer's sheet.
    red_cost = 30  # while this colour is broken
    green_cost = 3
    yellow_cost = 3
    mission_system_cost = 5  # added for yellow, in a mission that has a system of its own
    priority_cost = 20  # added for the colour of the Captain's priority system
    full_gauge_cost = 2  # added for each full gauge of a colour
    permanent_percent = 130  # added if no circuit can repair the colour
    slow_repair_percent = 0  # otherwise, added for each extra move that the repair takes
    circuit_symbol_cost = 4  # for each crossed symbol in a circuit
    outside_symbol_cost = 7  # for each one outside the circuits


class Normal(Level):
    """Searches well, but charges the torpedo late, and infers exposure only from damage."""

    name = "normal"
    move_ms = 3500
    plan_depth = 2
    noise = 27
    tracks_itself = False
    exposure_cost = torpedo_percent = 0
    torpedo_threshold = 90
    graze_value = odd_graze_value = 130
    sighted_odds = found_odds = 70
    hunted_odds = dodge_odds = 40
    max_drone_cells = 24
    max_mines = 3


class Easy(Normal):
    """Moves and aims with much noise, prefers the drone, and ignores mines and its own exposure."""

    name = "easy"
    move_ms = 6000
    plan_depth = 1
    noise = 150
    torpedo_threshold = 10
    sighted_odds = found_odds = 100
    hunted_odds = 1000
    max_drone_cells = 1000
    max_mines = 2
    max_mine_cells = firing_gain = distance_cost = 0


class Cadet(Easy):
    """Steers carefully and returns fire, but rarely searches and skips most shots."""

    name = "cadet"
    move_ms = 8000
    plan_depth = 2
    noise = 60
    fire_interval = 6
    torpedo_threshold = 40
    max_located_cells = 30
    distance_cost = 4
    max_mine_cells = 16


class Expert(Level):
    """The parameters of a human Captain's crew. Those of the bot Captain are in expert/."""

    name = "expert"


LEVELS = (Easy(), Normal(), Level(), Expert(), Cadet())  # by the code of the lobby's option
