"""Output is atomic, and replaces only what the caller recognises as its own."""

import errno
import os
from pathlib import Path

import pytest

from sonardeck_sim.errors import CommandError
from sonardeck_sim.output import write_output
from tests.support.file_locks import lock_files

OLD_TREE = {"main.py": b"old", "package/stale.mpy": b"old"}
NEW_TREE = {"main.py": b"new", "package/module.mpy": b"new"}


def read_tree(directory):
    files = (path for path in directory.rglob("*") if path.is_file())
    return {path.relative_to(directory).as_posix(): path.read_bytes() for path in files}


@pytest.mark.parametrize("new", [b"new", NEW_TREE])
@pytest.mark.parametrize("old", [b"old", OLD_TREE])
def test_existing_output_is_refused_by_default(tmp_path, old, new):
    write_output(tmp_path / "out", old)
    before = read_tree(tmp_path)
    with pytest.raises(CommandError, match="exists already"):
        write_output(tmp_path / "out", new)
    assert read_tree(tmp_path) == before


def test_auto_rename_takes_the_first_unused_name(tmp_path):
    for content in (b"1", b"2", b"3"):
        write_output(tmp_path / "a.game", content, auto_rename=True)
    assert read_tree(tmp_path) == {"a.game": b"1", "a-2.game": b"2", "a-3.game": b"3"}


def test_replacing_a_file_keeps_its_symlink_and_mode(tmp_path):
    target, link = write_output(tmp_path / "target", b"old"), tmp_path / "link"
    target.chmod(0o600)
    link.symlink_to(target)
    write_output(link, b"new", can_replace=lambda path: path.read_bytes() == b"old")
    assert (target.read_bytes(), target.stat().st_mode & 0o777) == (b"new", 0o600)


def test_the_working_directory_can_be_the_output(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_output(Path(), OLD_TREE)
    write_output(Path(), NEW_TREE, can_replace=lambda _path: True)
    assert read_tree(Path()) == NEW_TREE


@pytest.mark.parametrize(
    ("old", "new", "function_name", "failing_call"),
    [
        (None, b"new", "fsync", 1),
        (None, b"new", "replace", 1),
        (None, NEW_TREE, "replace", 1),
        (b"old", b"new", "fsync", 1),
        (b"old", b"new", "replace", 1),
        *((OLD_TREE, NEW_TREE, "replace", call) for call in (1, 2, 3, 4)),
    ],
)
def test_a_failed_write_changes_nothing(
    tmp_path, monkeypatch, old, new, function_name, failing_call
):
    if old:
        write_output(tmp_path / "out", old)
    before, original, calls = read_tree(tmp_path), getattr(os, function_name), []

    def fail_once(*arguments):
        calls.append(arguments)
        if len(calls) == failing_call:
            raise OSError(errno.ENOSPC, "No space left on device")
        return original(*arguments)

    monkeypatch.setattr(os, function_name, fail_once)
    with pytest.raises(CommandError, match="out: cannot write: No space left"):
        write_output(tmp_path / "out", new, can_replace=lambda _path: True)
    assert read_tree(tmp_path) == before


def test_a_briefly_locked_file_is_replaced(tmp_path, monkeypatch):
    path = write_output(tmp_path / "out", b"old")
    lock_files(monkeypatch, 2)
    write_output(path, b"new", can_replace=lambda _path: True)
    assert read_tree(tmp_path) == {"out": b"new"}
