"""How well the hint plays, and how long it takes. ``make strength ARGS=--help`` says how to run."""
