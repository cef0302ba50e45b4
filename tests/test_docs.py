"""The manual's examples run, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

from sonardeck_sim.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def read_first_code_block(page, language=""):
    return re.search(f"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)[1]


def test_the_apis_example_runs():
    names = {}
    exec(read_first_code_block("docs/reference/api.md", "python"), names)
    assert names["game"].winner is None


def test_the_readmes_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for command in read_first_code_block("README.md", "sh").splitlines():
        assert main(command.split()[1:]) == 0
    assert "Volcano" in (tmp_path / "debrief.html").read_text(encoding="utf-8")


def test_the_example_record_replays(tmp_path):
    (tmp_path / "a.game").write_text(read_first_code_block("docs/reference/records.md"))
    assert main(["replay", str(tmp_path / "a.game")]) == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_to_files_and_headings(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text()):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings
            ], link


def test_the_index_links_to_every_page():
    index = ROOT / "docs/README.md"
    linked_pages = {index.parent / name for name in re.findall(r"\]\((.+?)\)", index.read_text())}
    assert set(index.parent.glob("*/*.md")) == linked_pages
