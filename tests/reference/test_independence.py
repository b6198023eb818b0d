import ast
from pathlib import Path

from dropmerge import reference


def test_the_reference_takes_only_plain_types_from_the_rest_of_the_package():
    imported = set()
    for path in Path(reference.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                imported.add(node.module)
            elif isinstance(node, ast.Import):
                imported.update(alias.name for alias in node.names)
    ours = {name for name in imported if name.startswith(("dropmerge", "cffi"))}
    assert {name for name in ours if not name.startswith("dropmerge.reference.")} == {
        "dropmerge._base.types"
    }
