"""Plays a game with both clocks, a takeback and a power cut, and prints its record."""

from sonardeck.table.snapshot import GAME
from tests.support.tables import SeatedTable


def play_game():
    seated = SeatedTable(1, 0, seed=3, start_ms=(1 << 30) - 20_000)
    seated.set_options({"pace": "turns", "chart": "alpha", "turn_clock": "15", "game_clock": "5"})
    table, (player,) = seated.dive().table, seated.blue
    player.press("N MENU")
    player.select_row("take_back")
    player.press("OK OK")
    table.run(25_000, 50_000)  # the bots finish a turn
    table.cut_power()
    table.restore_power()
    seated.wait(1)
    player.press("OK")
    table.wait_until(lambda: table.hub.table.phase == GAME)
    seated.wait(0.1)
    player.press("OK")
    titles = [player.title]
    table.wait_until(lambda: not table.hub.table.in_play, 300_000, 50_000)
    seated.wait(1)
    return seated.read_record() + "\n".join(titles + [player.text])


if __name__ == "__main__":
    print(play_game())
