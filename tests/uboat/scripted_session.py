"""Plays by key presses and prints the results. Both interpreters run this as a script."""

import sys
from binascii import crc32

from sonardeck.console.uboat.envelope import unpack_order
from sonardeck.console.uboat.logbook import LogBook
from sonardeck.uboat.record import write_record
from tests.support.commander import Commander


def play_patrol(commander):
    checksum = 0
    while commander.title.startswith("TURN"):
        commander.press("DRONE OK")
        while commander.is_animating:
            commander.wait(600)
            checksum = crc32(commander.board.panel.pixels + commander.text.encode(), checksum)
    print(commander.text, checksum)


def print_records(store):
    log = LogBook(store)
    for number in range(log.entry_count):
        entry = log.read_entry(number)
        print(write_record(entry.options, entry.seed, [unpack_order(c) for c in entry.orders]))


def free_heap(console):
    """As main.py does on a real board."""
    console.unload_captain_sonar(lambda: print("restart") or sys.exit())
    print(*sorted(name for name in sys.modules if name.startswith("sonardeck.")), file=sys.stderr)


def main():
    commander = Commander(seed=5)
    for row_id in ("type_viic", "big_ships", "risky_dive"):
        commander.activate_row(row_id)
    for _ in range(3):
        commander.activate_row("sail")
        commander.press_and_skip("OK S")
        commander.cut_power()
        commander.press_and_skip("OK")
        play_patrol(commander)
        commander.press("MENU BACK TORPEDO")
    free_heap(commander.board.console)
    for row_id in ("how_to_play", "log_book", "best_campaigns"):
        commander.activate_row(row_id)
        commander.press("E")
        print(commander.text)
        commander.press("BACK")
    print_records(commander.board.store)
    print([(name, list(data)) for name, data in sorted(commander.files.items())])
    commander.press("BACK")


main()
