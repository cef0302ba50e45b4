"""A chart in any common format parses like the clean file, wherever it is given."""

import json
from pathlib import Path

import pytest

from sonardeck.rules import Chart
from sonardeck.rules.charts import NAMES
from sonardeck_sim.charting import drawing
from sonardeck_sim.charting.reading import read_chart_file
from sonardeck_sim.cli import main
from sonardeck_sim.errors import CommandError
from sonardeck_sim.owner_data.reading import read_box
from sonardeck_sim.records.record import read_record

# Islands in the first and last columns and rows are the ones that resemble comments and labels.
SMALL = [
    "#........#",
    "..#.......",
    "......#...",
    "..........",
    "##......#.",
    "..........",
    "....#....#",
    "..........",
    "..#....#..",
    "#........#",
]
LARGE = [row + "#...." if "#" in row else row + "....#" for row in SMALL] + ["." * 15] * 5
LETTERS = "ABCDEFGHIJKLMNO"


def respell_rows(rows, sea=".", island="#", separator=""):
    return [separator.join(island if cell == "#" else sea for cell in row) for row in rows]


def label_rows(rows, form, header=None, separator=""):
    lines = [
        form.format(row=row, n=index + 1, zero=index, letter=LETTERS[index])
        for index, row in enumerate(rows)
    ]
    return [header + separator.join(LETTERS[: len(rows)]), *lines] if header is not None else lines


def to_numbers(rows):
    return [[int(cell == "#") for cell in row] for row in rows]


