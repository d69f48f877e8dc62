PYTHON ?= python3
BIN := .venv/bin

.PHONY: run lab test test-export lint tools

run: .venv/app
	$(BIN)/haggis serve $(ARGS)

lab: .venv/app
	$(BIN)/haggis lab $(ARGS)

test: tools
	$(BIN)/pytest -n 2 --dist loadfile $(ARGS)

test-export: tools .venv/export
	$(BIN)/pytest -m export tests/browser/test_export.py $(ARGS)

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

tools: .venv/dev
	$(BIN)/python -m tests.browser.install

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/app: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e .
	touch $@

.venv/dev .venv/export: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e ".[$(@F)]"
	touch $@ .venv/app
