.PHONY: boards enclosure enclosure-slice enclosure-docs

enclosure: .venv/.enclosure  ## models, wiring and parts lists; ARGS="panel=170" changes a size
	$(BIN)/python -m enclosure $(ARGS)

boards: .venv/.enclosure  ## route the circuit boards and write their order files; needs KiCad 6
	$(BIN)/python -m enclosure.make_boards $(ARGS)

enclosure-slice: enclosure  ## grams and hours for each part; needs PrusaSlicer
	$(BIN)/python -m enclosure.slicing build/enclosure/print

enclosure-docs: .venv/.enclosure  ## redraw the build guide's pictures and generated pages; needs ngspice
	$(BIN)/python -m enclosure.docs

.venv/.enclosure: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) install -c constraints.txt -e '.[enclosure]'
	@touch $@ .venv/.run
