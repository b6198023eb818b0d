"""What a frozen program needs that PyInstaller cannot see in the imports."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent

# The C extension imports this as it loads.
hiddenimports = ["_cffi_backend"]

datas = [(str(file), "dropmerge/evaluators") for file in _PACKAGE.glob("evaluators/*.dmev")]
