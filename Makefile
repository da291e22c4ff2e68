# Each target sets up what it needs in .venv. PYTHON must be 3.11 or newer.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

WINDOWS_TESTS := tests/engine tests/net tests/formats tests/tui/common tests/tui/cli tests/tui/lines \
	--ignore tests/engine/rl

.PHONY: play test test-windows check lint lint-page lint-tools format messages bench soak fuzz pictures

play: $(VENV)/.game ## Open the game. Pass a command with ARGS="host --game otava".
	@$(BIN)/ocho $(ARGS)

test: $(VENV)/.dev
	$(BIN)/pytest -q -n auto --dist worksteal $(ARGS)

test-windows: ## The tests that need no screen, on Windows Python under Wine: see docs/internals/platforms.md.
	PYTHON=$(PYTHON) tools/windows -m pytest -q $(or $(ARGS),$(WINDOWS_TESTS))

check: lint-page lint-tools lint test

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-page: node_modules ## The one target that needs Node. It also brings axe, which the tests use.
	npm run --silent lint

lint-tools: ## The shell scripts.
	shellcheck .ci/run tools/windows

node_modules: package.json
	npm install --silent
	@touch $@

format: $(VENV)/.dev
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .

messages: $(VENV)/.dev ## Bring the catalogs up to date with the source: see docs/extending/languages.md.
	$(BIN)/python -m tools.messages update

bench: $(VENV)/.bench ## ARGS names the benchmarks to run; the default is all but the slow ones.
	$(BIN)/python -m bench $(ARGS)

soak: $(VENV)/.dev
	$(BIN)/pytest -q -n auto --dist worksteal -m soak
	$(BIN)/python -m tests.simulation.matches $(or $(ARGS),2000)
	$(BIN)/python -m tests.simulation.cheats $(or $(ARGS),2000)

fuzz: $(VENV)/.dev
	$(INSTALL) atheris
	$(BIN)/python -m tests.decoders $(or $(ARGS),-max_total_time=300)

pictures: $(VENV)/.dev
	$(BIN)/python -m docs.screenshots
	$(BIN)/python -m docs.phone

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Ocho needs Python 3.11 or newer: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.game: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[web,ssh]'
	@touch $@

$(VENV)/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[web,ssh,train,dev]'
	@touch $@

$(VENV)/.bench: $(VENV)/.dev
	$(INSTALL) rlcard open_spiel
	@touch $@
