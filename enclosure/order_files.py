"""The files from which a board is ordered. Those of the default sizes are committed."""

import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from enclosure.boards import footprint_library, kicad, picture
from enclosure.boards.description import describe_board
from enclosure.boards.layout import Layout
from enclosure.boards.packages import COMPANIONS
from enclosure.schematic.kicad_format import write_schematic
from enclosure.schematic.layouts import draw_schematic
from enclosure.shopping.catalogue import CATALOGUE
from enclosure.shopping.lists import write_csv

COMMITTED_DIRECTORY = Path(__file__).parent / "boards" / "order"
# Lines that give the time of plotting or KiCad's build, which would differ on every run.
TIMESTAMP_LINE = re.compile(
    r"^.*(CreationDate|Created by KiCad|DRILL file|GenerationSoftware).*\n", re.M
)


def get_board_path(name: str, directory: Path = COMMITTED_DIRECTORY) -> Path:
    return directory / name / f"{name}.kicad_pcb"


def is_current(layout: Layout, directory: Path = COMMITTED_DIRECTORY) -> bool:
    """Return whether the board in `directory` was generated from `layout`. KiCad is not needed."""
    text = get_board_path(layout.circuit.name, directory).read_text(encoding="utf-8")
    return f'(rev "{describe_board(layout)["digest"]}")' in text


def write_order_files(layout: Layout, directory: Path) -> None:
    """Write a board's project and order files, or raise KicadError if it breaks a design rule."""
    name = layout.circuit.name
    with tempfile.TemporaryDirectory() as temp_directory:
        path = get_board_path(name, Path(temp_directory))
        path.parent.mkdir()
        footprint_library.write_library(path.parent)
        write_schematic(draw_schematic(layout.circuit), path.parent)
        kicad.build_board(describe_board(layout), path)
        board = kicad.read_board(path)
        if board["violations"]:
            lines = [f"the {name}'s board breaks the design rules:", *board["violations"]]
            raise kicad.KicadError("\n  ".join(lines))
        gerbers, plotted = plot_gerbers(path)
        output_directory = directory / name
        # The .kicad_prl holds only the editor's view settings.
        ignore = shutil.ignore_patterns("*.kicad_prl")
        shutil.copytree(path.parent, output_directory, ignore=ignore, dirs_exist_ok=True)
    with zipfile.ZipFile(output_directory / f"{name}-gerbers.zip", "w") as archive:
        for file, text in gerbers.items():
            archive.writestr(zipfile.ZipInfo(file), text, zipfile.ZIP_DEFLATED)
    write_csv(iter_parts_rows(layout), output_directory / f"{name}-parts.csv")
    write_csv(iter_placement_rows(layout, board), output_directory / f"{name}-placement.csv")
    picture.draw_board(plotted).save(output_directory / f"{name}.png", optimize=True)


def plot_gerbers(path: Path) -> tuple[dict[str, str], dict[str, Any]]:
    """Return each Gerber and drill file's text by name, and the layer polygons for a picture."""
    with tempfile.TemporaryDirectory() as temp_directory:
        plotted = kicad.plot_board(path, Path(temp_directory))
        files = sorted(Path(temp_directory).iterdir())
        return {
            f.name: TIMESTAMP_LINE.sub("", f.read_text(encoding="utf-8")) for f in files
        }, plotted


def iter_parts_rows(layout: Layout) -> Iterator[list[str]]:
    yield ["Designator", "Quantity", "Comment", "Footprint", "Part number", "Search for"]
    for key in CATALOGUE:
        if refs := [device.ref for device in layout.circuit.devices if device.kind.item == key]:
            yield _format_row(
                key, refs, len(refs), layout.get_package(refs[0]).footprint.partition(":")[2]
            )
            if key in COMPANIONS:
                companion, count = COMPANIONS[key]
                yield _format_row(companion, refs, count * len(refs), "")


def _format_row(key: str, refs: list[str], count: int, footprint: str) -> list[str]:
    item = CATALOGUE[key]
    return [",".join(refs), str(count), item.name, footprint, item.part_number, item.search_phrase]


def iter_placement_rows(layout: Layout, board: dict[str, Any]) -> Iterator[list[str]]:
    """Yield the placement CSV's rows, in Gerber coordinates (Y up)."""
    yield ["Designator", "Mid X", "Mid Y", "Layer", "Rotation"]
    for device in layout.circuit.devices:
        part = board["parts"][device.ref]
        (x, y), layer = part["centre"], "Top" if part["on_top"] else "Bottom"
        yield [device.ref, f"{x:.2f}", f"{-y:.2f}", layer, f"{part['degrees']:g}"]
