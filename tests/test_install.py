"""Installed outside the checkout, the command works."""

import json
import shutil
import subprocess
import sys
import urllib.request
import venv
from pathlib import Path

import pytest

from sonardeck_sim.flashing import bundle
from tests.support.server import run_lan_server
from tools.stand_in.fake_pico import FakePico

ROOT = Path(__file__).parents[1]
SHIPPED = (
    "examples",
    "firmware",
    "host_sim",
    "pyproject.toml",
    "README.md",
    "LICENSE",
    ".gitignore",
)


def run_command(*command, cwd):
    process = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert process.returncode == 0, process.stdout + process.stderr
    return process.stdout


def build_wheel(source):
    run_command(sys.executable, "-m", "build", "--wheel", cwd=source)
    return next((source / "dist").glob("*.whl"))


def create_git_repository(source):
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for words in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "test"]):
        run_command("git", *words, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [build_wheel, create_git_repository])
def test_the_commands_work_when_installed(package, tmp_path):
    if package is create_git_repository and not shutil.which("git"):
        pytest.skip("git is not installed")
    source, home = tmp_path / "source", tmp_path / "home"
    source.mkdir()
    for name in SHIPPED:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    venv.create(home)
    pip = [sys.executable, "-m", "pip", "--python", home / "bin/python"]
    run_command(
        *pip, "install", "--no-compile", "-c", ROOT / "constraints.txt", package(source), cwd=home
    )
    shutil.rmtree(source)

    command = home / "bin/sonardeck"
    position = run_command(
        command, "replay", ROOT / "tests/games/both-sink.game", "--json", cwd=home
    )
    assert json.loads(position)["winner"] == "draw"
    run_command(
        command, "debrief", ROOT / "tests/games/both-sink.game", "--out", "a.html", cwd=home
    )
    assert "ghost/ghost.py" in run_command(command, "example", "ghost", cwd=home)
    assert "A draw" in (home / "a.html").read_text()
    ordinary = bundle.filter_for_pico(bundle.build_bundle(plain=True))
    pico = FakePico(tmp_path / "flash", ordinary | {bundle.MAIN_PATH: b""}).plug_in()
    try:
        run_command(command, "flash", "--plain", pico.port, cwd=home)
    finally:
        pico.unplug()
    assert pico.read_files() == ordinary | {"/main-1.py": b""}
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    with run_lan_server(home, command) as party:
        for path, word in (
            ("/", b"Play now"),
            ("/static/seat.js", b"import"),
            ("/join", b"Scan a code"),
            ("/api/code/blue-1", b"<svg"),
            ("/api/face", b"STOP"),
        ):
            with fetch(party.address + party.build_link(path, "host")) as response:
                assert word in response.read()
