"""Simulates files that another program has locked."""

import os


def lock_files(monkeypatch, failure_count):
    """Make os.replace fail as it does on Windows while another program has the file open."""
    replace, failures = os.replace, iter(range(failure_count))

    def replace_unless_locked(*paths):
        if next(failures, None) is not None:
            raise PermissionError(13, "Access is denied")
        replace(*paths)

    monkeypatch.setattr(os, "replace", replace_unless_locked)
