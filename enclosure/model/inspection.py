"""The checks that every model passes before it is written. Each yields a message per fault."""

import math
from collections.abc import Iterator
from itertools import combinations

import numpy as np
from manifold3d import Manifold

from enclosure.dimensions import MIN_WALL, Dimensions
from enclosure.model.assembly import Assembly, Part
from enclosure.shapes import compute_normals_and_areas, get_triangles

TOLERANCE = 0.01  # mm: curves are tessellated
VOLUME_TOLERANCE = 0.01  # mm3: coincident surfaces leave rounding error
MAX_OVERHANG_SINE = math.sin(math.radians(46))
MAX_UNSUPPORTED_LENGTH = 1.5  # mm: of a horizontal ceiling, from its support
# Two surfaces make a wall if within 45 degrees of parallel, and else a corner.
WALL_MAX_COSINE = -0.7


def find_faults(assembly: Assembly, dimensions: Dimensions) -> list[str]:
    faults = [*check_overlaps(assembly), *check_clearances(assembly)]
    for part in assembly.parts:
        faults += [
            *check_connectivity(part),
            *check_bed_fit(part, dimensions.bed),
            *check_wall_thickness(part),
            *check_overhangs(part),
        ]
    return faults


def check_connectivity(part: Part) -> Iterator[str]:
    count = len(part.on_bed.decompose())
    if count != 1:
        yield f"{part.name} is in {count} pieces"


def check_bed_fit(part: Part, bed: float) -> Iterator[str]:
    *_, width, length, _ = part.on_bed.bounding_box()
    if max(width, length) > bed:
        yield f"{part.name} is {width:.0f} x {length:.0f} mm, too large for a {bed:g} mm bed"


def check_overlaps(assembly: Assembly) -> Iterator[str]:
    for (name, solid), (other_name, other) in combinations(assembly.solids.items(), 2):
        if (
            _are_bounds_near(solid, other, 0)
            and (shared := (solid ^ other).volume()) > VOLUME_TOLERANCE
        ):
            yield f"{name} and {other_name} overlap by {shared:.2f} mm3"


def check_clearances(assembly: Assembly) -> Iterator[str]:
    for rule in assembly.clearances:
        pairs = {
            tuple(sorted((first, second)))
            for first in assembly.solids
            for second in assembly.solids
            if first != second
            and first.startswith(rule.first_prefix)
            and second.startswith(rule.second_prefix)
        }
        if not pairs:
            yield f"no pair of solids matches {rule.first_prefix!r} and {rule.second_prefix!r}"
        for first, second in sorted(pairs):
            a, b = assembly.solids[first], assembly.solids[second]
            if (
                _are_bounds_near(a, b, rule.gap)
                and (gap := a.min_gap(b, rule.gap)) < rule.gap - TOLERANCE
            ):
                yield f"{first} is {gap:.2f} mm from {second} and needs {rule.gap:g}"


def _are_bounds_near(first: Manifold, second: Manifold, gap: float) -> bool:
    a, b = first.bounding_box(), second.bounding_box()
    return all(a[i] < b[i + 3] + gap and b[i] < a[i + 3] + gap for i in range(3))


def check_wall_thickness(part: Part) -> Iterator[str]:
    """Cast a ray inwards from each facet's centroid. Lettering needs MIN_WALL under it."""
    facets = get_triangles(part.body)
    normals, areas = compute_normals_and_areas(facets)
    is_significant = areas > 1e-3
    for centroid, normal in zip(facets.mean(axis=1)[is_significant], normals[is_significant]):
        hits = part.body.ray_cast(
            centroid - normal * 1e-4, centroid - normal * (MIN_WALL - TOLERANCE)
        )
        if hits and normal @ hits[0].normal < WALL_MAX_COSINE:
            thickness = math.dist(centroid, hits[0].position)
            x, y, z = centroid
            yield f"{part.name} is {thickness:.2f} mm thick at x={x:.1f}, y={-y:.1f}, z={z:.1f}"
            break
    if (
        part.texts
        and (part.make_grooves(part.text_depth + MIN_WALL - TOLERANCE) - part.body).volume()
        > VOLUME_TOLERANCE
    ):
        yield f"{part.name} has less than {MIN_WALL} mm under its lettering"


def check_overhangs(part: Part) -> Iterator[str]:
    """Allow slopes up to 45 degrees, and ceilings within MAX_UNSUPPORTED_LENGTH of a support."""
    solid = part.on_bed
    facets = get_triangles(solid)
    normals, areas = compute_normals_and_areas(facets)
    heights = facets[:, :, 2].max(axis=1)
    is_overhang = (normals[:, 2] < -MAX_OVERHANG_SINE) & (heights > TOLERANCE) & (areas > 1e-3)
    is_horizontal = normals[:, 2] < -0.9999
    fault_heights = list(heights[is_overhang & ~is_horizontal])
    for z in np.unique(heights[is_overhang & is_horizontal].round(2)):
        supported = solid.slice(z - 2 * TOLERANCE).offset(MAX_UNSUPPORTED_LENGTH, quality=12)
        if (solid.slice(z + 2 * TOLERANCE) - supported).area() > 0.05:
            fault_heights.append(z)
    if fault_heights:
        yield f"{part.name} would need support {min(fault_heights):.1f} mm above the bed"
