"""The flat-pack console and hub: the printed ones' layout, rebuilt in sheet."""

from collections.abc import Sequence
from dataclasses import replace

from enclosure.dimensions import Dimensions
from enclosure.flatpack import plates
from enclosure.flatpack.plates import Kit, Plate, make_horizontal_plate, make_vertical_plate
from enclosure.model import bought, caps, chart, deck, hood
from enclosure.model.assembly import Component
from enclosure.model.board import MountedBoard
from enclosure.model.box import BOOTSEL_HOLE, POST, Box
from enclosure.model.hub import HubPlan
from enclosure.model.plan import Plan
from enclosure.shapes import (
    make_centred_rectangle,
    make_disc,
    make_frame,
    make_prism,
    make_rectangle,
    transform_solid,
    union_shapes,
    union_solids,
)
from sonardeck.keys import LEGENDS
from sonardeck_sim.face import Rect

BRACE_TAB = 2.0
STRIP_END = 3.0  # how far a baffle strip runs past the last one that it crosses


def adapt_to_sheet(dimensions: Dimensions) -> Dimensions:
    thin, thick = dimensions.thin_sheet, dimensions.sheet
    return replace(
        dimensions,
        bezel=thin,
        key_plate=thin,
        wall=thick,
        carrier=thick,
        hub_standoff=2 * thick,
    )


def build_console(printed_dimensions: Dimensions) -> Kit:
    plan = Plan(adapt_to_sheet(printed_dimensions))
    dimensions = plan.dimensions
    components = bought.build_console_components(plan)
    inner = [_build_shelf(plan, components), *_build_braces(plan)]
    box = _build_box(dimensions, plan.box, plan.board, inner)
    hood_plates = _build_hood(plan)
    outline = make_rectangle(plan.box.plan) - make_rectangle(plan.window) - deck.make_openings(plan)
    texts = (
        plan.get_chart_texts()
        + plan.get_sector_texts()
        + plan.get_key_texts()
        + plan.get_sector_maps()
    )
    texts += plan.get_link_texts()
    face = make_horizontal_plate("face", outline, 0, dimensions.thin_sheet, texts)
    tops = [
        make_horizontal_plate(
            f"cap top {legend}",
            caps.make_outline(plan, code),
            caps.TOP + dimensions.thin_sheet,
            dimensions.thin_sheet,
            caps.get_legend(plan, code),
        )
        for code, legend in enumerate(LEGENDS)
    ]
    pieces = [
        face.cut_slots(box + hood_plates),
        *box,
        *inner,
        *hood_plates,
        *tops,
        *_build_baffle(plan),
    ]
    return Kit("flat-pack console", pieces, components)


def build_hub(printed_dimensions: Dimensions) -> Kit:
    plan = HubPlan(adapt_to_sheet(printed_dimensions))
    dimensions = plan.dimensions
    box = _build_box(dimensions, plan.box, plan.board, [])
    top = make_horizontal_plate(
        "top",
        make_rectangle(plan.box.plan) - plan.make_openings(),
        0,
        dimensions.thin_sheet,
        plan.get_texts(),
    )
    pieces = [top.cut_slots(box), *box, *_build_spacers(dimensions, plan.board)]
    return Kit("flat-pack hub", pieces, plan.build_components())


def _build_box(
    dimensions: Dimensions, box: Box, board: MountedBoard, inner: Sequence[Plate]
) -> list[Plate]:
    ports = [
        transform_solid(
            make_prism(make_centred_rectangle(port.width, port.height, radius=2), 1, -5), port.frame
        )
        for port in board.get_ports(box).values()
    ]
    walls = [
        wall.cut_slots(inner).cut_ports(ports)
        for wall in plates.build_walls(box, dimensions.sheet, dimensions.thin_sheet).values()
    ]
    bootsel_hole = make_prism(make_disc(BOOTSEL_HOLE, board.bootsel), 0, -2 * box.get_depth(0))
    return [*walls, plates.build_floor(box, dimensions.sheet, walls).cut_holes([bootsel_hole])]


def _build_spacers(dimensions: Dimensions, board: MountedBoard) -> list[Plate]:
    """Return the washers, glued in pairs, that hold the hub board's screws."""
    return [
        make_horizontal_plate(
            f"spacer {layer + 1}.{n}",
            make_disc(POST + 0.8, p) - make_disc(dimensions.pilot_hole, p),
            board.top + (layer + 1) * dimensions.sheet,
            dimensions.sheet,
        )
        for layer in range(2)
        for n, p in enumerate(board.screws, 1)
    ]


