PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: run test quick lint bench

run: $(VENV)/.installed
	$(BIN)/signaling-games app $(ARGS)

test: $(VENV)/.installed-test
	$(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile $(ARGS)

quick: $(VENV)/.installed-test
	$(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile -m "not slow" $(ARGS)

lint: $(VENV)/.installed-lint node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

bench: $(VENV)/.installed-bench
	$(BIN)/python benchmarks/speed.py $(ARGS)

$(VENV)/.installed: pyproject.toml
	$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: make PYTHON=...")'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --editable .
	touch $@

# One for each extra in pyproject.toml.
$(VENV)/.installed-%: $(VENV)/.installed
	$(BIN)/pip install --editable '.[$*]'
	touch $@

# Only for checking the JavaScript. The page itself needs no Node.
node_modules: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@
