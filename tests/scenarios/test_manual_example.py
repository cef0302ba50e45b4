"""The example in docs/develop/scenarios.md, added from outside the tree as the manual has it."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from sonardeck.rules.verbs import CONTROL_VERBS, iter_verbs
from sonardeck.scenarios.registry import CLUES, REGISTRY
from tests.support.scenario_checks import check_scenario

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/develop/scenarios.md").read_text()
FILES = dict(re.findall(r"### `(harpoon/\S+)`\n\n```python\n(.*?)```", MANUAL, re.DOTALL))
AS_A_MISSION, AS_A_SYSTEM = re.findall(r"^Entry\(.*", MANUAL, re.MULTILINE)


def run_example(directory, line, function, files=FILES):
    for name, text in files.items():
        (directory / name).parent.mkdir(exist_ok=True)
        (directory / name).write_text(text)
    command = [sys.executable, "-m", "tests.scenarios.outside", str(directory), line, function]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    ("line", "function"),
    [
        (AS_A_MISSION, "play_mission_by_keys"),
        (AS_A_MISSION, "play_mission_by_bots"),
        (AS_A_SYSTEM, "play_system_by_keys"),
    ],
)
def test_the_example_plays(tmp_path, line, function):
    result = run_example(tmp_path, line, function)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize(
    ("file_name", "pattern", "replacement", "message"),
    [
        ("bots.py", None, None, "cannot load scenarios.harpoon.bots"),
        ("bots.py", "class Tactics", "class Ideas", "needs Tactics in scenarios.harpoon.bots"),
        ("__init__.py", "TACTICS, D", "D", "needs TACTICS, or the bots would ignore its orders"),
        ("__init__.py", ', page="Throw"', "", "needs a page for 'harpoon'"),
        ("pages.py", "class Throw", "class Hurl", "needs Throw in scenarios.harpoon.pages"),
        ("__init__.py", 'grid=""".*""",', "", "needs a grid for its chart 'harpoon-bay'"),
        ("__init__.py", 'briefing=".*?",', "", "needs a briefing for its mission"),
        ("__init__.py", ", 48,", ", 47,", "has the code 47, which is taken by 'ulysses'"),
        ("__init__.py", "system=", 'news={"net": "net"}, system=', "needs a tuple of event kinds"),
        ("bots.py", "    def learn", '    kinds = ("nett",)\n    def learn', "which is no event"),
        ("rules.py", 'scenario = "harpoon"', "pass", 'needs scenario = "harpoon"'),
        ("registry", "22", "21", "has the code 21, and the free one is 22"),
    ],
)
def test_each_error_matches_the_manual(tmp_path, file_name, pattern, replacement, message):
    files, line, name = dict(FILES), AS_A_MISSION, "harpoon/" + file_name
    if file_name == "registry":
        line = line.replace(pattern, replacement)
    elif pattern:
        files[name] = re.sub(pattern, replacement, files[name], flags=re.DOTALL)
    else:
        del files[name]
    error = run_example(tmp_path, line, "check_declaration", files).stderr.splitlines()[-1]
    assert "ScenarioError" in error
    assert message in error
    assert message in MANUAL


@pytest.mark.parametrize("entry", REGISTRY, ids=lambda entry: entry.name)
def test_each_built_in_scenario_matches_its_declaration(entry):
    check_scenario(entry)
    declaration = entry.load_declaration()
    modules = {"__init__"} | {part.partition(".")[0] for part in declaration.parts}
    modules |= {"pages" for verb in declaration.verbs if verb.page}
    modules |= {"options"} if entry.option_codes else set()
    modules |= {"calls"} if getattr(entry.load_part(CLUES), "has_calls", False) else set()
    directory = ROOT / "firmware" / "sonardeck" / "scenarios" / entry.name
    assert {path.stem for path in directory.glob("*.py")} - {"deck"} == modules


SNORKEL_FILES = dict(re.findall(r"`(snorkel/\S+)`:\n\n```python\n(.*?)```", MANUAL, re.DOTALL))
(SNORKEL_ENTRY,) = re.findall(r'`(Entry\("snorkel".*?)`', MANUAL)


def test_a_scenario_declares_a_lobby_option(tmp_path):
    result = run_example(tmp_path, SNORKEL_ENTRY, "choose_snorkel_in_lobby", SNORKEL_FILES)
    assert result.returncode == 0, result.stderr


def test_a_setup_line_that_its_scenario_ignores_is_an_error(tmp_path):
    files = dict(SNORKEL_FILES)
    files["snorkel/rules.py"] = re.sub(r"self\.is_played = .*", "pass", files["snorkel/rules.py"])
    error = run_example(tmp_path, SNORKEL_ENTRY, "turn_snorkel_off", files).stderr.splitlines()[-1]
    message = "needs to read its line 'snorkel' in __init__ or fit"
    assert message in error
    assert message in MANUAL


def test_the_manual_knows_the_last_verbs_code():
    last_code = max(verb.code for verb in iter_verbs() if verb.name not in CONTROL_VERBS)
    assert f"codes up to {last_code} so far" in MANUAL
