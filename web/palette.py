"""Prints the package's palette as a style sheet. It needs no built extension."""

import runpy
from pathlib import Path

palette = runpy.run_path(str(Path(__file__).parent.parent / "dropmerge/_base/palette.py"))

print(":root {")
for name in ("BOARD", "EMPTY", "TEXT", "MUTED", "HINT", "WARNING"):
    print(f"  --{name.lower()}: {palette[name]};")
print("}")
for rank, (fill, ink) in enumerate(palette["TILES"]):
    print(f'[data-rank="{rank}"] {{ --fill: {fill}; --ink: {ink}; }}')
