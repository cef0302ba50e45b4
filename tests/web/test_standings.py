"""Names in past games, the standings page and the shared screen's clocks."""

from playwright.sync_api import expect

from sonardeck_sim.virtual.player import Player
from sonardeck_sim.web.live import LiveTable
from sonardeck_sim.web.sockets.watch import WatchSession
from tests.support.seasons import write_game
from tests.support.web_client import get_status

MARKUP = '<img src=x> "#1"'


def test_a_games_record_has_the_names_at_its_seats_and_the_shared_screen_its_clocks(tmp_path):
    live = LiveTable(tmp_path, seed=1)
    live.rename_player("blue-1", MARKUP)
    player = Player(live.table, live.get_board("blue-1"))
    player.press("OK")
    player.set_row_value("turn_clock", "30")
    player.start_game()
    player.press("OK")
    live.table.run(3000, 20_000)
    state = WatchSession(live.announcements, lambda: live.hub).collect_changes()
    assert state["clocks"] == (player.board.console.state.snapshot.turn_left_s, None)
    player.press("MENU")
    player.select_row("concede")
    player.press("OK OK")
    live.table.run(500)
    game = live.directory.past_games.describe_game(*live.directory.past_games.list_names())
    assert (game["verdict"], game["help"]) == ("Yellow won", {"blue": "guided"})
    assert list(game["players"].values()) == [MARKUP] * 4 + ["bot cadet"] * 4


def test_the_host_adds_names_merges_them_and_gets_crews(page, tmp_path):
    write_game(tmp_path, "Ann", "Bo")
    write_game(tmp_path, "", "bot hard")
    page.goto("/")
    game = page.locator("#games li").first
    game.get_by_role("button", name="Names").click()
    page.locator("[name=blue-captain]").fill(MARKUP)
    page.locator("[name=blue-radio]").fill("Annie")
    page.get_by_role("button", name="Save the names").click()
    expect(game.locator("bdi")).to_have_text([MARKUP, "Annie", "bot hard"])

    page.locator("#standings").click()
    names = page.locator("#rows th")
    expect(names).to_have_count(5)
    page.get_by_label("This spelling").select_option("Annie")
    page.get_by_label("Is really").select_option("Ann")
    page.get_by_role("button", name="Merge").click()
    expect(names).to_have_text(["bot hard", "Ann", MARKUP, "Bo"])
    page.get_by_role("button", name="Engineer").click()
    expect(names).to_have_text(["bot hard", "Ann", "Bo"])

    page.get_by_role("checkbox", name=MARKUP).check()
    page.get_by_label("Someone new").fill("Cy")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Suggest even crews").click()
    expect(page.locator("#suggestion bdi")).to_have_count(2)
    page.get_by_role("button", name="And the game after").click()
    expect(page.locator("#suggestion")).to_contain_text("Game 2")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#people")).to_contain_text("Annie")
    expect(page.locator("img")).to_have_count(0)


def test_only_the_host_sees_the_standings_or_changes_names(lan_server):
    address = lan_server.address
    for method, path, host_status in [
        ("GET", "/api/standings", 200),
        ("POST", "/api/standings/merge", 400),
        ("POST", "/api/games/a/players", 400),
    ]:
        for holder, expected in (("host", host_status), ("watch", 403)):
            link = lan_server.build_link(path, holder)
            assert get_status(address, method, link, Origin=address) == expected
