PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet -c constraints.txt

.PHONY: run lab lessons weights test wander test-export lint tools constraints

run: .venv/app
	$(BIN)/haggis serve $(ARGS)

lab: .venv/app
	$(BIN)/haggis lab $(ARGS)

lessons: tools
	$(BIN)/python -m scripts.refresh_lessons $(ARGS)

# The same versions of numba and numpy, on the same kind of processor, give the same bytes.
weights:
	$(PYTHON) -m venv .venv-train
	.venv-train/bin/python -m pip install --quiet numba==0.62.1 numpy==2.3.4
	.venv-train/bin/python -m scripts.train_master $(ARGS)

test: tools .venv-export/ready
	$(BIN)/pytest -n 2 --dist loadfile $(ARGS)

wander: .venv/dev
	WANDER_TO=$(or $(SEEDS),50) WANDER_STEPS=$(or $(STEPS),600) $(BIN)/pytest -n 2 tests/random_user $(ARGS)

test-export: tools .venv-export/ready
	$(BIN)/pytest tests/browser/test_export.py $(ARGS)

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

tools: .venv/dev
	$(BIN)/python -m tests.browser.install

# Pins whatever is new and keeps the other pins. ARGS=--upgrade moves them all to the latest.
constraints: | $(BIN)/python
	$(INSTALL) uv
	$(BIN)/uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --quiet \
		--no-annotate --custom-compile-command "make constraints" -o constraints.txt $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/app: pyproject.toml requirements.txt constraints.txt | $(BIN)/python
	$(INSTALL) -e .
	touch $@

.venv/dev: pyproject.toml requirements.txt constraints.txt | $(BIN)/python
	$(INSTALL) -e ".[dev]"
	touch $@ .venv/app

# The export extra gets its own environment, because its Lab extension fails in ordinary JupyterLab.
.venv-export/ready: pyproject.toml requirements.txt constraints.txt
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet -c constraints.txt -e ".[export]"
	touch $@
