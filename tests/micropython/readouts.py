"""Prints the answer to every readout request, after one move."""

import json

from sonardeck_sim.virtual.feed import ConsoleFeed
from sonardeck_sim.virtual.narration import READOUT_REQUESTS
from tests.support.tables import SeatedTable


def collect_readouts():
    player, feed, texts = SeatedTable().dive().blue[0], ConsoleFeed(), []
    feed.collect_changes(player.board)
    player.press("N TORPEDO S OK")
    for request in READOUT_REQUESTS:
        player.board.request_readout(request)
        texts += [item["text"] for item in feed.collect_changes(player.board)["narration"]]
    return texts


if __name__ == "__main__":
    print(json.dumps(collect_readouts()))
