"""The only code that touches the C extensions."""
