"""Sonardeck's default values: as a board's entries, and as a box file template."""

from sonardeck.rules import Chart
from sonardeck.rules.charts import NAMES
from sonardeck.rules.setup import PACES
from sonardeck.rules.sheets import GAUGES
from sonardeck.scenarios.boats import CLASSES, LAYOUTS
from sonardeck.scenarios.boats.rules import BOXES, PANELS
from sonardeck.scenarios.experts import CARDS
from sonardeck.scenarios.experts.deck import DECK
from sonardeck.scenarios.registry import find_mission

PANEL_ORDER = "WNSE"
MAX_TEXT_LENGTH = 80

_TEMPLATE_HEADER = """\
# A Sonardeck box file, filled with Sonardeck's own values.
# Type the printed ones over them. What you leave or delete stays as it is.
# Check it with `sonardeck box FILE`, and put it on the boards with `sonardeck flash --box FILE`.
"""
_SECTION_COMMENTS = {
    "class": """
# Classes. The boxes of mine, torpedo, drone, sonar and silence, and "twice" for two banks.
""",
    "sheet": """
# Engineer's sheets. R, G and Y are the colours, X is radiation, and a, b or c is a circuit.
""",
    "card": f"""
# Expert cards. The station is captain, mate, engineer or radio, and some cards have an amount.
# The text is what the console shows, in up to {MAX_TEXT_LENGTH} characters. It changes no rule.
""",
    "chart": """
# Charts. A dot is sea and # is an island. Any other name adds a chart of your own.
""",
}


def build_entries() -> dict[str, str]:
    entries = {}
    for kind in CLASSES:
        for index, pace in enumerate(PACES):
            boxes = BOXES[kind][index] if kind in BOXES else " ".join(map(str, GAUGES[pace]))
            entries[f"class {kind} {pace}"] = boxes
    entries |= {f"sheet {layout}": PANELS[layout] for layout in LAYOUTS[1:]}
    for card in CARDS:
        station, amount, text = DECK[card]
        entries[f"card {card}"] = f"{station} {amount}" if amount else station
        entries[f"text {card}"] = text.format(amount=amount)
    return entries | {f"chart {name}": Chart.load_built_in(name).to_line() for name in NAMES}


def format_template() -> str:
    text, comments = _TEMPLATE_HEADER, dict(_SECTION_COMMENTS)
    for key, value in build_entries().items():
        kind, name = key.split(maxsplit=1)
        text += comments.pop(kind, "")
        if kind == "sheet":
            panels = zip(PANEL_ORDER, value.split(" / "), strict=True)
            text += f"\n{key}:\n" + "".join(f"  {panel}: {symbols}\n" for panel, symbols in panels)
        elif kind != "chart":
            text += "\n" * (kind == "card") + f"{key}: {value}\n"
        elif mission := find_mission(name):
            marks = ", ".join(
                f"{mark.symbol} ({mark.name})" for mark in mission.load_declaration().marks
            )
            text += f"\n{key}:" + (f"  # marked with {marks}\n" if marks else "\n")
            text += "".join(f"  {row}\n" for row in value.replace("x", "#").split())
    return text
