PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-spark stress bench lint lock

demo: .venv/installed
	$(BIN)/crucible-eval score --run runs/alz-drug-repurposing --gold gold
	$(BIN)/crucible-eval refresh
	$(BIN)/crucible-eval decide example-study

test: .venv/installed
	$(BIN)/pytest -n 2 --dist loadfile

test-spark: .venv/installed
	$(BIN)/pytest -m spark

stress: .venv/installed
	$(BIN)/pytest -m stress

bench: .venv/installed
	$(BIN)/python -m benchmarks

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/sqlfluff lint dbt_project/models dbt_project/tests/hard_gates dbt_project/tests/integrity

.venv/installed: requirements.lock pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements.lock
	$(BIN)/pip install --quiet --no-deps --editable .
	touch $@

lock:
	uv pip compile pyproject.toml --extra dev --extra judge --extra spark --universal --python-version 3.11 --no-annotate \
		--custom-compile-command "make lock" --output-file requirements.lock
