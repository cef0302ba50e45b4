"""A small depth-buffer renderer, so that pictures need no screen and no graphics driver."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from manifold3d import Manifold
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw, ImageFilter, ImageFont

from enclosure.shapes import compute_normals_and_areas, get_triangles

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

OVERSAMPLE = 2
MARGIN, LABEL_COLUMN, LABEL_SIZE = 16, 170, 17  # pixels
LIGHT = np.array([-0.35, 0.6, 0.72])  # towards the light source, from the viewer's side
FACET_BITS = 24
EMPTY = -1


@dataclass(frozen=True, eq=False)
class SceneObject:
    solid: Manifold
    colour: str
    label: str = ""
    is_emissive: bool = False


def render_scene(
    objects: Sequence[SceneObject], azimuth: float, elevation: float, width: int
) -> Image.Image:
    """Render from `azimuth` degrees right of the player and `elevation` above the X-Y plane."""
    meshes = [
        get_triangles(scene_object.solid) @ _get_view_matrix(azimuth, elevation).T
        for scene_object in objects
    ]
    owners = np.repeat(np.arange(len(objects)), [len(mesh) for mesh in meshes])
    facets = np.concatenate(meshes)
    normals, _ = compute_normals_and_areas(facets)
    column = LABEL_COLUMN if any(scene_object.label for scene_object in objects) else 0
    low, high = facets.min(axis=(0, 1)), facets.max(axis=(0, 1))
    scale = (width - column - 2 * MARGIN) / (high - low)[0]
    height = math.ceil((high - low)[1] * scale) + 2 * MARGIN
    pixels = (facets - (low[0], high[1], low[2])) * (scale, -scale, scale) + (MARGIN, MARGIN, 0)
    facing = normals[:, 2] > 1e-3
    facet_indices, depth = _rasterise_facets(
        pixels[facing] * OVERSAMPLE, width * OVERSAMPLE, height * OVERSAMPLE
    )
    owner = np.where(facet_indices == EMPTY, EMPTY, owners[facing][facet_indices])
    colours = _shade_pixels(
        objects, owner, normals[facing][facet_indices], depth / scale / OVERSAMPLE
    )
    image = Image.fromarray(colours.clip(0, 255).astype(np.uint8))
    _draw_labels(image, objects, owner)
    return image.reduce(OVERSAMPLE)


def _get_view_matrix(azimuth: float, elevation: float) -> Floats:
    a, b = math.radians(azimuth), math.radians(elevation)
    right = np.array([math.cos(a), math.sin(a), 0])
    towards = np.array([math.sin(a) * math.cos(b), -math.cos(a) * math.cos(b), math.sin(b)])
    return np.array([right, np.cross(towards, right), towards])


def _expand_ranges(starts: Floats, ends: Floats) -> tuple[Integers, Integers]:
    """Return the range index and the pixel index of every pixel whose centre is in a range."""
    first = np.ceil(starts - 0.5).astype(np.int64)
    counts = np.maximum(np.ceil(ends - 0.5).astype(np.int64) - first, 0)
    index = np.repeat(np.arange(len(counts)), counts)
    return index, first[index] + np.arange(len(index)) - (np.cumsum(counts) - counts)[index]


def _rasterise_facets(facets: Floats, width: int, height: int) -> tuple[Integers, Floats]:
    """Return the nearest facet at each pixel, and its depth."""
    by_height = np.take_along_axis(facets, facets[:, :, 1].argsort(axis=1)[:, :, None], axis=1)
    facet, row = _expand_ranges(by_height[:, 0, 1], by_height[:, 2, 1])
    top, middle, bottom = by_height[facet].transpose(1, 0, 2)
    y = row[:, None] + 0.5

    def intersect_edge(a: Floats, b: Floats) -> Floats:
        return np.asarray(a + (b - a) * (y - a[:, 1:2]) / np.maximum((b - a)[:, 1:2], 1e-9))

    long_edge = intersect_edge(top, bottom)
    short_edge = np.where(
        y < middle[:, 1:2], intersect_edge(top, middle), intersect_edge(middle, bottom)
    )
    left, right = np.where(
        long_edge[:, :1] < short_edge[:, :1], (long_edge, short_edge), (short_edge, long_edge)
    )
    span, x = _expand_ranges(left[:, 0], right[:, 0])
    slope = (right[:, 2] - left[:, 2]) / np.maximum(right[:, 0] - left[:, 0], 1e-9)
    z = left[span, 2] + slope[span] * (x + 0.5 - left[span, 0])
    # Depth and facet share one integer, so that a single maximum picks both.
    nearest: Integers = np.full(width * height, EMPTY)
    np.maximum.at(
        nearest, row[span] * width + x, (z * 256).astype(np.int64) << FACET_BITS | facet[span]
    )
    nearest = nearest.reshape(height, width)
    facet_indices = np.where(nearest == EMPTY, EMPTY, nearest & ((1 << FACET_BITS) - 1))
    return facet_indices, (nearest >> FACET_BITS) / 256


def _shade_pixels(
    objects: Sequence[SceneObject], owner: Integers, normal: Floats, depth_mm: Floats
) -> Floats:
    """Apply directional light and ambient occlusion, and outline creases and silhouettes."""
    paint = np.array(
        [ImageColor.getrgb(scene_object.colour) for scene_object in objects], dtype=float
    )[owner]
    light = 0.55 + 0.55 * (normal @ LIGHT).clip(0)
    depth = np.where(owner == EMPTY, 0, depth_mm)
    occlusion = np.zeros_like(depth)
    for radius in (5, 12):
        for axis in (0, 1):
            curvature = np.roll(depth, radius, axis) + np.roll(depth, -radius, axis) - 2 * depth
            occlusion += curvature.clip(0, 3)
    blurred = Image.fromarray((occlusion * 20).astype(np.uint8)).filter(ImageFilter.BoxBlur(3))
    light *= 1 - np.asarray(blurred) / 800
    edge = np.zeros(owner.shape, dtype=bool)
    for axis in (0, 1):
        edge |= (normal * np.roll(normal, 1, axis)).sum(axis=2) < 0.8
        edge |= np.abs(np.roll(depth, 1, axis) + np.roll(depth, -1, axis) - 2 * depth) > 0.8
    light = np.where(
        np.array([scene_object.is_emissive for scene_object in objects])[owner],
        1,
        light * (1 - 0.45 * edge),
    )
    return np.asarray(np.where((owner == EMPTY)[:, :, None], 255, paint * light[:, :, None]), float)


def _draw_labels(image: Image.Image, objects: Sequence[SceneObject], owner: Integers) -> None:
    """Draw a column of labels on the right, each with a leader line to its object."""
    anchors = []
    for index, scene_object in enumerate(objects):
        if scene_object.label:
            mask = owner == index
            if not mask.any():
                continue
            for axis in (0, 1) * 4:  # erode, so that the line ends clearly inside
                inner = mask & np.roll(mask, 2, axis) & np.roll(mask, -2, axis)
                mask = inner if inner.any() else mask
            rows, columns = np.nonzero(mask)
            best = np.argmax(columns - 0.6 * np.abs(rows - np.median(rows)))
            anchors.append((int(rows[best]), int(columns[best]), scene_object.label))
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(LABEL_SIZE * OVERSAMPLE)
    x, y, step = image.width - LABEL_COLUMN * OVERSAMPLE, 0.0, 1.4 * LABEL_SIZE * OVERSAMPLE
    for rank, (row, column, label) in enumerate(sorted(anchors)):
        y = min(max(row, y + step), image.height - (len(anchors) - rank) * step)
        draw.line([(column, row), (x, y)], fill="#d9480f", width=OVERSAMPLE)
        draw.circle((column, row), 3 * OVERSAMPLE, fill="#d9480f")
        draw.text((x + 6 * OVERSAMPLE, y), label, fill="black", font=font, anchor="lm")