def _build_shelf(plan: Plan, components: Sequence[Component]) -> Plate:
    """Return the plate under the panel, with openings for its leads."""
    thickness, width = plan.dimensions.sheet, plan.face.width
    length = plan.seam + thickness / 2
    outline = make_rectangle(Rect(thickness, thickness, width - 2 * thickness, length - thickness))
    outline += union_shapes(
        plates.make_tabs(Rect(x, 0, thickness, length), (0.25, 0.75))
        for x in (0, width - thickness)
    )
    leads = next(component for component in components if component.name == "panel leads")
    outline -= leads.solid.project().offset(2)
    return make_horizontal_plate("shelf", outline, plan.carrier_top, thickness)


def _build_braces(plan: Plan) -> list[Plate]:
    """Return a beam across the shelf's front edge, and a brace between each two rows of keys."""
    thickness, top, width = plan.dimensions.sheet, -plan.dimensions.thin_sheet, plan.face.width
    footprint = Rect(thickness, plan.seam - thickness / 2, width - 2 * thickness, thickness)
    pieces = [
        make_vertical_plate(
            "beam", footprint, make_prism(make_rectangle(footprint), top, plan.carrier_top)
        )
    ]
    for n, y in enumerate(plan.row_gap_ys, 1):
        footprint = Rect(0, y - thickness / 2, width, thickness)
        between = Rect(thickness, footprint.y, width - 2 * thickness, thickness)
        solid = make_prism(make_rectangle(footprint), top, top - BRACE_TAB)
        solid += make_prism(make_rectangle(between), top, deck.RIB_BOTTOM)
        pieces.append(make_vertical_plate(f"brace {n}", footprint, solid))
    return pieces


def _build_hood(plan: Plan) -> list[Plate]:
    thickness, area, length = (
        plan.dimensions.thin_sheet,
        hood.get_footprint(plan),
        hood.get_rear_length(plan),
    )
    # It starts a little way up its slope, so that its square edge clears the face.
    outline = make_rectangle(
        Rect(area.x + thickness, -length, area.width - 2 * thickness, length - thickness)
    )
    outline += make_rectangle(Rect(area.x, -length * 2 / 3, area.width, length / 3))
    rear = Plate(
        "hood rear",
        outline,
        hood.get_rear_wall_frame(plan) @ make_frame((0, 0, thickness)),
        thickness,
    )
    pieces = [rear]
    for name, side in zip(("hood left", "hood right"), hood.get_sides(plan, thickness)):
        tabs = make_prism(union_shapes(map(make_rectangle, hood.get_tabs(side))), 0, -thickness - 3)
        pieces.append(
            make_vertical_plate(name, side, hood.build_side_wall(plan, side) + tabs).cut_slots(
                [rear]
            )
        )
    return pieces


def _build_baffle(plan: Plan) -> list[Plate]:
    """Return card strips with cross-lap joints. A sector's wall is two strips side by side."""
    dimensions, panel = plan.dimensions, plan.face.panel
    starts = [
        offset + shift
        for offset, is_double in [(0.0, False), *plan.get_grid_walls(), (dimensions.panel, False)]
        for shift in ((-dimensions.card, 0) if is_double else (-dimensions.card / 2,))
    ]
    extent = panel.with_margin(STRIP_END)
    across = [Rect(extent.x, panel.y + start, extent.width, dimensions.card) for start in starts]
    down = [Rect(panel.x + start, extent.y, dimensions.card, extent.height) for start in starts]
    top, bottom = plan.baffle_top, plan.panel_top
    reliefs = make_prism(
        chart.make_reliefs(plan), bottom - 1, bottom + dimensions.panel_capacitor + dimensions.fit
    )
    strips = []
    for name, footprints, crossing, end in (
        ("across", across, down, top + 1),
        ("down", down, across, bottom - 1),
    ):
        slots = make_prism(
            union_shapes(make_rectangle(f.with_margin(1e-4)) for f in crossing),
            (top + bottom) / 2,
            end,
        )
        cut = union_solids([slots, reliefs])
        strips += [
            make_vertical_plate(
                f"strip {name} {n}", f, make_prism(make_rectangle(f), top, bottom) - cut
            )
            for n, f in enumerate(footprints, 1)
        ]
    return strips
