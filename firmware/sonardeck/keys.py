"""The console's sixteen keys: their codes, legends and positions on the key plate."""

# The first four equal the rules' headings, and the next six follow the order of its systems.
NORTH, EAST, SOUTH, WEST = 0, 1, 2, 3
MINE, TORPEDO, DRONE, SONAR, SILENCE, SCENARIO = 4, 5, 6, 7, 8, 9
OK, BACK, SURFACE, STATION, MENU, STOP = 10, 11, 12, 13, 14, 15

NO_KEY = -1
REPEAT = 0x10  # added to a direction key's code while it is held down
EXPLAIN = MENU | REPEAT  # MENU, held for half a second
TOUCH = 0x100  # plus an LED's index: a tap on the panel, which only a browser can send

LEGENDS = (
    "N", "E", "S", "W",
    "MINE", "TORPEDO", "DRONE", "SONAR", "SILENCE", "SCENARIO",
    "OK", "BACK", "SURFACE", "STATION", "MENU", "STOP",
)  # fmt: skip

# Rows of the key plate, one word for each key pitch. A legend that repeats is one large key.
# The systems are arranged like the First Mate's gauges: red, green and yellow from the top.
PLATE = (
    "MINE    TORPEDO  .  BACK    N  .       .  MENU",
    "DRONE   SONAR    .  W       OK E       .  STOP",
    "SILENCE SCENARIO .  STATION S  SURFACE .  STOP",
)

# Rows of a 4x4 matrix keypad. The cross of directions and its neighbours are as on the plate.
MATRIX = (
    "MINE    BACK    N        MENU",
    "TORPEDO W       OK       E",
    "DRONE   STATION S        SURFACE",
    "SONAR   SILENCE SCENARIO STOP",
)
