.PHONY: fuzz

fuzz: $(ENGINE) $(GROUP)fuzz
	.ci/sanitize $(abspath $(BIN))/python -m tests.fuzz --folder $(abspath build/fuzz) $(ARGS)
