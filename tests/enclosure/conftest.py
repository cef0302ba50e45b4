import os

import pytest

from enclosure.boards import kicad
from enclosure.design import Design
from enclosure.dimensions import Dimensions, parse_settings
from enclosure.simulation import ngspice

SIZES = {
    "default": [],
    "170 mm panel, 1.3 inch OLED": ["panel=170", "panel_thickness=1.6", "oled=1.3"],
}


@pytest.fixture(scope="session")
def default():
    return Design(Dimensions())


@pytest.fixture(scope="session", params=SIZES)
def design(request, default):
    settings = SIZES[request.param]
    return Design(parse_settings(settings)) if settings else default


def _require_tool(tool, unchecked):
    """Skip if `tool` is missing, or fail if SONARDECK_REQUIRE_BOARD_TOOLS is set, as in CI."""
    if tool.is_installed():
        return
    if os.environ.get("SONARDECK_REQUIRE_BOARD_TOOLS"):
        pytest.fail(tool.MISSING_MESSAGE)
    pytest.skip(f"{unchecked} not checked. {tool.MISSING_MESSAGE}")


@pytest.fixture(scope="session")
def needs_kicad():
    _require_tool(kicad, "The circuit boards' design rules, pads and Gerbers were")


@pytest.fixture(scope="session")
def needs_ngspice():
    _require_tool(ngspice, "The link's levels, hot-plugging and wrong supplies were")
