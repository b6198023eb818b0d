.PHONY: strength

strength: $(ENGINE) $(GROUP)strength
	$(BIN)/python -m bench.strength $(ARGS)
