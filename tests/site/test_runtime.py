"""Runs the site's archive on MicroPython's WebAssembly port, under Node.js."""

import subprocess

import pytest

from tools.site.archive import read_sources
from tools.site.build import BuildError, assemble_site, write_site

_LAUNCHER = """
import { openAsBlob, readFileSync } from "node:fs";
import { loadInterpreter } from "./interpreter.js";
const python = await loadInterpreter((await openAsBlob("firmware.bin")).stream());
try {
  python.runPython(readFileSync("script.py", "utf8"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
"""
_SESSION_HELPERS = """
import json
from runtime.session import Session

def run_until_idle(session):
    "Return the real milliseconds that the session has asked to wait, and its last screen."
    waited_ms = delay_ms = 0
    screen = None
    while delay_ms < 200:
        waited_ms += delay_ms
        report = json.loads(session.run(delay_ms, ""))
        delay_ms, screen = report["delay_ms"], report["output"].get("screen", screen)
        assert not report["has_crashed"]
    return waited_ms, screen

def press(session, legends):
    for legend in legends.split():
        run_until_idle(session)
        report = json.loads(session.run(0, json.dumps({"key": legend})))
    return report
"""


@pytest.fixture
def run_script(assets, tmp_path):
    def run(script):
        files = {"launcher.mjs": _LAUNCHER.encode(), "package.json": b'{"type": "module"}'}
        write_site(assets | files | {"script.py": script.encode()}, tmp_path / "site")
        command = ["node", "launcher.mjs"]
        result = subprocess.run(
            command, cwd=tmp_path / "site", capture_output=True, text=True, timeout=120
        )
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    return run


def test_every_module_of_the_site_imports_on_micropython(run_script):
    paths = (path.removesuffix(".py").removesuffix("/__init__") for path in read_sources())
    names = [path.replace("/", ".") for path in paths]
    assert {"runtime.session", "sonardeck_sim.virtual.feed", "runtime.catalogue_de"} <= {*names}
    output = run_script(f"for name in {names}:\n    __import__(name)\n    print(name)")
    assert output.split() == names


def test_lessons_the_aid_and_uboat_open_and_then_idle(run_script):
    output = run_script(
        _SESSION_HELPERS
        + """
for legends in ("SONAR OK", "DRONE OK", "TORPEDO OK"):
    session = Session(1, "de")
    print(press(session, legends)["output"]["screen"]["id"], run_until_idle(session)[0] < 2000)
"""
    )
    assert output.split() == ["lesson", "True", "aid", "True", "uboat_briefing", "True"]


def test_a_silent_search_of_the_aid_is_complete_before_the_session_idles(run_script):
    output = run_script(
        _SESSION_HELPERS
        + """
session = Session(1, "en")
press(session, "DRONE OK" + " N E SILENCE" * 12)
session = Session(2, "en")
press(session, "DRONE OK")
aid = session._board.console.state.navigation.menu.aid
print(aid.search.busy, session._is_computing())
run_until_idle(session)
print(aid.search.busy)
"""
    )
    assert output.split() == ["True", "True", "False"]


def test_a_build_replaces_only_an_earlier_site(assets, tmp_path):
    old_site, new_site = assemble_site(assets | {"old.js": b""}), assemble_site(assets)
    for site in (old_site, new_site):
        write_site(site, tmp_path / "site")
    assert not list(tmp_path.rglob("old.js"))
    with pytest.raises(BuildError, match="neither empty nor an earlier site"):
        write_site(new_site, tmp_path)
    assert (tmp_path / "site/index.html").read_bytes() == new_site["index.html"]
