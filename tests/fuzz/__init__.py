"""Fuzzes every parser with atheris: ``make fuzz``."""
