from random import Random

import pytest

from sonardeck import __version__
from sonardeck_sim import cli
from sonardeck_sim.flashing import boards, bootsel, bundle, checks
from sonardeck_sim.flashing.pico import Pico
from tools.stand_in.fake_pico import FakePico


@pytest.fixture(autouse=True)
def attached(monkeypatch, tmp_path):
    """The attached fake boards. No test sees this computer's own ports or drives."""
    fakes = []
    monkeypatch.setattr(boards, "list_attached_ports", lambda: [fake.port for fake in fakes])
    monkeypatch.setattr(boards.list_ports, "comports", list)
    monkeypatch.setattr(bootsel, "MOUNT_PATTERNS", [f"{tmp_path}/media/*"])
    monkeypatch.setattr(bootsel, "LABEL_DIRECTORY", tmp_path / "by-label")
    restart = Pico.restart

    def restart_and_wait(pico):
        """A test's next command comes at once, and a board that is about to reset would miss it."""
        events = [fake.restarted for fake in fakes if fake.port == pico._port]
        for restarted in events:
            restarted.clear()
        restart(pico)
        for restarted in events:
            restarted.wait(5)

    monkeypatch.setattr(Pico, "restart", restart_and_wait)
    yield fakes
    for fake in fakes:
        fake.unplug()


@pytest.fixture
def plug_in(attached, tmp_path):
    def plug_in(files=(), **identity):
        attached.append(FakePico(tmp_path / f"flash-{len(attached)}", files, **identity).plug_in())
        return attached[-1]

    return plug_in


@pytest.fixture
def firmware(monkeypatch):
    """A firmware of four files in place of the real one, which takes seconds to copy."""
    files = {
        "/main.py": b"from sonardeck.board import pins\n",
        "/sonardeck/__init__.mpy": bundle.compile_module(
            f"__version__ = {__version__!r}", "__init__.py"
        ),
        "/sonardeck/rules/game.mpy": Random(1).randbytes(12_000),
        "/sonardeck/rules/empty.mpy": b"",
    }
    monkeypatch.setattr(bundle, "build_bundle", lambda plain=False, language="en": dict(files))
    monkeypatch.setattr(checks, "verify_loader", lambda pico: None)  # it has no loader
    return files


@pytest.fixture
def sonardeck(capsys):
    def run(*arguments):
        status = cli.main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run
