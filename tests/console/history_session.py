"""Prints what MENU's list of calls and the result screen show. It runs on MicroPython too."""

from tests.support.tables import SeatedTable


def build_transcript():
    seated = SeatedTable().set_options({"goal": "sudden-death"}).dive("A1", "E5")
    player = seated.blue[0]
    player.press("E SILENCE OK " * 4 + "S MINE OK " * 3)
    seated.game.boats[0].breakdowns = 0
    seated.fill_gauges("torpedo").press("TORPEDO")
    player.tap(seated.game.boats[1].at)
    player.press("OK OK")
    lines = player.lines
    player.press("MENU")
    player.select_row("history")
    for key in ("OK", "N"):
        player.press(key)
        seated.wait(0.1)
        lines += player.lines
    return join_printable_lines(lines)


def join_printable_lines(lines):
    return "\n".join("".join(char for char in line if " " <= char <= "~") for line in lines)


if __name__ == "__main__":
    print(build_transcript())
