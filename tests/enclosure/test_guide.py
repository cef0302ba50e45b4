import re

import pytest

from enclosure import docs
from enclosure.__main__ import main
from enclosure.design import Design
from enclosure.dimensions import parse_settings
from enclosure.model import privacy
from enclosure.model.plan import Plan
from enclosure.schematic import page as wiring_page
from enclosure.shopping.catalogue import CATALOGUE
from enclosure.shopping.lists import add_spares, estimate_grams, get_order_cost

PAGES = {path.name: path.read_text(encoding="utf-8") for path in docs.DOCS_DIRECTORY.glob("*.md")}
STALE_MESSAGE = "run make enclosure-docs"


def test_generated_pages_and_drawings_are_current(default):
    for name, text in docs.format_pages(default).items():
        assert PAGES[name] == text, STALE_MESSAGE
    for name, svg in wiring_page.iter_schematics():
        committed = (docs.DOCS_DIRECTORY / docs.PICTURES_PATH / name).read_text(encoding="utf-8")
        assert committed == svg, STALE_MESSAGE


def test_guide_links_resolve():
    links = [
        (target or name, anchor)
        for name, text in PAGES.items()
        for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)(?:#([^)]*))?\)", text)
    ]
    assert len(links) > 30
    for target, anchor in links:
        assert (docs.DOCS_DIRECTORY / target).exists(), target
        if anchor:
            target_text = (docs.DOCS_DIRECTORY / target).read_text(encoding="utf-8")
            headings = re.findall(r"^#+ (.*)", target_text, re.MULTILINE)
            assert anchor in [re.sub(r"\W+", "-", heading.lower()) for heading in headings]


def test_guide_example_settings_and_error_match_the_command(capsys):
    examples = re.findall(r'ARGS="(\w[^"]*)"', "".join(PAGES.values()))
    assert len(examples) >= 3
    for example in examples:
        Design(parse_settings(example.split())).validate()
    main(["wall=0.5"])
    assert capsys.readouterr().err in PAGES["models.md"]


@pytest.mark.parametrize(("page", "count"), [("README.md", 11), ("hub.md", 5)])
def test_every_step_ends_in_a_check(page, count):
    steps = re.split(r"^## (?=\d)", PAGES[page], flags=re.MULTILINE)[1:]
    assert [int(step.partition(".")[0]) for step in steps] == list(range(1, count + 1))
    assert all("**Check:**" in step for step in steps)


def get_listed_parts(page):
    """Return the catalogue keys in a page's Take lines. An unknown name raises KeyError."""
    keys = {item.name: key for key, item in CATALOGUE.items()}
    lines = re.findall(r"\*\*Take:\*\* (.*?)\.\n\n", PAGES[page], re.DOTALL)
    return {keys[name] for line in lines for name in " ".join(line.split()).split(", ")}


def test_parts_in_guide_steps_equal_parts_lists(default):
    lists = default.lists
    assert get_listed_parts("README.md") == set(lists.one_console)
    assert get_listed_parts("README.md") | get_listed_parts("hub.md") == set(lists.full_table)
    assert set(lists.hub) <= get_listed_parts("hub.md")
    assert get_listed_parts("flat.md") == set(default.flat_lists["console"])
    assert set(default.flat_lists["hub"]) <= get_listed_parts("flat.md")


@pytest.mark.parametrize(("page", "board"), [("README.md", "console"), ("hub.md", "hub")])
def test_parts_named_in_prose_are_listed_and_on_the_board(default, page, board):
    prose = " ".join(PAGES[page].lower().split())
    named = {
        key for key, item in CATALOGUE.items() if re.search(rf"\b{item.name.lower()}\b", prose)
    }
    assert named <= get_listed_parts(page)
    refs = set(re.findall(r"\b(?:[CDFJQRU]|BZ|SW)\d+\b", PAGES[page]))
    assert len(refs) > 5
    assert refs <= set(default.boards[board].placements)


def test_guide_figures_match_design_and_targets(default):
    console, hub = default.boards["console"], default.boards["hub"]
    joints = console.joint_count + 5  # the OLED's four pins and its bridge
    assert joints <= 135
    assert f"| {joints}: {console.joint_count} on the board" in PAGES["README.md"]
    for quantities in (default.lists.one_console, add_spares(default.lists.full_table)):
        assert f"${get_order_cost(quantities):.0f}" in PAGES["README.md"]
    assert f"digits | {6 * default.dimensions.oled_height / 64:.1f} mm" in PAGES["README.md"]
    assert f"has {hub.joint_count} joints" in PAGES["hub.md"]
    for name, board in default.boards.items():
        assert "{} {:g} x {:g} mm".format(name, *board.size) in PAGES["boards.md"]


def test_guide_visibility_table_matches_model(default):
    plan, hood = Plan(default.dimensions), default.printed["console"].solids["hood"]
    rows = re.findall(r"^\| (.*) \| (\d+) \| (\d+) \| (\d+) \|$", PAGES["models.md"], re.M)
    assert len(rows) == 5
    for viewer, distance, height, cells in rows:
        eye = privacy.Eye(int(distance) * (-10 if "player" in viewer else 10), int(height) * 10)
        assert privacy.count_visible_cells(plan, hood, eye) == int(cells), viewer


def test_sliced_weights_still_match_the_models(default):
    for name in ("console", "hub"):
        stated = re.search(rf"\*\*{name}\*\* \| \*\*(\d+)", PAGES["models.md"])
        assert int(stated[1]) == pytest.approx(estimate_grams(default.printed[name]), rel=0.04)
