"""Asks for the calls that a chart, a mission or a module adds. The SCENARIO key lists them."""

from ...crew import call_forms
from ...crew.heard import get_blast_weapon
from ...crew.tracker import UNKNOWN_DAMAGE
from ...i18n import Text, msg
from ...rules.cells import format_cell
from ...rules.chart import SECTOR
from ...rules.events import Event
from .aid import Aid
from .call_log import THEM, US
from .interviews import ask_blast, ask_cell, ask_yes_or_no
from .questions import FACT_QUESTIONS, ChoiceQuestion, LocationQuestion

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .questions import Script

    # The caller, the label, and the call's form. The form is None for a blast of a team's system.
    ListEntry = tuple[int, Text, call_forms.CallForm | None]


def list_scenario_entries(aid: Aid) -> "list[ListEntry]":
    setup = aid.log.setup
    entries: list[ListEntry] = []
    if weapon := get_blast_weapon(setup, THEM):
        entries.append((THEM, msg("Enemy: {weapon}", weapon=weapon), None))
    if weapon := get_blast_weapon(setup, US):
        entries.append((US, msg("We: {weapon}", weapon=weapon), None))
    for scenario in setup.scenarios:
        for form in call_forms.load_call_forms(scenario.entry):
            for _code, is_enemys, label in form.entries:
                team = THEM if is_enemys else US
                if not form.needs_system or setup.outfits[team].system is scenario:
                    entries.append((team, label, form))
    return entries


def ask_scenario_call(aid: Aid) -> "Script":
    entries = list_scenario_entries(aid)
    labels = [label for _, label, _ in entries]
    if "blue-system" in aid.log.setup.fixed_lines:  # each system goes with a crew's colour
        labels.append(msg("Swap our systems"))
    if not labels:
        aid.state.notifications.show_error(msg("This game has no calls of its own"))
        yield None
    index = yield ChoiceQuestion(aid, msg("What was called?"), *labels)
    if index == len(entries):
        aid.swap_systems()
        yield None
    team, _label, form = entries[index]
    if form is None or form.shape == call_forms.SHOT:
        yield from ask_blast(aid, team, form.kind if form else "scenario")
    else:
        yield from _ask_arguments(aid, team, form)


def _ask_arguments(aid: Aid, team: int, form: call_forms.CallForm) -> "Script":
    shape, arguments = form.shape, []
    if form.symbol:
        cells = aid.log.chart.find_marked_cells(form.symbol)
        index = yield ChoiceQuestion(aid, form.question, *[format_cell(cell) for cell in cells])
        arguments = [cells[index]]
    elif shape == call_forms.CELL:
        cell = yield ask_cell(aid, msg("At which cell?"), lambda cell: Event(team, form.kind, cell))
        arguments = [cell]
    elif shape in (call_forms.SECTOR_ANSWER, call_forms.SECTOR_DAMAGE):
        sector = yield LocationQuestion(aid, FACT_QUESTIONS[SECTOR], SECTOR)
        denied = yield ask_yes_or_no(aid, form.question)
        our_damage = [UNKNOWN_DAMAGE] if shape == call_forms.SECTOR_DAMAGE else []
        arguments = [sector] + our_damage + [1 - denied]
    elif shape == call_forms.FACT:
        labels = msg("A row"), msg("A column"), msg("A sector")
        fact = yield ChoiceQuestion(aid, msg("The true fact is..."), *labels)
        value = yield LocationQuestion(aid, FACT_QUESTIONS[fact], fact)
        arguments = [fact, value]
    elif shape == call_forms.CHOICE:
        values = [value for value, (_, label) in enumerate(form.choices) if label]
        index = yield ChoiceQuestion(
            aid, form.question, *[form.choices[value][1] for value in values]
        )
        arguments = [values[index]]
    yield Event(team, form.kind, *(arguments + [0] * form.padding))
