PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check
STUBS := micropython-rp2-rpi_pico-stubs==1.29.0.post1
MICROPYTHON := .tools/micropython/bin/micropython
SITE_INTERPRETER := tools/site/node_modules
AXE_CORE := tests/web/axe/node_modules

.PHONY: run help test coverage lint site docs messages pictures clean

run: .venv/.run  ## open the virtual table; ARGS="--port 9000" passes options
	$(BIN)/sonardeck sim $(ARGS)

help:  ## list these commands
	@sed -n 's/^\([a-z-]*\):.*## /\1:/p' $(MAKEFILE_LIST) | awk -F: '{ printf "make %-16s %s\n", $$1, substr($$0, length($$1) + 2) }'

test: .venv/.dev $(MICROPYTHON) $(SITE_INTERPRETER) $(AXE_CORE)  ## run every test
	$(BIN)/pytest -n auto $(ARGS)

coverage: .venv/.dev $(MICROPYTHON) $(SITE_INTERPRETER) $(AXE_CORE)  ## run the tests, and list the lines and branches that none reached
	$(BIN)/pytest -n auto --cov --cov-report=term --cov-report=html:build/coverage $(ARGS)

lint: .venv/.dev .tools/typings  ## ruff on everything, mypy on the source, and the direction of imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --config-file tools/mypy-firmware.ini
	$(BIN)/lint-imports
	@# The layers also hold for imports under TYPE_CHECKING, where cycles are allowed.
	mkdir -p build && sed '/^exclude_type_checking_imports/d' .importlinter > build/importlinter.ini
	$(BIN)/lint-imports build/importlinter.ini $(addprefix --contract ,layers drivers board table scenario-importers scenario-imports)

site: .venv/.run $(SITE_INTERPRETER)  ## write build/site/, a lone console for any static host; needs Node.js 26
	$(BIN)/python -m tools.site build/site

docs: .venv/.dev  ## retake the manual's pictures of the consoles and of the web table
	$(BIN)/python -m tools.draw_consoles
	$(BIN)/python -m tools.take_pictures

pictures: docs

messages: .venv/.dev  ## update the translators' .po files; ARGS=it adds a language
	$(BIN)/python -m tools.extract_messages $(ARGS)

clean:  ## remove all that make installed or built
	rm -rf .venv .tools build dist $(SITE_INTERPRETER)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 15) and "Sonardeck needs Python 3.15 or newer: try make PYTHON=python3.15, or uv as in README.md")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/.run: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) install -c constraints.txt -e .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) install -c constraints.txt -e '.[dev]'
	@touch $@ .venv/.run

$(MICROPYTHON): | .venv/.dev
	$(BIN)/python -m sonardeck_sim.fit.installation .tools/micropython

$(SITE_INTERPRETER) $(AXE_CORE): %/node_modules: %/package.json
	cd $(@D) && npm install --no-package-lock --ignore-scripts --no-audit --no-fund
	@touch $@

.tools/typings: | $(BIN)/python
	$(PIP) install --target $@ $(STUBS)

include enclosure/enclosure.mk
include tools/board.mk
