"""What a seat says to a player who cannot see it."""

import json

import pytest

from sonardeck.console.ui.page import RADIO_AID_PAGE, TRAINING_PAGE, open_large_page
from sonardeck_sim.virtual.feed import ConsoleFeed
from sonardeck_sim.virtual.narration import READOUT_REQUESTS
from sonardeck_sim.virtual.page_input import apply_page_input
from tests.micropython.readouts import collect_readouts
from tests.support.tables import SeatedTable
from tests.support.unix_port import ROOT, run_micropython


class Listener:
    def __init__(self, player):
        self.player, self.feed = player, ConsoleFeed()
        self.collect_texts()

    def collect_texts(self):
        utterances = self.feed.collect_changes(self.player.board).get("narration", [])
        return [utterance["text"] for utterance in utterances]

    def press(self, legends):
        self.player.press(legends)
        return " ".join(self.collect_texts())

    def read(self, request):
        self.collect_texts()
        apply_page_input(self.player.board, {"read": request})
        [text] = self.collect_texts()
        return text


def test_each_event_and_each_refusal_is_said_once():
    seated = SeatedTable().dive()
    listener = Listener(seated.blue[0])
    for system in ("MINE", "DRONE"):  # The same heading twice leaves the screen unchanged.
        seated.yellow[0].press(f"E {system} OK")
        assert listener.collect_texts() == ["Enemy: East"]
    seated.wait(12)  # The news ages.
    assert listener.collect_texts() == []
    assert "FIRST MATE" in listener.press("N")
    listener.press("MINE OK")
    refusal = listener.press("S")
    assert "route" in refusal
    assert listener.press("S") == refusal


def test_a_list_says_only_the_row_that_changed():
    listener = Listener(SeatedTable().blue[0])
    text = listener.press("S")
    assert text.startswith("Mate: ")
    assert "LOBBY" not in text
    assert listener.read("screen").startswith("LOBBY. BLUE 1. Mate: YOU.")


def test_the_readouts_follow_the_boat():
    seated = SeatedTable().dive()
    listener = Listener(seated.blue[0])
    listener.press("N TORPEDO S OK")
    assert listener.read("position") == (
        "We are at H7, in sector 5. Open headings: North. Our hull: 4 of 4. The enemy's: 4."
    )
    assert "Torpedo: 1 of 3, broken." in listener.read("gauges")
    assert listener.read("breakdowns").startswith("Broken: mine, torpedo. To mend that, head")
    assert listener.read("cursor").startswith("H7, sector 5: our boat")
    assert "East: land." in listener.read("cursor")
    assert listener.read("east") == "I7, sector 5: land."
    assert listener.read("east").startswith("J7")
    assert "Our route, which fades with age: H8." in listener.read("lights")
    count = seated.blue[0].board.console.state.snapshot.suspects.bit_count()
    assert listener.read("enemy").startswith(f"The enemy can be in {count} cells: ")
    assert "4 of 4" in listener.read("screen")


def test_on_paper_help_no_readout_tells_a_crewmates_sheet():
    seated = SeatedTable(4, 1).set_options({"help": "paper"}).dive()
    captain, _, _, radio = (Listener(player) for player in seated.blue)
    assert captain.read("gauges") == "Ask the First Mate for the gauges."
    assert captain.read("breakdowns") == "Ask the Engineer for the breakdowns."
    assert captain.read("enemy") == "No cell is marked where the enemy may be."
    assert radio.read("position").startswith("Ask the Captain for our position.")
    assert not [
        request for request in READOUT_REQUESTS if "our boat" in radio.read(request).lower()
    ]


@pytest.mark.parametrize(
    ("page", "legends", "topic", "expected"),
    [
        (TRAINING_PAGE, "OK", "gauges", "Mine: 0 of 3."),
        (RADIO_AID_PAGE, "OK N N", "enemy", "The enemy can be in"),
        (None, "", "position", "no boat at sea"),
    ],
)
def test_every_readout_works_outside_a_game(page, legends, topic, expected):
    seated = SeatedTable()
    console = seated.blue[0].board.console
    if page:
        open_large_page(console.state, page)
    else:
        console.open_uboat()
    console.redraw()
    seated.table.settle()
    listener = Listener(seated.blue[0])
    listener.press(legends)
    texts = {request: listener.read(request) for request in READOUT_REQUESTS}
    assert expected in texts[topic]


def test_micropython_gives_the_same_readouts():
    assert json.loads(run_micropython(ROOT / "tests/micropython/readouts.py")) == collect_readouts()


def test_an_unknown_readout_is_refused():
    with pytest.raises(ValueError, match="'read' must be one of position"):
        apply_page_input(SeatedTable().blue[0].board, {"read": ["position"]})
