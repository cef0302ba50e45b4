"""Small helpers over manifold3d.

A model's X runs to the player's right, Y away from the player and Z out of the face, whose
outer surface is Z = 0. A point (x, y) of `Face` is therefore (x, -y) here, and the helpers
that take a `Rect` or a `Point` make that change.
"""

from collections.abc import Iterable, Sequence

import numpy as np
from manifold3d import CrossSection, Manifold, OpType
from numpy.typing import NDArray

from sonardeck_sim.face import Rect

Point = tuple[float, float]
Vector = tuple[float, float, float]
Frame = NDArray[np.float64]  # a 4x4 rigid transform

SEGMENTS = 24
IDENTITY: Frame = np.eye(4)


def make_frame(origin: Vector, right: Vector = (1, 0, 0), up: Vector = (0, 1, 0)) -> Frame:
    """Return the transform that maps the origin, X and Y to `origin`, `right` and `up`."""
    matrix = np.eye(4)
    matrix[:3] = np.column_stack([right, up, np.cross(right, up), origin])
    return matrix


def invert_frame(motion: Frame) -> Frame:
    return np.linalg.inv(motion).astype(np.float64)


def transform_solid(solid: Manifold, motion: Frame) -> Manifold:
    return solid.transform(motion[:3])


def trim_below(solid: Manifold, plane: Frame) -> Manifold:
    """Return the part of `solid` on the +Z side of the X-Y plane of `plane`."""
    normal, origin = plane[:3, 2], plane[:3, 3]
    return solid.trim_by_plane(tuple(normal), float(normal @ origin))


FACE_DOWN = make_frame((0, 0, 0), right=(-1, 0, 0))


def translate_to(shape: CrossSection, point: Point) -> CrossSection:
    return shape.translate((point[0], -point[1]))


def make_centred_rectangle(width: float, height: float, radius: float = 0) -> CrossSection:
    """Return a rectangle centred on the origin, with corners of `radius`."""
    core = CrossSection.square((width - 2 * radius, height - 2 * radius), center=True)
    return core.offset(radius, quality=SEGMENTS) if radius else core


def make_rectangle(rect: Rect, radius: float = 0) -> CrossSection:
    return translate_to(make_centred_rectangle(rect.width, rect.height, radius), rect.centre)


def make_corner_guides(pocket: Rect, wall: float, reach: float = 10.0) -> CrossSection:
    """Return an L around each corner of `pocket`, which prints faster than a full wall."""
    outer, (x, y) = pocket.with_margin(wall), pocket.centre
    across = Rect.from_centre(x, y, outer.width + 1, pocket.height - 2 * reach)
    down = Rect.from_centre(x, y, pocket.width - 2 * reach, outer.height + 1)
    return make_rectangle(outer) - union_shapes(map(make_rectangle, (pocket, across, down)))


def make_disc(diameter: float, centre: Point = (0, 0)) -> CrossSection:
    return translate_to(CrossSection.circle(diameter / 2, SEGMENTS), centre)


def make_bar(start: Point, end: Point, width: float) -> CrossSection:
    return (make_disc(width, start) + make_disc(width, end)).hull()


def make_polygon(points: Sequence[Point]) -> CrossSection:
    return CrossSection.even_odd([np.array(points, dtype=np.float64)])


def union_shapes(shapes: Iterable[CrossSection]) -> CrossSection:
    return CrossSection.batch_boolean(list(shapes), OpType.Add)


def union_solids(solids: Iterable[Manifold]) -> Manifold:
    return Manifold.batch_boolean(list(solids), OpType.Add)


def make_prism(shape: CrossSection, z: float, other_z: float) -> Manifold:
    return shape.extrude(abs(z - other_z)).translate((0, 0, min(z, other_z)))


def get_triangles(solid: Manifold) -> NDArray[np.float64]:
    """Return every facet's vertices, with shape (facets, 3, 3)."""
    mesh = solid.to_mesh64()
    corners = np.asarray(mesh.vert_properties, dtype=np.float64)[:, :3]
    facets: NDArray[np.float64] = corners[np.asarray(mesh.tri_verts, dtype=np.int64)]
    return facets


def compute_normals_and_areas(
    facets: NDArray[np.float64],
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    cross = np.cross(facets[:, 1] - facets[:, 0], facets[:, 2] - facets[:, 0])
    lengths = np.linalg.norm(cross, axis=1)
    return cross / np.maximum(lengths, 1e-12)[:, None], lengths / 2
