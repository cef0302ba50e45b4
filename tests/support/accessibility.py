"""Checks a page with axe-core's rules, and for the sizes of its text and buttons."""

import os
from pathlib import Path

import pytest

AXE_PATH = Path(__file__).parents[1] / "web/axe/node_modules/axe-core/axe.min.js"
MIN_FONT_SIZE, MIN_BUTTON_SIZE = 12, 44  # CSS pixels

LIST_VIOLATIONS = """async () => {
    // axe-core cannot judge contrast on a gradient, so it gets the colour beneath.
    for (const node of document.querySelectorAll("body, .key")) node.style.backgroundImage = "none";
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
    return violations.filter(rule => ["serious", "critical"].includes(rule.impact))
        .flatMap(rule => rule.nodes.map(node => `${rule.id}: ${node.html.slice(0, 120)}`));
}"""
LIST_SMALL_ELEMENTS = """([minFontSize, minButtonSize]) => {
    const hasText = node => [...node.childNodes].some(child => child.data?.trim());
    return [...document.body.querySelectorAll("*")].filter(node => {
        const { width, height } = node.getBoundingClientRect();
        if (!node.checkVisibility({ visibilityProperty: true })) return false;
        if (node.closest("svg, .place")) return false;  // a drawing, or a miniature console
        if (hasText(node) && parseFloat(getComputedStyle(node).fontSize) < minFontSize) return true;
        const isButton = node.matches("button, select, .button");
        return isButton && Math.round(Math.min(width, height)) < minButtonSize;
    }).map(node => node.outerHTML.slice(0, 120));
}"""


@pytest.fixture(scope="module")
def axe_source():
    if not AXE_PATH.exists():
        fail_or_skip = pytest.fail if os.environ.get("SONARDECK_REQUIRE_BROWSER") else pytest.skip
        fail_or_skip("axe-core is not installed: `make test` installs it")
    return AXE_PATH.read_text(encoding="utf-8")


def list_problems(page, axe_source):
    page.evaluate(f"() => {{ if (!window.axe) {{ {axe_source}\n}} }}")
    sizes = [MIN_FONT_SIZE, MIN_BUTTON_SIZE]
    problems = page.evaluate(LIST_VIOLATIONS) + page.evaluate(LIST_SMALL_ELEMENTS, sizes)
    return [f"{page.url.split('?')[0].rsplit('/')[-1]}: {problem}" for problem in problems]
