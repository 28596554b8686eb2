PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-spark test-install stress bench docs lint lock

demo: .venv/installed
	$(BIN)/crucible-eval score --run runs/alz-drug-repurposing --gold gold
	$(BIN)/crucible-eval refresh
	$(BIN)/crucible-eval sql "select config, ve_rate, ve_graded_by, fp_rate, verified_evidence_rate \
		from cell_metrics where study = 'example-study'"
	$(BIN)/crucible-eval decide example-study
	$(BIN)/crucible-eval report --study example-study --out warehouse/report.html

test: .venv/installed
	$(BIN)/pytest -n 2 --dist loadfile

test-spark: .venv/installed
	$(BIN)/pytest -m spark

test-install: .venv/installed
	$(BIN)/pytest -m install

stress: .venv/installed
	$(BIN)/pytest -m stress

bench: .venv/installed
	$(BIN)/python -m benchmarks

docs: .venv/installed
	$(BIN)/crucible-eval docs --markdown > docs/marts.md

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/sqlfluff lint dbt_project/models dbt_project/tests/hard_gates dbt_project/tests/integrity

.venv/installed: requirements.lock pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements.lock
	$(BIN)/pip install --quiet --no-deps --editable .
	touch $@

lock:
	uv pip compile pyproject.toml --extra dev --extra judge --extra spark --universal --python-version 3.11 --no-annotate \
		--custom-compile-command "make lock" --output-file requirements.lock
