# Real boards, and emulated ones. docs/build/flashing.md and docs/develop/benchmarks.md explain these.
.PHONY: flash emulate bench timing

EMULATOR_BACKEND := tools/emulator/backend/node_modules

NEED_UF2 = @test -n "$(UF2)" || { echo "make $@ needs UF2=FILE: a MicroPython release that docs/build/flashing.md lists as verified" >&2; exit 2; }

flash: .venv/.run  ## put the firmware on every attached Pico; UF2=FILE for a blank one
	$(BIN)/sonardeck flash $(if $(UF2),--uf2 "$(UF2)") $(ARGS)

emulate: .venv/.emulator $(EMULATOR_BACKEND)  ## play whole games on emulated chips; needs UF2=FILE and Node.js 26
	$(NEED_UF2)
	$(BIN)/python -m tools.emulator "$(UF2)" $(ARGS)

bench: .venv/.emulator $(if $(UF2),$(MICROPYTHON) $(EMULATOR_BACKEND))  ## model the boards' speed; UF2=FILE refits it, and measures more
	@$(BIN)/python -m tools.benchmarks.latency $(if $(UF2),"$(UF2)") $(ARGS)
ifdef UF2
	$(BIN)/python -m tools.benchmarks.heap
	$(BIN)/python -m tools.benchmarks.bots "$(UF2)"
	$(BIN)/python -m tools.benchmarks.heap.uboat "$(UF2)"
endif

timing: .venv/.emulator $(MICROPYTHON) $(if $(UF2),$(EMULATOR_BACKEND))  ## time each command and web page; UF2=FILE adds a board's power-on
	$(BIN)/python -m tools.benchmarks.timing $(if $(UF2),"$(UF2)") $(ARGS)

.venv/.emulator: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) install -c constraints.txt -e '.[emulator]'
	@touch $@

$(EMULATOR_BACKEND): tools/emulator/backend/package.json
	cd $(@D) && npm install --no-package-lock --ignore-scripts --no-audit --no-fund && node --test
	@touch $@
