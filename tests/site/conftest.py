import os

import pytest

from tools.site.build import INTERPRETER_DIRECTORY, build_assets


@pytest.fixture(scope="session")
def assets():
    if not INTERPRETER_DIRECTORY.is_dir():
        fail_or_skip = pytest.fail if os.environ.get("SONARDECK_REQUIRE_BROWSER") else pytest.skip
        fail_or_skip("MicroPython's npm package is missing: run `make site`")
    return build_assets()
