# The engine as WebAssembly, and the page around it. docs/web.md describes both.
#
#   web       build the static site in build/web
#   serve     build it and serve it on localhost; PORT=8048 by default
#   npm       pack the ES module, with its types and evaluators, into build/; needs Node 20
#   lint-web  lint the JavaScript and check the types in its JSDoc; needs Node 20

PORT ?= 8048
SITE := build/web
WASM := $(SITE)/engine/dropmerge.wasm
PACKAGE := build/npm
NODE_TOOLS := web/node_modules/.package-lock.json
LINTED := --config-path . . ../tests/ports/module

# The C library, as CMakeLists.txt also lists it.
LIBRARY_FOLDERS := csrc $(addprefix csrc/,evaluate game include paths rules search vector)
LIBRARY_SOURCES := $(wildcard $(addsuffix /*.c,$(LIBRARY_FOLDERS)))
LIBRARY_FILES := $(wildcard $(addsuffix /*.[ch],$(LIBRARY_FOLDERS)))
LIBRARY_FLAGS := -std=c11 -O2 -ffp-contract=off
ZIG_CC := $(BIN)/python -m ziglang cc

C_FILES += web/engine/wasm.c

EVALUATORS := $(wildcard dropmerge/evaluators/*.dmev)
PAGE_FILES := web/index.html web/engine/package.json $(wildcard web/engine/*.js web/page/*)
SITE_FILES := $(WASM) $(SITE)/page/palette.css $(PAGE_FILES:web/%=$(SITE)/%) \
	$(patsubst dropmerge/%,$(SITE)/%,$(EVALUATORS))

.PHONY: web serve npm lint-web format-web

web: $(SITE_FILES)

serve: web
	$(BIN)/python -m http.server --bind 127.0.0.1 --directory $(SITE) $(PORT)

# TypeScript reads no JSDoc inside node_modules, so the package carries declarations made from it.
npm: web $(NODE_TOOLS)
	rm -rf $(PACKAGE) && mkdir -p $(PACKAGE)/evaluators
	cp web/engine/package.json web/engine/*.js $(WASM) $(PACKAGE)
	cp $(EVALUATORS) $(PACKAGE)/evaluators
	web/node_modules/.bin/tsc --project web/tsconfig.package.json --outDir $(PACKAGE)
	npm pack --silent --pack-destination build ./$(PACKAGE)

lint-web: $(NODE_TOOLS)
	cd web && node_modules/.bin/biome check --error-on-warnings $(LINTED) && node_modules/.bin/tsc

format-web: $(NODE_TOOLS)
	cd web && node_modules/.bin/biome check --write $(LINTED)

$(WASM): web/engine/wasm.c $(LIBRARY_FILES) web/targets.mk | $(GROUP)web
	@mkdir -p $(@D)
	$(ZIG_CC) -target wasm32-freestanding $(LIBRARY_FLAGS) -msimd128 -mbulk-memory \
		-fvisibility=hidden -DDM_EXPORT -rdynamic -Wl,--no-entry -s $< $(LIBRARY_SOURCES) -o $@

$(SITE)/page/palette.css: web/palette.py dropmerge/_base/palette.py
	@mkdir -p $(@D)
	$(PYTHON) $< > $@.part && mv $@.part $@

$(SITE)/evaluators/%: dropmerge/evaluators/%
	@mkdir -p $(@D) && cp $< $@

$(SITE)/%: web/%
	@mkdir -p $(@D) && cp $< $@

$(NODE_TOOLS): web/package-lock.json
	cd web && npm ci --no-audit --no-fund
