PYTHON ?= python3
BIN := .venv/bin
CPU_TORCH := torch==2.13.0+cpu

.PHONY: demo test install

demo: .venv/core
	$(BIN)/poshan check assets/examples.jsonl

test: .venv/all
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy
	$(BIN)/pytest

install: .venv/all

# PyPI's torch for Linux brings gigabytes of CUDA, so a machine without a GPU gets the CPU build first.
.venv/torch:
	$(PYTHON) -m venv .venv
	if [ "$$(uname)" = Linux ] && ! nvidia-smi >/dev/null 2>&1; then \
		$(BIN)/pip install --quiet $(CPU_TORCH) 2>/dev/null || \
		$(BIN)/pip install --quiet $(CPU_TORCH) --index-url https://download.pytorch.org/whl/cpu; \
	fi
	touch $@

.venv/core: .venv/torch pyproject.toml
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/all: .venv/torch pyproject.toml
	$(BIN)/pip install --quiet --editable '.[dev,experiments,ray,web]'
	$(BIN)/poshan setup
	touch $@ .venv/core
