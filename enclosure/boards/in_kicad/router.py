"""A two-layer router: an A* search on a grid, one net after another.

Its clearances exceed the design rules, and KiCad's own check verifies the result.
"""

import heapq
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, product

Point = tuple[float, float]
Node = tuple[int, int, int]  # layer, column, row
Distance = Callable[[float, float], float]

TOP, BOTTOM = LAYERS = (0, 1)
PITCH = 0.635  # a quarter of a pin pitch, so that a track can pass between two pins
CLEARANCE, EDGE_CLEARANCE = 0.3, 0.6
SIGNAL_WIDTH, VIA_WIDTH = 0.25, 0.8
NO_NET = ""  # the owner of a node that no track may use

STEPS = [(across, down) for across, down in product((-1, 0, 1), repeat=2) if across or down]
# In grid steps. Tracks run across on top and down underneath, so that few block each other.
VIA_COST, TURN_COST, OFF_AXIS_COST = 14.0, 1.5, 0.8


class NoRouteError(Exception):
    def __init__(self, request: "Request") -> None:
        super().__init__(f"no route for a {request.width} mm track on net {request.net}")
        self.request = request


@dataclass(frozen=True)
class Pad:
    """A rectangle with round corners, which describes a circle and an oval too."""

    net: str
    centre: Point
    size: Point
    radius: float
    layers: tuple[int, ...]

    def get_distance(self, x: float, y: float) -> float:
        dx = abs(x - self.centre[0]) - self.size[0] / 2 + self.radius
        dy = abs(y - self.centre[1]) - self.size[1] / 2 + self.radius
        return math.hypot(max(dx, 0), max(dy, 0)) - self.radius


@dataclass(frozen=True)
class Request:
    """Pads to be joined to each other, and to whatever tracks their net already has."""

    net: str
    width: float
    pads: Sequence[Pad]


@dataclass(frozen=True)
class Track:
    net: str
    layer: int
    start: Point
    end: Point
    width: float

    def get_distance(self, x: float, y: float) -> float:
        (x0, y0), (x1, y1) = self.start, self.end
        fraction = ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / ((x1 - x0) ** 2 + (y1 - y0) ** 2)
        fraction = min(max(fraction, 0), 1)
        return (
            math.hypot(x - x0 - fraction * (x1 - x0), y - y0 - fraction * (y1 - y0))
            - self.width / 2
        )


