PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test slow-test chaos lint bench ready-to-test

demo: $(VENV)/.installed
	$(BIN)/rerail demo

test: ready-to-test
	$(BIN)/pytest --numprocesses 2 -m 'not slow'

slow-test: ready-to-test
	$(BIN)/pytest --numprocesses 2 -m slow

chaos: slow-test
	$(BIN)/python -m tests.chaos $(if $(SEED),--seed $(SEED))

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.installed-dev
	$(BIN)/python -m benchmarks

ready-to-test: $(VENV)/.installed-dev
	tests/install-programs
	@# Tests start thousands of processes, which may be set not to cache their bytecode.
	$(BIN)/python -m compileall -q src coordinator schemas workers

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Rerail needs Python 3.11 or newer. Name one: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml setup.py | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/.installed-dev: pyproject.toml setup.py | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ $(VENV)/.installed
