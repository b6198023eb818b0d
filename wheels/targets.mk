# Wheels for every platform, made on one Linux machine. docs/installing.md describes them.
#
#   wheels        the sdist and the wheels, in dist/; URL=... is where their README's links lead
#   check-wheels  build them, and run those that can run here; ARGS=--all-tests takes much longer

# conda-forge's names, as that is where each platform's Python comes from.
PLATFORMS := linux-64 linux-aarch64 win-64 osx-arm64 osx-64
HEADERS := $(PLATFORMS:%=build/headers/%/conda-meta)
WHEEL_TOOLS := build/pythons/win-64/python.exe build/pythons/linux-aarch64/bin/python \
	build/actionlint/bin/actionlint

.PHONY: wheels check-wheels

prepare-checks: $(GROUP)wheels $(HEADERS) $(WHEEL_TOOLS)

wheels: $(GROUP)wheels $(HEADERS)
	rm -rf dist
	DROPMERGE_URL='$(URL)' $(BIN)/python -m wheels.cross_compile $(PLATFORMS)
	$(BIN)/twine check --strict dist/*
	$(BIN)/abi3audit --strict dist/*.whl
	$(BIN)/python -m wheels.audit dist/*manylinux*.whl

check-wheels: wheels $(ENGINE) $(GROUP)test $(PYTHONS) $(WHEEL_TOOLS)
	$(BIN)/pytest tests/wheels $(ARGS)

# The oldest Python's headers, which cannot offer anything that it lacks.
build/headers/%/conda-meta:
	$(CONDA_CREATE) --prefix $(abspath $(@D)) --platform $* --no-deps python=3.10

# From 3.12 the module `platform` asks WMI, and Debian's Wine aborts in that call.
build/pythons/win-64/python.exe:
	$(CONDA_CREATE) --prefix $(abspath $(@D)) --platform win-64 python=3.11

# With the oldest C library that the wheel's tag promises.
build/pythons/linux-aarch64/bin/python:
	$(CONDA_CREATE) --prefix $(abspath $(@D)/..) --platform linux-aarch64 python=3.12 \
		sysroot_linux-aarch64=2.17

build/actionlint/bin/actionlint:
	$(CONDA_CREATE) --prefix $(abspath $(@D)/..) actionlint