class Router:
    def __init__(
        self, outline: Sequence[Point], pads: Sequence[Pad], origin: Point, widths: set[float]
    ) -> None:
        self.tracks: list[Track] = []
        self.vias: list[tuple[str, Point]] = []
        self._origin = origin
        self._reached: dict[str, set[Node]] = {}
        # For each width of track, the one net that may still use a node. Others are free.
        self._owners: dict[float, dict[Node, str]] = {w: {} for w in (*widths, VIA_WIDTH)}
        for start, end in pairwise([*outline, outline[0]]):
            edge = Track(NO_NET, TOP, start, end, 2 * (EDGE_CLEARANCE - CLEARANCE))
            self._reserve_area(NO_NET, LAYERS, (start, end), edge.width, edge.get_distance)
        for pad in pads:
            self._reserve_pad(pad)

    def route_net(self, request: Request) -> None:
        """Extend the net's tree of tracks to the nearest pad, until all are connected."""
        pending = list(request.pads)
        tree = self._reached.setdefault(request.net, set())
        if not tree:
            tree.update(self._get_pad_nodes(pending.pop(0)))
        while pending:
            pad = min(
                pending, key=lambda p: min(math.dist(p.centre, self._get_point(n)) for n in tree)
            )
            pending.remove(pad)
            if tree.isdisjoint(self._get_pad_nodes(pad)):
                path = self._find_path(request, tree, self._get_pad_nodes(pad))
                self._add_path(request, path)
                tree.update(path)
            tree.update(self._get_pad_nodes(pad))

    def _get_point(self, node: Node) -> Point:
        return self._origin[0] + node[1] * PITCH, self._origin[1] + node[2] * PITCH

    def _find_nearest_cell(self, x: float, y: float) -> tuple[int, int]:
        return round((x - self._origin[0]) / PITCH), round((y - self._origin[1]) / PITCH)

    def _get_pad_nodes(self, pad: Pad) -> list[Node]:
        """Return the centre of a drilled pad, or every node on a surface-mount pad."""
        column, row = self._find_nearest_cell(*pad.centre)
        if pad.layers == LAYERS:
            return [(layer, column, row) for layer in LAYERS]
        nodes = [(pad.layers[0], column + dx, row + dy) for dx, dy in [(0, 0), *STEPS]]
        return [node for node in nodes if pad.get_distance(*self._get_point(node)) < 0.01]

    def _reserve_pad(self, pad: Pad) -> None:
        self._reserve_area(
            pad.net, pad.layers, [pad.centre], max(pad.size), pad.get_distance, is_pad=True
        )

    def _reserve_area(
        self,
        net: str,
        layers: Sequence[int],
        points: Sequence[Point],
        size: float,
        distance: Distance,
        is_pad: bool = False,
    ) -> None:
        """Reserve the nodes around a shape for `net`. No via may lie in a pad."""
        margin = size / 2 + CLEARANCE + max(self._owners) / 2
        xs, ys = zip(*points)
        left, top = self._find_nearest_cell(min(xs) - margin, min(ys) - margin)
        right, bottom = self._find_nearest_cell(max(xs) + margin, max(ys) + margin)
        for column, row in product(range(left, right + 1), range(top, bottom + 1)):
            gap = distance(*self._get_point((TOP, column, row))) - CLEARANCE
            for width, owners in self._owners.items():
                if gap < width / 2:
                    owner = NO_NET if is_pad and width == VIA_WIDTH else net
                    for node in ((layer, column, row) for layer in layers):
                        owners[node] = owner if owners.get(node, owner) == owner else NO_NET

    def _find_path(self, request: Request, tree: set[Node], starts: list[Node]) -> list[Node]:
        """Return the cheapest path from `starts` to `tree`."""
        net, owners = request.net, self._owners[request.width]
        _, x, y = min(sorted(tree), key=lambda node: math.dist(node[1:], starts[0][1:]))
        queue: list[tuple[float, float, Node, Node]] = [
            (0, 0, node, node) for node in starts if owners.get(node, net) == net
        ]
        came_from: dict[Node, Node] = {}
        while queue:
            _, cost, node, previous = heapq.heappop(queue)
            if node in came_from:
                continue
            came_from[node] = previous
            if node in tree:
                path = [node]
                while came_from[path[-1]] != path[-1]:
                    path.append(came_from[path[-1]])
                return path
            for neighbour, step_cost in self._iter_moves(request, node, previous):
                if neighbour not in came_from and owners.get(neighbour, net) == net:
                    estimate = cost + step_cost + math.hypot(neighbour[1] - x, neighbour[2] - y)
                    heapq.heappush(queue, (estimate, cost + step_cost, neighbour, node))
        raise NoRouteError(request)

    def _iter_moves(
        self, request: Request, node: Node, previous: Node
    ) -> Iterator[tuple[Node, float]]:
        layer, column, row = node
        free = self._owners[request.width]
        heading = column - previous[1], row - previous[2]
        for step in STEPS:
            is_gentle = step[0] * heading[0] + step[1] * heading[1] >= 0
            # A diagonal between two free nodes can still cut the corner of a pad.
            beside = (layer, column + step[0], row), (layer, column, row + step[1])
            if is_gentle and all(free.get(other, request.net) == request.net for other in beside):
                off_axis = step[1] if layer == TOP else step[0]
                cost = math.hypot(*step) + OFF_AXIS_COST * abs(off_axis)
                cost += TURN_COST * math.dist(step, heading)
                yield (layer, column + step[0], row + step[1]), cost
        # One via cannot carry a power track's current, so those change layer only at a pin.
        owners = (self._owners[VIA_WIDTH].get((side, column, row), request.net) for side in LAYERS)
        if request.width <= VIA_WIDTH and all(owner == request.net for owner in owners):
            yield (1 - layer, column, row), VIA_COST

    def _add_path(self, request: Request, path: list[Node]) -> None:
        bends = [
            node
            for before, node, after in zip(path, path[1:], path[2:])
            if any(b - a != c - b for a, b, c in zip(before, node, after))
        ]
        for start_node, end_node in pairwise([path[0], *bends, path[-1]]):
            start, end = self._get_point(start_node), self._get_point(end_node)
            if start_node[0] != end_node[0]:
                self.vias.append((request.net, start))
                via = Pad(request.net, start, (VIA_WIDTH, VIA_WIDTH), VIA_WIDTH / 2, LAYERS)
                self._reserve_pad(via)
            elif start_node != end_node:
                track = Track(request.net, start_node[0], start, end, request.width)
                self.tracks.append(track)
                self._reserve_area(
                    track.net, [track.layer], (start, end), track.width, track.get_distance
                )


def route_all(
    outline: Sequence[Point], pads: Sequence[Pad], origin: Point, requests: Sequence[Request]
) -> Router:
    """Route `requests`, power tracks first. A net that fails moves to the front for the next
    attempt.
    """
    order = list(requests)
    attempts_left = 12
    while True:
        router = Router(outline, pads, origin, {request.width for request in order})
        try:
            for request in sorted(order, key=lambda request: request.width == SIGNAL_WIDTH):
                router.route_net(request)
        except NoRouteError as error:
            attempts_left -= 1
            if not attempts_left:
                raise
            order.remove(error.request)
            order.insert(0, error.request)
        else:
            return router
