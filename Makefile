ifeq ($(OS),Windows_NT)
PYTHON ?= python
SCRIPTS := Scripts
else
PYTHON ?= python3
SCRIPTS := bin
endif
BIN := .venv/$(SCRIPTS)
UV := $(BIN)/python -m uv --quiet
PYTEST := -m pytest -q -n auto --maxprocesses 4
# Enough to reach each dependency.
LOWEST_TESTS := $(patsubst %,tests/test_%.py,worked_example documents text retrieval blend explorer)

.PHONY: demo docs test test-lowest lint

demo: .venv/.demo
	$(BIN)/python examples/demo.py

docs: .venv/.docs
	$(BIN)/sphinx-build --quiet --fail-on-warning docs output/manual
	@echo Open output/manual/index.html

test: lint
	$(BIN)/python $(PYTEST)

# The oldest release of each dependency that pyproject.toml allows, with today's test tools.
test-lowest: .venv/.dev
	$(UV) venv --clear --python $(BIN)/python .venv/lowest
	$(UV) pip install --compile-bytecode --python .venv/lowest --resolution lowest-direct --editable ".[all,demo]"
	$(UV) pip install --compile-bytecode --python .venv/lowest --editable ".[test]"
	.venv/lowest/$(SCRIPTS)/python $(PYTEST) $(LOWEST_TESTS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/sqlfluff lint sql

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

# One stamp for each extra, so that the demo does not wait for Spark to download.
.venv/.%: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	$(BIN)/python -c "open('$@', 'w')"
