import csv

import pytest
from PIL import Image

from enclosure import output
from enclosure.__main__ import main
from enclosure.dimensions import Dimensions, parse_settings
from enclosure.slicing import Estimate


def test_command_writes_all_outputs(default, tmp_path):
    stale = tmp_path / "flat" / "console-4mm-1.svg"
    stale.parent.mkdir()
    stale.touch()
    assert main(["--out", str(tmp_path)]) == 0
    for name, model in default.printed.items():
        for part in model.parts:
            files = (tmp_path / "print" / name).rglob(f"{part.name}.*")
            assert {file.suffix for file in files} == {".stl", ".3mf"}
    assert not stale.exists()
    for name in ("console-3mm-1.svg", "console-0.8mm-1.dxf", "hub-template.pdf"):
        assert (tmp_path / "flat" / name).stat().st_size > 1000
    assert len(list((tmp_path / "wiring").glob("*.svg"))) == 5  # 2 schematics, 3 for breadboards
    assert (tmp_path / "boards" / "hub" / "hub-gerbers.zip").stat().st_size > 1000
    with (tmp_path / "parts" / "full-table.csv").open(encoding="utf-8") as file:
        rows = {row["item"]: row for row in csv.DictReader(file)}
    assert rows["Raspberry Pi Pico H"]["quantity"] == "9"
    assert rows["Multiplexer"]["references"] == "hub: U2 U3"
    pictures = list((tmp_path / "pictures").glob("*.png"))
    assert len(pictures) == 7
    for picture in pictures:
        with Image.open(picture) as image:
            assert len(image.getcolors()) > 15, picture.name


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("wall=0.5", "wall is 0.5 but must be 0.8 to 4"),
        ("panel=-160", "panel is -160"),
        ("panel=nan", "panel is nan"),
        ("diffuser=0", "diffuser cannot be 0"),
        ("panel=big", "panel is 'big', which is not a number"),
        ("pannel=170", "unknown dimension 'pannel' (try panel)"),
        ("170", "'170' is not NAME=VALUE"),
        ("oled=2.4", "must be 0.96 or 1.3 or 2.42"),
        ("socket_pitch=27", "unknown dimension 'socket_pitch'"),
        ("oled_width=70", "the glass holds the pixels"),
        ("panel=200", "case is 228 x 220 mm, too large for a 220 mm bed"),
        ("hub_depth=20", "hub_floor and Pico overlap"),
        ("oled_row=30", "oled_clamp and switches overlap"),
        ("sheet_width=200", "raise sheet_width"),
    ],
)
def test_invalid_dimensions_print_error_and_write_no_files(settings, message, tmp_path, capsys):
    assert main([settings, "--out", str(tmp_path)]) == 2
    assert message in capsys.readouterr().err
    assert not any(tmp_path.iterdir())


def test_thick_walls_and_a_short_standoff_still_fit_the_committed_boards(monkeypatch, capsys):
    monkeypatch.setattr(output, "write_outputs", lambda *_: None)
    assert main(["wall=2.4", "hood_wall=1.2", "hub_standoff=3"]) == 0
    assert "boards of their own" not in capsys.readouterr().out


def test_oled_size_changes_the_standard_module_unless_another_is_named():
    assert parse_settings(["oled_thickness=4.1"]) == Dimensions(oled_thickness=4.1)
    dimensions = parse_settings(["oled_thickness=4.1", "oled=0.96"])
    assert (dimensions.oled_thickness, dimensions.oled_width) == (4.1, 21.74)


def test_output_directory_that_is_a_file_is_an_error(default, monkeypatch, tmp_path, capsys):
    monkeypatch.setattr("enclosure.__main__.Design", lambda _: default)  # it is already built
    (tmp_path / "file").touch()
    assert main(["--out", str(tmp_path / "file")]) == 1
    assert "cannot write" in capsys.readouterr().err


def test_slicer_report_reads_weight_and_time():
    gcode = "; total filament used [g] = 51.25\n"
    gcode += "; estimated printing time (normal mode) = 1d 2h 30m 0s\n"
    assert Estimate.parse_gcode(gcode) == Estimate(51.25, 26.5)
    with pytest.raises(ValueError, match="weight and time"):
        Estimate.parse_gcode("G1 X0")
