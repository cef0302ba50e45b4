"""Waits for text on a player's screen."""


def wait_for_text(player, expected):
    player.table.wait_until(lambda: expected in player.text, 6000, 10_000)
