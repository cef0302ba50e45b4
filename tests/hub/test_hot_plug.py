import pytest

from sonardeck.link.messages import pack_command, pack_order
from sonardeck.rules import parse_order
from sonardeck_sim.virtual.player import Player
from tests.support.tables import SeatedTable


def capture_display(player):
    return (
        player.title,
        player.get_cells_in_colour("leg"),
        player.get_cells_in_colour("white"),
        player.get_cells_in_colour("island"),
    )


@pytest.fixture
def seated():
    """Blue's second console is the Radio Operator, with a plot made by hand."""
    seated = SeatedTable(2, 1).set_options({"help": "paper"}).dive()
    seated.blue[1].press("N N E")
    return seated


@pytest.mark.parametrize("socket", [1, 3])
@pytest.mark.parametrize("swapped", [False, True])
@pytest.mark.parametrize("away_s", [0.05, 3])
def test_a_console_is_back_with_its_hand_plot_within_2_s(seated, socket, swapped, away_s):
    table, radio = seated.table, seated.blue[1]
    before = capture_display(radio)
    table.unplug(radio.board)
    seated.wait(away_s)
    back = Player(table, table.add_board() if swapped else radio.board)
    table.plug(back.board, 0, socket)
    table.wait_until(lambda: back.title == before[0], 2000)
    assert capture_display(back) == before
    assert "Your move, Captain" in seated.yellow[0].lines


def test_a_rebooted_console_gives_its_next_order_once(seated):
    captain = seated.blue[0]
    for key in ("N", "MINE", "OK"):
        captain.press(key)
        seated.table.reboot(captain.board)
        seated.wait(0.3)
    assert seated.orders[2:] == ["blue move N", "blue charge mine", "blue mark N1"]


@pytest.mark.parametrize(("key", "holder"), [("STATION", "YOU"), ("SCENARIO", "bot")])
def test_the_game_waits_for_a_missing_console_until_its_crew_decides(seated, key, holder):
    captain, enemy = seated.blue[0], seated.yellow[0]
    seated.table.unplug(seated.blue[1].board)
    seated.wait(1)
    assert "Unplugged: Blue Radio" in captain.text
    assert "Unplugged: Blue Radio" in enemy.text
    enemy.press("SCENARIO S")
    assert enemy.title == "MISSING"
    captain.press(f"{key} MENU")
    assert captain.select_row("radio") == holder
    enemy.press("S")
    assert seated.orders[2:] == ["yellow move S"]


def test_a_crew_that_has_gone_altogether_can_be_replaced_by_bots(seated):
    seated.table.unplug(seated.yellow[0].board)
    seated.wait(1)
    seated.blue[0].press("SCENARIO")
    seated.wait(10)
    assert any(order.startswith("yellow move") for order in seated.orders)


@pytest.mark.parametrize("on_usb", [False, True])
def test_a_console_that_changes_teams_leaks_no_secret_and_needs_admission(seated, on_usb):
    table, mover, enemy = seated.table, seated.blue[1], seated.yellow[0]
    table.unplug(mover.board, on_usb)
    table.plug(mover.board, 1, 2)
    seated.wait(1)
    seated.blue[0].press("SCENARIO")
    assert mover.title == "CHANGED SIDES"
    assert mover.get_cells_in_colour("leg") == mover.get_cells_in_colour("white") == []
    mover.press("OK")
    assert "A console asks to join us" in enemy.text
    enemy.press("STATION STATION")
    mover.press("STATION MENU")
    assert not any("Captain" in line for line in mover.lines)
    mover.press("BACK")
    enemy.press("MENU OK OK")
    mover.press("STATION")
    assert mover.title.startswith("ENGINEER")
    assert "Heard" not in mover.text


def test_a_disconnected_console_clears_its_secrets(seated):
    captain = seated.blue[0]
    seated.table.unplug(captain.board, on_usb=True)
    seated.wait(2)
    assert "Listening for the hub" in captain.text
    assert captain.get_cells_in_colour("white") == []


def test_a_version_mismatch_is_reported_and_blocks_nobody(seated):
    mismatched = Player(seated.table, seated.table.add_board())
    seated.table.plug(mismatched.board, 0, 2)
    mismatched.board.console.state.link.framer.version += 1
    seated.wait(1)
    seated.blue[0].press("N")
    assert "The hub has other firmware" in mismatched.text
    assert seated.orders[-1] == "blue move N"


@pytest.mark.parametrize(
    ("command", "refusal"),
    [
        (pack_order(parse_order("blue move N")), "That is for the Captain"),
        (pack_order(parse_order("yellow move N")), "That is for the Captain"),
        (pack_order(parse_order("blue stop")), "That is for the Captain or First Mate"),
        (pack_command("claim", 0), "The Captain must give it up first"),
        (pack_command("set", 0, 1), "That cannot be done now"),
    ],
)
def test_a_console_cannot_act_for_a_station_that_it_does_not_hold(seated, command, refusal):
    link = seated.blue[1].board.console.state.link
    link.send(command)
    seated.wait(0.1)
    assert (str(link.seat.refusal), seated.orders[2:]) == (refusal, [])


def test_a_console_cannot_give_an_order_for_the_other_team(seated):
    seated.blue[0].board.console.state.link.send(pack_order(parse_order("yellow move N")))
    seated.wait(0.1)
    assert seated.orders[2:] == ["blue move N"]


def test_an_order_from_before_the_hubs_boot_is_dropped(seated):
    seated.wait(1.5)
    captain = seated.blue[0]
    captain.board.port.cable.up.is_cut = True
    captain.board.console.state.commands.send_order("move", 0)
    seated.table.boot_hub()
    captain.board.port.cable.up.is_cut = False
    seated.wait(1)
    captain.press("OK")
    seated.wait(1)
    captain.press("OK")
    assert captain.title.startswith("CAPTAIN H8")
