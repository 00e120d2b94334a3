# Every target makes its own virtual environment first, so Python 3.11+, pip and make are all that is needed.
PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
STUBS ?= .

.PHONY: example test lint stubs

example: $(VENV)/installed
	$(BIN)/synclean check examples/wordnet.tab --corpus examples/corpus.txt

test: $(VENV)/installed-dev
	$(BIN)/pytest -n auto --dist loadfile

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/buf lint
	fresh=$$(mktemp -d) && $(MAKE) --no-print-directory stubs STUBS=$$fresh && \
		diff -r -x __pycache__ -x __init__.py $$fresh/synclean/v1 synclean/v1

stubs: $(VENV)/installed-dev
	PATH="$(abspath $(BIN)):$$PATH" python -m grpc_tools.protoc -Iproto \
		--python_out=$(STUBS) --mypy_out=quiet:$(STUBS) proto/synclean/v1/*.proto
	PATH="$(abspath $(BIN)):$$PATH" python -m grpc_tools.protoc -Iproto \
		--grpc_python_out=$(STUBS) --mypy_grpc_out=quiet:$(STUBS) proto/synclean/v1/service.proto

$(VENV)/installed: pyproject.toml
	test -d $(VENV) || $(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/installed-dev: pyproject.toml
	test -d $(VENV) || $(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable '.[dev,dask,ja,llm]'
	touch $@ $(VENV)/installed
