"""The layout of build/enclosure/."""

import shutil
from pathlib import Path

from enclosure import order_files
from enclosure.breadboard import drawings as breadboard
from enclosure.design import Design
from enclosure.flatpack import laser, paper
from enclosure.model import export
from enclosure.model.plan import Plan
from enclosure.pictures import scenes, screens
from enclosure.schematic import page as wiring_page
from enclosure.shopping import lists, power
from enclosure.wiring import circuits


def write_outputs(design: Design, output_directory: Path) -> None:
    # Nesting can raise DimensionError, so it runs before any file is written.
    sheets = {name: laser.nest_kit(kit, design.dimensions) for name, kit in design.flat.items()}
    for name, model in design.printed.items():
        export.write_all(model.parts, _make_directory(output_directory / "print" / name))
    flat = _make_directory(output_directory / "flat")
    for name, kit in design.flat.items():
        # Sheets are named by thickness, so an earlier run's would not be overwritten.
        for stale in [*flat.glob(f"{name}-*mm-*.svg"), *flat.glob(f"{name}-*mm-*.dxf")]:
            stale.unlink()
        for title, sheet in sheets[name].items():
            laser.write_svg(sheet, design.dimensions, flat / f"{name}-{title}.svg")
            laser.write_dxf(sheet, flat / f"{name}-{title}.dxf")
        paper.write_pdf(kit, flat / f"{name}-template.pdf")
    write_drawings(_make_directory(output_directory / "wiring"))
    (output_directory / "wiring" / "wiring.md").write_text(
        wiring_page.format_page(pictures=""), encoding="utf-8"
    )
    if uses_committed_boards(design):
        shutil.copytree(
            order_files.COMMITTED_DIRECTORY, output_directory / "boards", dirs_exist_ok=True
        )
    _write_lists(design, _make_directory(output_directory / "parts"))
    write_pictures(design, _make_directory(output_directory / "pictures"))


def uses_committed_boards(design: Design) -> bool:
    """Return whether the committed boards fit `design`. A few sizes, such as key pitch, change
    them.
    """
    return all(map(order_files.is_current, design.boards.values()))


def _make_directory(path: Path) -> Path:
    path.mkdir(parents=True, exist_ok=True)
    return path


def write_drawings(directory: Path) -> None:
    for name, svg in (*wiring_page.iter_schematics(), *breadboard.iter_drawings()):
        (directory / name).write_text(svg, encoding="utf-8")


def _write_lists(design: Design, directory: Path) -> None:
    console, hub = circuits.create_console(), circuits.create_hub()
    lists.write_csv(
        lists.format_rows(design.lists.one_console, [console]), directory / "one-console.csv"
    )
    full_table = lists.format_rows(design.lists.full_table, [console, hub], with_spares=True)
    lists.write_csv(full_table, directory / "full-table.csv")
    for name, quantities in design.flat_lists.items():
        lists.write_csv(lists.format_rows(quantities, []), directory / f"flat-pack-{name}.csv")
    lists.write_csv(power.format_rows(), directory / "power.csv")


def write_pictures(design: Design, directory: Path) -> None:
    console = design.printed["console"]
    lights = screens.build_displays(Plan(design.dimensions))
    pictures = {
        "console": scenes.render_console(console, design.dimensions, lights),
        "face": scenes.render_face(console, design.dimensions, lights),
        "exploded": scenes.render_exploded(console),
        "inside": scenes.render_inside(console),
        "hub": scenes.render_hub(design.printed["hub"]),
        "printed-parts": scenes.render_printed_parts(list(design.printed.values())),
        "flat-pack": scenes.render_flat_pack(design.flat["console"]),
    }
    for name, image in pictures.items():
        scenes.quantize_image(image).save(directory / f"{name}.png", optimize=True)
