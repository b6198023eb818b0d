.PHONY: ppo

ppo: $(ENGINE) $(GROUP)ppo
	$(BIN)/python examples/learn_drop_ppo.py $(ARGS)
