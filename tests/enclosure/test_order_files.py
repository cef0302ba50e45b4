"""What can be checked of the boards without KiCad."""

import csv
import re
import zipfile
from dataclasses import replace

import pytest

from enclosure import order_files
from enclosure.boards import kicad
from enclosure.boards.layout import Placement
from enclosure.design import Design
from enclosure.dimensions import parse_settings
from enclosure.make_boards import main
from enclosure.wiring import circuits
from sonardeck.board import pins

NAMES = ("console", "hub")


def get_committed_path(name, suffix):
    return order_files.COMMITTED_DIRECTORY / name / f"{name}{suffix}"


def read_csv(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize("name", NAMES)
def test_committed_board_and_lists_are_current(default, name):
    layout = default.boards[name]
    assert order_files.is_current(layout), "run make boards"
    assert read_csv(get_committed_path(name, "-parts.csv")) == list(
        order_files.iter_parts_rows(layout)
    ), "run make boards"
    placed = [row[0] for row in read_csv(get_committed_path(name, "-placement.csv"))[1:]]
    assert placed == [device.ref for device in layout.circuit.devices]


def test_changed_pin_or_placement_makes_committed_board_stale(default, monkeypatch):
    layout = default.boards["console"]
    assert not order_files.is_current(
        replace(layout, placements=layout.placements | {"R1": Placement(0, 0)})
    )
    monkeypatch.setattr(pins, "BUZZER", 27)
    assert not order_files.is_current(replace(layout, circuit=circuits.create_console()))


@pytest.mark.parametrize(
    ("settings", "is_current"),
    [("panel=170 oled=1.3", True), ("oled=0.96 slope=12", True), ("key_pitch_x=22", False)],
)
def test_only_sizes_that_move_the_keys_need_another_board(settings, is_current):
    layout = Design(parse_settings(settings.split())).boards["console"]
    assert order_files.is_current(layout) == is_current


@pytest.mark.parametrize("name", NAMES)
def test_zip_has_every_layer_and_no_path_or_timestamp(name):
    with zipfile.ZipFile(get_committed_path(name, "-gerbers.zip")) as archive:
        texts = {file: archive.read(file).decode() for file in archive.namelist()}
    layers = sorted(file.rpartition(".")[2] for file in texts)
    assert layers == ["drl", "drl", "gbl", "gbo", "gbs", "gm1", "gtl", "gto", "gts"]
    assert all(text.rstrip().endswith(("M02*", "M30")) for text in texts.values())
    others = [
        get_committed_path(name, end).read_text(encoding="utf-8")
        for end in (".kicad_pcb", ".kicad_pro")
    ]
    for text in (*texts.values(), *others):
        assert not re.search(r"""[ "]/(tmp|home|usr|root|var)/|\d\d:\d\d:\d\d""", text)


def test_missing_kicad_error_names_packages_to_install(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(kicad, "is_installed", lambda: False)
    assert main(["--out", str(tmp_path)]) == 2
    assert "install kicad, kicad-footprints" in capsys.readouterr().err
    assert not any(tmp_path.iterdir())