def list_islands(rows):
    cells = [(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "#"]
    return [f"{LETTERS[x]}{y + 1}" for x, y in cells]


def add_grid_lines(rows):
    rule = "+---" * len(rows) + "+"
    return [rule] + [
        line for row in respell_rows(rows, separator=" | ") for line in (f"| {row} |", rule)
    ]


FORMS = {
    "x": lambda r: respell_rows(r, island="X"),
    "1": lambda r: respell_rows(r, island="1"),
    "0 and 1": lambda r: respell_rows(r, "0", "1"),
    "0 and 1, spaced": lambda r: respell_rows(r, "0", "1", " "),
    "0.0 and 1.0": lambda r: respell_rows(r, "0.0", "1.0", ","),
    "o and x": lambda r: respell_rows(r, "O", "X"),
    "waves": lambda r: respell_rows(r, "~", "#", " "),
    "dashes": lambda r: respell_rows(r, "-", "X"),
    "blocks": lambda r: respell_rows(r, "·", "█"),
    "words": lambda r: respell_rows(r, "water", "Island", ";"),
    "true and false": lambda r: respell_rows(r, "FALSE", "TRUE", ","),
    "corrected dots": lambda r: [row.replace("...", "…") for row in r],
    "commas": lambda r: respell_rows(r, separator=", "),
    "semicolons": lambda r: respell_rows(r, "0", "1", ";"),
    "tabs": lambda r: respell_rows(r, separator="\t"),
    "quoted": lambda r: respell_rows(r, '"."', '"#"', ","),
    "padded sheet": lambda r: [
        "Reef,,,",
        ",,,",
        *label_rows(respell_rows(r, separator=","), ",{row},,"),
    ],
    "empty cells": lambda r: respell_rows(r, "", "X", ","),
    "empty cells, copied": lambda r: respell_rows(r, "", "X", "\t"),
    "empty cells, labelled": lambda r: [
        "Reef" + ";" * len(r),
        ";" * len(r),
        *label_rows(respell_rows(r, "", "1", ";"), "{n};{row}", ";", ";"),
    ],
    "title": lambda r: ["Boggy Reef, by Zoé", "2026-12-01", "=========", "", *r, "", "# = island"],
    "title of symbols": lambda r: ["Map 1", "Bravo 2", "Island map", *r, "v1.2"],
    "title on 0 and 1": lambda r: [
        "Map 10x10",
        "2020-12-01",
        *respell_rows(r, "0", "1"),
        "10 rows",
    ],
    "title like an entry": lambda r: ["Chart of the reef", "Chart: Reef", "Key: X = island", *r],
    "named columns": lambda r: [
        ",".join(f"V{column + 1}" for column in range(len(r))),
        *respell_rows(r, "0", "1", ","),
    ],
    "labels as 1.0": lambda r: label_rows(respell_rows(r, "0.0", "1.0", ","), "{n}.0,{row}"),
    "crosses": lambda r: respell_rows(r, island="\u00d7"),
    "wall round spaced cells": lambda r: [
        "#" * (2 * len(r) + 3),
        *label_rows(respell_rows(r, ".", "X", " "), "# {row} #"),
        "#" * (2 * len(r) + 3),
    ],
    "json below a title": lambda r: ["[Reef]", json.dumps(to_numbers(r))],
    "json in a program": lambda r: [f"const reef = {json.dumps(to_numbers(r))};"],
    "json with spaces for sea": lambda r: [json.dumps(respell_rows(r, " ", "X"))],
    "a list a line": lambda r: [str(row) for row in to_numbers(r)],
    "banner": lambda r: ["#" * 30, "### Reef ###", "#" * 30, *r],
    "size": lambda r: [f"{len(r)}x{len(r)}", *r],
    "size in numbers": lambda r: [f"{len(r)} {len(r)}", *respell_rows(r, "0", "1", " ")],
    "size alone": lambda r: [str(len(r)), *respell_rows(r, "0", "1")],
    "size named": lambda r: [f"Size: {len(r)}", *r],
    "comments": lambda r: ["# my promo by", *r[:3], "# the middle", "// it is", "#", *r[3:]],
    "comments on rows": lambda r: label_rows(r, "{row}  # row {n}"),
    "comments like cells": lambda r: label_rows(r, "{row} # worm"),
    "labels": lambda r: label_rows(r, "{n:2} {row}", "   "),
    "labels on 0 and 1": lambda r: label_rows(
        respell_rows(r, "0", "1", ","), "{n},{row}", ",", ","
    ),
    "labels on both sides": lambda r: label_rows(respell_rows(r, "0", "1", " "), "{n} {row} {n}"),
    "labels after islands": lambda r: label_rows(respell_rows(r, separator=" "), "{n} {row} {n}"),
    "labels on the right": lambda r: label_rows(r, "{row} {n}", ""),
    "labels right of 0 and 1": lambda r: label_rows(
        respell_rows(r, "0", "1", ","), "{row},{n}", "", ","
    ),
    "letters on the right": lambda r: label_rows(
        respell_rows(r, separator=" "), "{row} | {letter}"
    ),
    "labels right of empty cells": lambda r: label_rows(
        respell_rows(r, "", "X", ";"), "{row};{zero}"
    ),
    "labels from 0": lambda r: [
        "," + ",".join(map(str, range(len(r)))),
        *label_rows(respell_rows(r, "0", "1", ","), "{zero},{row}"),
    ],
    "labels with colons": lambda r: label_rows(r, "{n:02}: {row}"),
    "labels with stops": lambda r: label_rows(r, "{n}. {row}"),
    "lettered rows": lambda r: [
        "  123456789012345"[: len(r) + 2],
        *label_rows(r, "{letter} {row}"),
    ],
    "frame": lambda r: [f"+{'-' * len(r)}+", *label_rows(r, "|{row}|"), f"+{'-' * len(r)}+"],
    "plain frame": lambda r: ["-" * len(r), *r, "-" * len(r)],
    "drawn frame": lambda r: [f"┌{'─' * len(r)}┐", *label_rows(r, "│{row}│"), f"└{'─' * len(r)}┘"],
    "spaces in a frame": lambda r: label_rows(respell_rows(r, " ", "X"), "|{row}|"),
    "ruled": add_grid_lines,
    "wall": lambda r: ["#" * (len(r) + 2), *label_rows(r, "#{row}#"), "#" * (len(r) + 2)],
    "markdown": lambda r: [
        "|   | " + " | ".join(LETTERS[: len(r)]) + " |",
        "|---" * (len(r) + 1) + "|",
        *label_rows(respell_rows(r, " ", "X", " | "), "| {n} | {row} |"),
    ],
    "source code": lambda r: ["reef = [", *[f"    {row}," for row in to_numbers(r)], "]"],
    "json": lambda r: [json.dumps(to_numbers(r))],
    "json, a cell a line": lambda r: json.dumps(to_numbers(r), indent=1).splitlines(),
    "json, as typed": lambda r: [
        "```json",
        "// Reef",
        json.dumps(to_numbers(r)).replace("]", ",]"),
        "```",
    ],
    "exponents": lambda r: respell_rows(r, f"{0:.18e}", f"{1:.18e}", " "),
    "json strings": lambda r: [json.dumps(respell_rows(r, island="x"))],
    "json flat": lambda r: [json.dumps([cell for row in to_numbers(r) for cell in row])],
    "json object": lambda r: json.dumps({"name": "Reef", "map": {"grid": r}}, indent=1).split("\n"),
    "json size as text": lambda r: [json.dumps({"size": str(len(r)), "islands": list_islands(r)})],
    "notes column": lambda r: [
        "," + ",".join(LETTERS[: len(r)]) + ",Notes",
        *label_rows(respell_rows(r, separator=","), '{n},{row},"narrow, row {n}"'),
    ],
    "notes beside empty cells": lambda r: [
        "Row;" + ";".join(LETTERS[: len(r)]) + ";;Notes",
        *label_rows(respell_rows(r, "", "X", ";"), "{n};{row};;a bay"),
    ],
    "json islands": lambda r: [json.dumps({"size": len(r), "islands": list_islands(r)})],
}


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write_lines(lines, name="a.txt"):
    Path(name).write_text("\n".join(lines) + "\n", encoding="utf-8")
    return Path(name)


def read_everywhere(lines):
    """The chart's rows as a chart file, a record and a box file give them."""
    from_file = read_chart_file(write_lines(lines)).chart
    from_record = read_record(write_lines(["chart: a.txt"], "a.game")).setup.chart
    box = read_box(write_lines(["chart reef:", *lines, "card bypass: mate"], "box.txt"))
    assert box["card bypass"] == "mate"
    from_box = Chart.from_line("reef", box["chart reef"])
    return [drawing.list_rows(chart) for chart in (from_file, from_record, from_box)]


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_clean_chart(form):
    for rows in (SMALL, LARGE):
        assert read_everywhere(FORMS[form](rows)) == [rows] * 3


@pytest.mark.parametrize("name", NAMES)
def test_our_own_drawing_pasted_back_is_the_same_chart(name, capsys):
    main(["chart", name])
    pasted = [f"$ sonardeck chart {name}", *capsys.readouterr().out.splitlines()]
    assert read_everywhere(pasted) == [drawing.list_rows(Chart.load_built_in(name))] * 3


@pytest.mark.parametrize("form", ["x", "0 and 1", "semicolons", "json", "json strings"])
def test_a_grid_line_takes_other_spellings_too(form):
    record = read_record(write_lines(["grid: " + " ".join(FORMS[form](SMALL))]))
    assert drawing.list_rows(record.setup.chart) == SMALL


def test_a_1_among_other_islands_is_still_a_base():
    rows = ["1" + SMALL[0][1:], *SMALL[1:]]
    assert drawing.list_rows(read_chart_file(write_lines(rows)).chart) == rows


def test_a_chart_with_no_plain_sea_has_no_empty_cells():
    assert (
        drawing.list_rows(read_chart_file(write_lines(["r\t" * 10] * 10)).chart) == ["r" * 10] * 10
    )


def replace_line(lines, index, line):
    return [*lines[:index], line, *lines[index + 1 :]]


ZEROS = FORMS["0 and 1"](SMALL)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["15x15", *SMALL], ":1: this line says 15 by 15, but the chart has 10 rows"),
        (["10x12", *SMALL], ":1: this line says 10 by 12"),
        (respell_rows(SMALL, "1", "0"), ":1: most cells are 1, which is an island here"),
        (replace_line(ZEROS, 2, "0002000000"), ":3: '2' is unclear among 0 and 1"),
        (replace_line(SMALL, 2, "...0......"), ":3: '0' is unclear here"),
        (replace_line(ZEROS, 0, "10000000001"), ":1: this row has 11 cells and needs 10"),
        (["Reef", *replace_line(SMALL, 0, "....§....")], ":2: '§' is no chart symbol"),
        ([*SMALL, "........."], ": a chart has 10 or 15 rows, and this has 11"),
        (["Reef", "*" * 10, *SMALL], "this has 11 (they run from line 2 to line 12)"),
        (["10x10"], "this has 0 (no line is a row of sea and islands"),
        (["chart: alpha", "blue start A1"], ":1: 'chart: alpha' is not a row of sea and islands"),
        (["size: 10", "C2, G3, B5, E6"], ":2: 'C2, G3, B5, E6' is not a row of sea and islands"),
        (["Reef", *replace_line(SMALL, 9, "IIII..IIII")], "..#.......): 'I' is no chart symbol"),
        (["e" * 12, *label_rows(respell_rows(SMALL, ".", "I"), "e{row}e"), "e" * 12], ":1: 'eeeee"),
        ([*LARGE[:10], *["I" * 15] * 5], ":11: 'IIIII"),
        (["Reef", *SMALL[:9]], ": a chart has 10 or 15 rows, and this has 9"),
        (
            replace_line(SMALL, 3, "***......."),
            ":4: '*' is unclear here, because this chart's islands",
        ),
        (replace_line(respell_rows(SMALL, ".", "X"), 5, "...*......"), ":6: '*' is unclear here"),
        (["{", f'"size": 15, "grid": {json.dumps(SMALL)}}}'], ':2: "size" says 15, but the chart'),
        ([f"a = {json.dumps(SMALL)}", f"b = {json.dumps(SMALL)}"], ": this JSON holds 2 charts"),
        ([*SMALL[:5], "South half", *SMALL[5:]], ":6: 'South half' stands among the rows"),
        (label_rows(SMALL, "{n} {row}")[::-1], ":1: rows are labelled from the top down"),
        (
            replace_line(FORMS["labels"](SMALL), 4, " 5 .........."),
            ":5: rows are labelled from the",
        ),
        (
            replace_line(label_rows(SMALL, "{row} {n}"), 3, ".......... 5"),
            ":4: rows are labelled from",
        ),
        (["J I H G F E D C B A", *SMALL], ":1: columns are labelled from the left"),
        (replace_line(FORMS["labels"](SMALL), 4, " 4 ........."), ":5: this row has 9 cells"),
        (replace_line(FORMS["commas"](SMALL), 3, ".,.,.,,.,.,.,.,.,."), ":4: this row has 9 cells"),
        (
            replace_line(FORMS["commas"](SMALL), 3, ".,#N/A" + ",." * 8),
            ":4: '#N/A' is neither sea nor",
        ),
        (respell_rows([row[:9] for row in SMALL], "", "X", ","), "a chart has 10 or 15 rows"),
        (
            json.dumps(replace_line(SMALL, 3, "........."), indent=1).split("\n"),
            ":5: this row has 9",
        ),
        ([json.dumps({"a": SMALL, "b": SMALL})], ": this JSON holds 2 charts"),
        (['{"name": "Reef"}'], ": this JSON holds no list of rows"),
        (["{", '"size": 10, "islands": [[1, 2]]}'], ":2: numbers could count from 0 or 1"),
        (['{"islands": ["A1"]}'], ':1: a list of islands needs a "size"'),
        (['{"size": 10, "islands": ["K1"]}'], ":1: 'K1' is no cell of this chart"),
        (['{"size": 10, "islands": [], "mines": ["A1"]}'], ":1: 'mines' would be lost"),
        (["[" * 100_000], ": a chart has 10 or 15 rows"),
        (["words"] * 2000, ":1001: there are far too many lines"),
    ],
)
def test_an_ambiguous_file_is_refused_with_its_line_and_the_cause(lines, message):
    with pytest.raises(CommandError) as refusal:
        read_chart_file(write_lines(lines))
    assert str(refusal.value).startswith("a.txt:")
    assert message in str(refusal.value)


def test_cut_off_sea_is_reported_on_its_own_line_below_a_title(capsys):
    rows = [*["." * 10] * 8, "X.........", ".X........"]
    assert main(["chart", str(write_lines(["Reef", "10x10", *rows]))]) == 1
    assert capsys.readouterr().err.startswith("a.txt:12: islands cut off the sea at A10")


def test_an_entry_below_a_chart_without_rows_is_no_title():
    with pytest.raises(CommandError, match=r"a\.txt:1: .* this has 0"):
        read_box(write_lines(["chart reef:", "chart bay:", *SMALL]))


@pytest.mark.parametrize("line", ["card bypass mate", "crad bypass: mate", "clas standard turns"])
def test_a_mistyped_entry_after_a_chart_in_a_box_file_is_no_note(line):
    with pytest.raises(CommandError, match=r"a\.txt:12: "):
        read_box(write_lines(["chart reef:", *SMALL, line]))
