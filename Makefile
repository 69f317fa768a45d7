PYTHON ?= python3
AUTHORS ?= 2500
PORT ?= 8000
BIN := .venv/bin
SOURCES := pyproject.toml requirements.lock
INSTALL := $(BIN)/uv pip install --quiet --python .venv --compile-bytecode --constraint requirements.lock --editable
# Where Python may not write bytecode as it runs, every command would otherwise compile it again.
# The second step compiles the numeric loops, which the first suggestion would otherwise wait for.
COMPILE := $(BIN)/python -m compileall -q app cypher loaders && $(BIN)/python -m app.features.suggestions.precompile

.PHONY: install demo test lint lint-page neo4j benchmark reference lock

install: .venv/.installed

# The demo keeps its data in the checkout, apart from yours.
demo: install
	COLLABCAST_HOME=.demo $(BIN)/collabcast demo --authors $(AUTHORS) --port $(PORT)

test: .venv/.installed-dev lint
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Apart from `lint`, so that only those who change the page need Node.
lint-page: .venv/.installed-dev
	npm ci --silent
	PATH="$(CURDIR)/$(BIN):$$PATH" npm run --silent check

neo4j: install
	@exec $(BIN)/python -m tests.neo4j_server

benchmark: .venv/.installed-bench
	$(BIN)/python -m benchmarks $(ARGS)

reference: .venv/.installed-dev
	$(BIN)/python -m tests.reference

lock: $(BIN)/uv
	$(BIN)/uv pip compile --quiet pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --output-file requirements.lock

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Collabcast needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv

.venv/.installed: $(SOURCES) | $(BIN)/uv
	$(INSTALL) .
	$(COMPILE)
	@touch $@

.venv/.installed-%: $(SOURCES) | $(BIN)/uv
	$(INSTALL) '.[$*]'
	$(COMPILE)
	@touch $@ .venv/.installed
