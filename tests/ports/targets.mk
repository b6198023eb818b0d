# The engine in other hosts and on other processors. docs/embedding.md says what is checked.
#
#   check-ports  all of it, after tests/ports/install-tools; ARGS="-k page" passes options to pytest
#   golden       pin the golden hashes again, after a change that is meant to change hints
#
# The tests ask for the programs below as they need them. web/targets.mk lists the library's files.

C_FILES += $(wildcard tests/ports/*/*.cpp)
PORTS := build/ports

.PHONY: check-ports golden

check-ports: $(ENGINE) $(GROUP)ports lint-web
	$(BIN)/pytest tests/ports --timeout 1200 $(ARGS)

golden: $(ENGINE)
	$(BIN)/python -m tests.ports.golden.script

.SECONDEXPANSION:
vpath %.c tests/ports/c tests/ports/golden

$(PORTS)/installed/include/dropmerge.h: CMakeLists.txt $$(LIBRARY_FILES) $$(EVALUATORS)
	cmake -S . -B $(PORTS)/cmake -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_LIBDIR=lib
	cmake --build $(PORTS)/cmake --parallel 2
	cmake --install $(PORTS)/cmake --prefix $(PORTS)/installed
	touch $@

$(PORTS)/native/%: %.c tests/ports/c/check.h $(PORTS)/installed/include/dropmerge.h
	@mkdir -p $(@D)
	$(CC) $(STRICT_C) -pthread -Icsrc/include $< $(PORTS)/installed/lib/libdropmerge.a -o $@

# No compiler built-ins or vectors, which is what a compiler other than GCC or Clang gets.
$(PORTS)/plain/%: %.c tests/ports/c/check.h $$(LIBRARY_FILES)
	@mkdir -p $(@D)
	$(CC) $(LIBRARY_FLAGS) -DDM_PLAIN_C -Icsrc/include $< $(LIBRARY_SOURCES) -o $@

$(PORTS)/like-msvc/%: %.c tests/ports/c/check.h tests/ports/c/like-msvc/intrin.h $$(LIBRARY_FILES)
	@mkdir -p $(@D)
	$(CC) $(LIBRARY_FLAGS) -O1 -mavx2 -mxsave -Itests/ports/c/like-msvc -include intrin.h \
		-Icsrc/include $< $(LIBRARY_SOURCES) -o $@

$(PORTS)/tinycc/%: %.c tests/ports/c/check.h $$(LIBRARY_FILES)
	@mkdir -p $(@D)
	tcc -Icsrc/include $< $(LIBRARY_SOURCES) -o $@

$(PORTS)/races/%: %.c tests/ports/c/check.h $$(LIBRARY_FILES)
	@mkdir -p $(@D)
	$(CC) $(LIBRARY_FLAGS) -O1 -g1 -fsanitize=thread -pthread -Icsrc/include $< $(LIBRARY_SOURCES) -o $@

$(PORTS)/aarch64/%: %.c tests/ports/c/check.h $$(LIBRARY_FILES) | $(GROUP)web
	@mkdir -p $(@D)
	$(ZIG_CC) -target aarch64-linux-musl $(LIBRARY_FLAGS) -s -Icsrc/include $< $(LIBRARY_SOURCES) -o $@

# The solver is no part of the library, so its program adds its sources.
SOLVER_PROGRAMS := $(PORTS)/plain/solve $(PORTS)/tinycc/solve $(PORTS)/aarch64/solve
$(SOLVER_PROGRAMS): $(wildcard csrc/solve/*)
$(SOLVER_PROGRAMS): LIBRARY_SOURCES += $(wildcard csrc/solve/*.c)

# Nor are the batch and the trainer.
LEARNING_PROGRAMS := $(PORTS)/plain/learning $(PORTS)/tinycc/learning $(PORTS)/aarch64/learning
$(LEARNING_PROGRAMS): $(wildcard csrc/batch/* csrc/train/*)
$(LEARNING_PROGRAMS): LIBRARY_SOURCES += $(wildcard csrc/batch/*.c csrc/train/*.c) csrc/solve/puzzle.c
