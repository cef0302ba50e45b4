"""Checks that no snapshot sent to a team depends on the other team's secrets."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from sonardeck.hub import Hub
from sonardeck.link.packing import pack_snapshot
from sonardeck.rules.cells import OFF_CHART
from sonardeck.rules.orders import TEAMS
from sonardeck.rules.state import Boat
from sonardeck.table.snapshot import NO_REQUEST

from .ledger import Divergence


def check_snapshot_secrecy(hub: Hub, team: int, body: bytearray) -> None:
    """Raise Divergence unless `body` can be rebuilt with the other team's secrets erased."""
    with _erase_secrets(hub, 1 - team):
        snapshot = hub.publishers[team].build_snapshot()
        expected_body = pack_snapshot(snapshot)
    if body != expected_body:
        raise Divergence(f"a snapshot for {TEAMS[team]} depends on the other team's secrets")
    for event in filter(None, [*snapshot.news, snapshot.clue]):
        if not event.heard_by(team):
            raise Divergence(f"a snapshot for {TEAMS[team]} has the secret event {event.kind!r}")


@contextmanager
def _erase_secrets(hub: Hub, team: int) -> Iterator[None]:
    """Reset the team's private state to its initial values, and restore it on exit."""
    table, match = hub.table, hub.table.match
    standings = table.campaign.standings[:]
    standings[team] = b""
    replacements: list[tuple[object, dict[str, object]]] = [
        (table.campaign, {"standings": standings}),
        (table.crews[team], {"pin": OFF_CHART, "requested_system": NO_REQUEST}),
    ]
    if match:
        boat, blank_boat = match.game.boats[team], Boat(match.game.setup)
        if match.game.winner is not None:  # the ending page reveals these two
            blank_boat.route, blank_boat.mines = boat.route, boat.mines
        replacements += [(boat, vars(blank_boat)), (match.plotters[team], {"legs": []})]
    with ExitStack() as stack:
        for target, values in replacements:
            for name, value in values.items():
                stack.callback(setattr, target, name, getattr(target, name))
                setattr(target, name, value)
        yield
