# Each target creates the virtual environment and builds what it needs.
#
#   run             watch the hint play one game of each
#   serve, web      play both games in a browser; only build that page
#   test, bench     pytest on tests/ or bench/; ARGS="-k undo" passes options
#   test-cffi       the engine's tests again, without the optional extension
#   strength        how well the hint plays; ARGS=--help lists the rows
#   ppo             train an agent on Drop Merge; installs PyTorch
#   lint, format    check or fix the style, the types and the C warnings
#   sanitize        the engine's tests under ASan and UBSan
#   fuzz            every parser under atheris; ARGS="typed --seconds 600" picks one
#   check-installs  the sdist, its wheel and a git URL install and run, on several Pythons
#   check-ports     the engine in other hosts and on other processors
#   wheels          for Linux, Windows and macOS, in dist/; check-wheels runs them

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP_INSTALL := $(BIN)/python -m pip install --quiet

C_FILES := $(shell find csrc bench examples tests -name '*.[ch]' 2>/dev/null)
ENGINE_FILES := $(filter csrc/%,$(C_FILES))
STRICT_C := -std=c11 -O2 -Wall -Wextra -Wconversion -Werror
PYTHON_HEADERS = $(shell $(BIN)/python -c 'import sysconfig; print(sysconfig.get_path("include"))')
ENGINE_TESTS := $(addprefix tests/,conformance reference formats/test_saves.py test_bad_input.py \
	test_binding.py test_game.py test_released_pickles.py test_threads.py)

# Stamp files: each is newer than all that its step depends on.
ENVIRONMENT := $(VENV)/.environment
ENGINE := $(VENV)/.engine
GROUP := $(VENV)/.group-

# The oldest Python, the newest, and a free-threaded one.
PYTHONS := $(foreach version,3.10 3.15 3.14t,build/pythons/$(version)/bin/python)
CONDA_CREATE := micromamba create --quiet --yes --channel conda-forge

.PHONY: run test test-cffi bench lint sanitize check-installs format build prepare-checks clean

run: $(ENGINE)
	$(BIN)/dropmerge autoplay 2048 --seed 482137
	$(BIN)/dropmerge autoplay drop --seed 482137

test: $(ENGINE) $(GROUP)test
	$(BIN)/pytest $(ARGS)

test-cffi: $(ENGINE) $(GROUP)test
	DROPMERGE_SPEEDUPS=0 $(BIN)/pytest $(ENGINE_TESTS) $(ARGS)

bench: $(ENGINE) $(GROUP)bench
	$(BIN)/pytest bench $(ARGS)

lint: $(ENGINE) $(GROUP)lint $(patsubst %.c,build/strict/%.o,$(filter %.c,$(ENGINE_FILES)))
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/clang-format --dry-run --Werror $(C_FILES)

sanitize: $(ENGINE) $(GROUP)test
	.ci/sanitize $(abspath $(BIN))/python

check-installs: $(GROUP)build $(PYTHONS)
	.ci/check-installs $(abspath $(BIN)/python $(PYTHONS))

format: $(GROUP)lint
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	$(BIN)/clang-format -i $(C_FILES)

build: $(ENGINE)

# What the checks share. After this they can run side by side.
prepare-checks: $(ENGINE) $(addprefix $(GROUP),test lint build ports web) $(PYTHONS)

clean:
	rm -rf build dist dropmerge.egg-info dropmerge/_core/*.so dropmerge/_core/*.pyd $(ENGINE)

# Dependency groups need pip 25.1.
$(ENVIRONMENT):
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 10) and \
		"dropmerge needs Python 3.10 or later: name one, as in make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	$(PIP_INSTALL) 'pip>=25.1'
	touch $@

# setuptools has a banner of general advice for every editable install.
$(ENGINE): $(ENVIRONMENT) pyproject.toml setup.py $(wildcard csrc/python/*.py) $(ENGINE_FILES)
	PYTHONWARNINGS='ignore:Editable installation' $(PIP_INSTALL) --editable '.[play,rl]'
	touch $@

$(GROUP)%: $(ENVIRONMENT) pyproject.toml
	$(PIP_INSTALL) --group $*
	touch $@

build/pythons/%t/bin/python:
	$(CONDA_CREATE) --prefix $(abspath build/pythons/$*t) python-freethreading=$*

build/pythons/%/bin/python:
	$(CONDA_CREATE) --prefix $(abspath build/pythons/$*) python=$*

build/strict/csrc/python/speedups/%.o: STRICT_C += -isystem $(PYTHON_HEADERS) -DPy_LIMITED_API=0x030A0000
build/strict/%.o: %.c $(filter %.h,$(ENGINE_FILES)) | $(ENVIRONMENT)
	@mkdir -p $(@D)
	$(CC) $(STRICT_C) -c $< -o $@

-include $(wildcard */targets.mk tests/*/targets.mk)
