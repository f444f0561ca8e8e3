# Each target sets up .venv for itself. Examples:
#   make run ARGS="--host 0.0.0.0"
#   make test ARGS="-k grammar" PYTHON=python3.12

PYTHON ?= python3 python3.15 python3.14 python3.13 python3.12 python3.11 python
BIN := .venv/bin
# Stamps hold this checksum, so only a change of versions causes an install: a new file date doesn't.
PINS := $(shell grep -h -e '[=>]=' -e '^version =' -e '^pokerdoor =' pyproject.toml constraints.txt | cksum)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt --editable
NODE_BIN := tests/browser/node_modules/.bin

.PHONY: run test slow lint format blueprints test-training trainer browser lint-page format-page page-tools venv runtime dev

run: runtime
	@exec $(BIN)/pokerdoor serve --web 8023 $(ARGS)

test: dev
	$(BIN)/pytest -n auto --dist worksteal -m "not slow" $(ARGS)

slow: dev
	$(BIN)/pytest -n auto --dist worksteal --timeout 600 -m slow $(ARGS)

lint: dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

blueprints: trainer
	$(BIN)/python -m benchmarks.train $(ARGS)

test-training: trainer
	$(BIN)/pytest tests/training $(ARGS)

trainer: dev
	@$(INSTALL) '.[train]'

# These three need Node's npm too, and `browser` needs chromium on PATH.
browser: dev page-tools
	@$(INSTALL) '.[browser]'
	$(BIN)/pytest -n 2 --dist worksteal tests/browser $(ARGS)

lint-page: page-tools
	$(NODE_BIN)/tsc --project tests/browser
	$(NODE_BIN)/biome ci --error-on-warnings

format-page: page-tools
	$(NODE_BIN)/biome check --write

page-tools:
	@cd tests/browser && { npm ls > /dev/null 2>&1 || npm install --no-package-lock --no-audit --no-fund; }

runtime: venv
	@grep -qsx '$(PINS)' .venv/runtime.pins .venv/dev.pins || { \
	  echo "Installing the dependencies in .venv ..." && rm -f .venv/*.pins && \
	  $(INSTALL) . && echo '$(PINS)' > .venv/runtime.pins; }

dev: venv
	@grep -qsx '$(PINS)' .venv/dev.pins || { \
	  echo "Installing the dependencies and test tools in .venv ..." && rm -f .venv/*.pins && \
	  $(INSTALL) '.[dev]' && echo '$(PINS)' > .venv/dev.pins; }

# An environment is made again if it is half-made, has lost its Python, or was moved with the checkout.
venv:
	@test -x $(BIN)/python && test -x $(BIN)/pip && grep -qsF "$$(pwd -P)/.venv" .venv/pyvenv.cfg && exit; \
	for python in $(PYTHON); do \
	  if "$$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then \
	    exec "$$python" -m venv --clear .venv; \
	  fi; \
	done; \
	echo "pokerdoor needs Python 3.11 or later, but $(firstword $(PYTHON)) is" \
	  "$$($(firstword $(PYTHON)) --version 2>/dev/null || echo missing)." \
	  "Install a newer one, or name it: make PYTHON=/path/to/python3.11" >&2; \
	exit 1
