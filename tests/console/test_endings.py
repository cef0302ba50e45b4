"""Every ending says why, whole, on one screen."""

from sonardeck.console.ui.layout import wrap_text
from sonardeck.rules.endings import Result
from tests.support.dragon import Mission
from tests.support.scenes import Scene, build_chart
from tests.support.tables import SeatedTable


def describe_reasons(scene, events):
    """Return the reason as told to blue, to yellow and to a spectator."""
    game = scene.game
    reasons = [
        str(Result(game.setup, game.public, game.boats, events, team).describe_reason())
        for team in (0, 1, None)
    ]
    assert all(len(wrap_text(reason)) <= 3 for reason in reasons), reasons
    return [" ".join(reason.split()) for reason in reasons]


def test_both_crews_read_what_sank_the_boat_however_long_they_wait():
    seated = SeatedTable().set_options({"goal": "sudden-death"}).dive("A1", "A4")
    seated.fill_gauges("torpedo").press("TORPEDO S S S OK OK")
    for delay_s in (0, 1.6, 12):
        seated.wait(delay_s)
        assert seated.blue[0].lines[1:3] == ["We: torpedo A4.", "The enemy sank."]
        assert seated.yellow[0].lines[1:3] == ["Enemy: torpedo A4.", "We sank."]


def test_both_crews_read_that_the_access_point_was_reached():
    mission = Mission(mission="dragon-5").begin_without_briefing()
    mission.us.press("OK")
    mission.them.press("OK")
    mission.choose_starts("H7", "J7")
    mission.game.boats[0].states["vortex"].halves = [7, 5]
    mission.us.press("N")
    assert "We: reached the access point at H6." in mission.us.text
    assert "Enemy: reached the access point at H6." in mission.them.text


def test_a_draw_by_one_blast():
    scene = Scene("A1", "A2", goal="sudden-death")
    reasons = describe_reasons(scene, scene.fire("blue torpedo A2", "torpedo"))
    assert reasons[2] == "Blue: torpedo A2. Both boats sank."


def test_a_chain_of_mines():
    scene = Scene("A1", "A6", goal="sudden-death").lay_mines("A5")
    reasons = describe_reasons(scene, scene.fire("blue torpedo A4", "torpedo"))
    assert reasons[1] == "A blast set off mines. We sank."


def test_breakdowns():
    scene = Scene(goal="sudden-death").cross_symbols("W2 W3 W4 W5 W6")
    reasons = describe_reasons(scene, scene.play("blue move W", "blue mark W1"))
    assert reasons[1] == "Enemy: 1 damage from breakdowns. The enemy sank."


def test_the_last_lab():
    labs = ("E4", "K4", "D10", "L10")
    hiding = [f"yellow base {cell}" for cell in labs]
    scene = Scene("H5", chart="dragon-3", before=hiding, defender="yellow")
    del scene.yellow.states["labs"].cells[1:]
    reasons = describe_reasons(scene, scene.fire("blue goliath E4"))
    assert reasons[1] == "Enemy: destroyed the last lab, at E4."


def test_the_two_areas_of_a_split_sea():
    scene = Scene("A1", chart=build_chart("dragon-7", {"#": "B1"}))
    reasons = describe_reasons(scene, scene.fire("yellow island A2"))
    assert reasons[0] == "Split sea, in cells: We: 1 Enemy: 222"


def test_the_last_port():
    scene = Scene("A1", chart=build_chart("india", {"p": "A3 B3 B2", "?": "H8"}))
    reasons = describe_reasons(scene, scene.play("blue move S"))
    assert reasons[0] == "We: called at every port first."
