"""The built-in charts' names, and the permanent codes that saves and the wire hold for them."""

from ..i18n import Text, capitalize, mark_verbatim
from ..scenarios.registry import REGISTRY, find_mission, sort_names_by_code

# A chart's code is its index in NAMES. The missions' codes follow, so this tuple cannot grow.
BASE_CHARTS = (
    "alpha", "bravo", "charlie", "delta", "echo", "foxtrot",
    "alpha-10", "bravo-10", "charlie-10", "delta-10", "echo-10",
)  # fmt: skip

# A chart with one of these names enables that mission's rules.
MISSIONS = sort_names_by_code(
    [(entry.chart_code, entry.chart) for entry in REGISTRY if entry.chart], len(BASE_CHARTS)
)
NAMES = BASE_CHARTS + MISSIONS


def get_chart_label(name: str) -> Text:
    """Return the title of the mission whose chart is `name`, or else the capitalized name."""
    mission = find_mission(name)
    return (
        mission.load_declaration(keep=False).title if mission else capitalize(mark_verbatim(name))
    )
