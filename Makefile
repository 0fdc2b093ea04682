# Every target sets up what it needs. `make` lists them.

# The newest Python that onnxruntime and orjson are built for.
NEWEST := $(shell cat .python-version)
PYTHON ?= $(shell python$(NEWEST) -c '' 2>/dev/null && echo python$(NEWEST) || echo python3)
VENV ?= .venv
BIN := $(VENV)/bin
UV := $(BIN)/uv
# Rasa 3.6 runs on nothing newer. uv finds or downloads it; the variable lets it see pyenv's copy too.
PYTHON_310 ?= 3.10
NEW_310_VENV := PYENV_VERSION=3.10 $(UV) venv --quiet --clear --python $(PYTHON_310)
RASA_VENV ?= .venv-rasa
OLDEST_VENV ?= .venv-oldest
PEERS_VENV ?= .venv-peers

.PHONY: help demo test lint wheel test-wheel test-oldest test-rasa peers speed clean

help:
	@sed -n 's/^\([a-z-]*\):.*## /\1	/p' Makefile | expand -t 14

demo: $(VENV)/.runtime ## Anonymize the bundled log and show it before and after
	@mkdir -p build && rm -f build/demo.jsonl
	$(BIN)/chat-anonymizer run examples/chat_log.jsonl -o build/demo.jsonl
	@$(BIN)/python examples/before_after.py examples/chat_log.jsonl build/demo.jsonl

test: $(VENV)/.dev ## Run the tests
	$(BIN)/python -m pytest

lint: $(VENV)/.dev ## Check style, types and the direction of imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

wheel: $(VENV)/.dev ## Build the wheel into dist/
	rm -rf dist
	$(UV) build --quiet --wheel

test-wheel: wheel ## Install from the wheel and from git outside the checkout, and run offline
	$(BIN)/python -m pytest tests/installed/test_wheel.py

test-oldest: wheel ## Test the spaCy component on Python 3.10 with every dependency at its floor
	$(NEW_310_VENV) $(OLDEST_VENV)
	$(UV) pip install --quiet --python $(OLDEST_VENV) --resolution lowest-direct -r pyproject.toml 'pytest>=8.3' 'hypothesis>=6.100'
	$(UV) pip install --quiet --python $(OLDEST_VENV) --no-deps dist/*.whl
	$(OLDEST_VENV)/bin/python -m pytest tests/spacy_components

test-rasa: wheel $(RASA_VENV)/.rasa ## Train the example bot on Rasa 3.6.21 and check it for leaks
	$(UV) pip install --quiet --python $(RASA_VENV) --reinstall-package chat-anonymizer rasa==3.6.21 dist/*.whl
	RASA_VENV=$(abspath $(RASA_VENV)) $(BIN)/python -m pytest tests/installed/test_real_rasa.py

peers: $(PEERS_VENV)/.peers ## Install Presidio and spaCy's English models, for `make speed`

speed: $(VENV)/.dev peers ## Time us and the peers: make speed DATA=folder
	$(BIN)/python benchmarks/speed.py $(DATA) --peers $(PEERS_VENV)

clean: ## Remove the environments and build products
	rm -rf .venv .venv-rasa .venv-oldest .venv-peers build dist

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 10) <= sys.version_info[:2] <= tuple(map(int, "$(NEWEST)".split("."))))' \
		|| { echo "Python 3.10 to $(NEWEST) is needed. Install $(NEWEST), or name another: make PYTHON=python3.13"; exit 1; }
	$(PYTHON) -m venv $(VENV) || { rm -f $@; exit 1; }

$(VENV)/.runtime: pyproject.toml | $(BIN)/python
	@echo "Installing into $(VENV); the first time takes a minute or two."
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/python
	@echo "Installing the test tools and torch into $(VENV); the first time takes a few minutes."
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@touch $@ $(VENV)/.runtime

$(RASA_VENV)/.rasa: | $(VENV)/.dev
	$(NEW_310_VENV) $(RASA_VENV)
	@touch $@

# PyPI does not carry spaCy's models; conda-forge does.
$(PEERS_VENV)/.peers: | $(VENV)/.dev
	$(UV) venv --quiet --clear --python $(BIN)/python $(PEERS_VENV)
	$(UV) pip install --quiet --compile-bytecode --python $(PEERS_VENV) presidio-analyzer presidio-anonymizer
	micromamba create --quiet --yes --no-deps --prefix $(abspath $(PEERS_VENV))/models --channel conda-forge \
		spacy-model-en_core_web_lg spacy-model-en_core_web_sm
	mv $(PEERS_VENV)/models/en_core_web_* $(PEERS_VENV)/lib/python3*/site-packages/
	@touch $@
