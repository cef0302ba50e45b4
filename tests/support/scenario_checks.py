"""Loads all that a scenario declares. A board loads each part only when it needs it."""

from sonardeck.crew.tracker import Tracker
from sonardeck.loading import load
from sonardeck.rules import Setup
from sonardeck.rules.events import PUBLIC
from sonardeck.rules.verbs import iter_verbs
from sonardeck.scenarios.registry import CLUES, REGISTRY, ScenarioError


def check_clue_kinds(entry, clues_class):
    known_kinds = {"", "charged", *PUBLIC}
    for declaration in (other.load_declaration() for other in REGISTRY):
        known_kinds |= {*declaration.news, *(event.split()[0] for event in declaration.events)}
    for kind in clues_class.kinds:
        if kind not in known_kinds:
            raise ScenarioError(f"Clues of '{entry.name}' awaits '{kind}', which is no event")


def check_scenario(entry):
    declaration = entry.load_declaration()
    for part in declaration.parts:
        entry.load_part(part)
    if entry.chart:
        setup = Setup(entry.chart)
        Tracker(setup, 0)
    if clues_class := entry.load_part(CLUES):
        check_clue_kinds(entry, clues_class)
    if entry.option_codes:
        entry.load_options()
    for verb in declaration.verbs:
        pages = f"scenarios.{entry.name}.pages"
        if verb.page and not hasattr(load(pages), verb.page):
            raise ScenarioError(f"scenario '{entry.name}' needs {verb.page} in {pages}")
        for other in iter_verbs():
            if other.code == verb.code and other is not verb:
                conflict = f"the code {verb.code}, which is taken by '{other.name}'"
                raise ScenarioError(f"'{verb.name}' has {conflict}")
