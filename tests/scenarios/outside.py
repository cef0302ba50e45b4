"""Adds a scenario from a directory outside the tree, and plays it.

    python -m tests.scenarios.outside DIRECTORY REGISTRY_LINE FUNCTION

It needs a process of its own, as the registry must be complete before the rules are imported.
"""

import importlib
import sys

from sonardeck import scenarios
from sonardeck.scenarios import registry

if __name__ == "__main__":
    directory, line, function = sys.argv[1:]
    scenarios.__path__.append(directory)
    registry.REGISTRY.append(eval(line, vars(registry)))
    getattr(importlib.import_module("tests.scenarios.harpoon_games"), function)(directory)
