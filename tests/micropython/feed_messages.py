"""Prints the feed's first message for a lobby, after a tap on its row of help levels."""

import json

from sonardeck_sim.virtual.feed import ConsoleFeed
from sonardeck_sim.virtual.player import Player
from sonardeck_sim.virtual.row_tap import RowTap
from sonardeck_sim.virtual.table import Table

table = Table((1, 0))
table.run(1000)
board = table.boards[0]
Player(table, board).press("OK")
table.wait_until(RowTap(board, "lobby", "help").step)
table.settle()
print(json.dumps(ConsoleFeed().collect_changes(board)))
