"""What can be seen of the chart past the hood, counted by a ray from each cell to an eye."""

from dataclasses import dataclass
from itertools import product

import numpy as np
from manifold3d import Manifold

from enclosure.model.plan import CHART_CELLS, Plan
from enclosure.shapes import Point, invert_frame


@dataclass(frozen=True)
class Eye:
    """An eye position, in millimetres from the point of the table under the panel's centre."""

    distance: float  # away from the player
    height: float
    lateral: float = 0.0


SEATED_OPPONENT = Eye(750, 470)
STANDING_OPPONENT = Eye(750, 800)
PLAYER = Eye(-400, 470)  # about 20 cm in front of the console
LEANING_PLAYER = Eye(-300, 450)


def is_visible(plan: Plan, hood: Manifold, point: Point, eye: Eye) -> bool:
    table, (x, y) = plan.box.floor_frame, plan.face.panel.centre
    middle = invert_frame(table) @ np.array([x, -y, 0, 1])
    position = table @ np.array([x + eye.lateral, middle[1] + eye.distance, eye.height, 1])
    return not hood.ray_cast((point[0], -point[1], -plan.dimensions.bezel), tuple(position[:3]))


def count_visible_cells(plan: Plan, hood: Manifold, eye: Eye, side: int = CHART_CELLS) -> int:
    cells = product(range(side), repeat=2)
    return sum(is_visible(plan, hood, plan.get_cell_centre(*cell), eye) for cell in cells)
