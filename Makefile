# `make run` serves the site and `make test` runs every check. Each first builds what it needs in .venv.
# Pass options to `meno serve` like this: make run ARGS="--port 8080"
# `make bench` and `make faults` take ARGS too; ARGS=--help lists them.

BIN := .venv/bin
NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))'
PYTHON ?= $(shell for p in python3 python3.14 python3.13 python3.12 python3.11; do $$p $(NEW_ENOUGH) 2>/dev/null && echo $$p && break; done)
# uv is several times quicker, but only pip reads a mirror from pip's configuration.
INSTALL = $(BIN)/uv pip install --quiet --python $(BIN)/python -c constraints.txt -e '.[$(EXTRAS)]' || $(BIN)/pip install --quiet -c constraints.txt -e '.[$(EXTRAS)]'

# Without cached bytecode, each worker and each process under test compiles every library again.
unexport PYTHONDONTWRITEBYTECODE
# More than the cores, because many tests wait on a browser, a lease or a sound.
WORKERS ?= 4

.PHONY: run test pytest lint bench faults pins

run: .venv/installed
	@exec $(BIN)/meno serve $(ARGS)

test: .venv/installed-dev
	@$(MAKE) --no-print-directory --jobs 2 lint pytest

pytest: .venv/compiled
	@{ command -v chromium || command -v chromium-browser || command -v google-chrome; } >/dev/null || $(BIN)/playwright install chromium || echo "WARNING: no Chromium, so the browser journeys cannot run."
	$(BIN)/pytest --numprocesses $(WORKERS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python manage.py makemigrations --check --dry-run

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks.speed $(ARGS)

faults: .venv/installed-dev
	$(BIN)/python -m benchmarks.faults $(ARGS)

pins: $(BIN)/uv
	$(BIN)/uv pip compile --quiet pyproject.toml --all-extras --universal --python-version 3.11 --no-header --no-annotate -o constraints.txt

$(BIN)/uv:
	@test -n "$(PYTHON)" || { echo "Meno needs Python 3.11 or newer. Install it, or name it: make run PYTHON=/path/to/python"; exit 1; }
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -c constraints.txt uv

.venv/installed: EXTRAS = python,voice
.venv/installed: pyproject.toml constraints.txt | $(BIN)/uv
	@echo "Installing Meno into .venv"
	@$(INSTALL)
	@touch $@

.venv/installed-dev: EXTRAS = dev
.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/uv
	@echo "Installing Meno and its checks into .venv"
	@$(INSTALL)
	@touch $@ .venv/installed

# After an install, every pytest worker would compile the same libraries and tests at the same moment.
.venv/compiled: .venv/installed-dev
	-@$(BIN)/pytest --collect-only >/dev/null
	@touch $@
