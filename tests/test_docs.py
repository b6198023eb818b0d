"""The examples in the README, the manual and the docstrings run, and print what they show.

A page's ``python`` and ``pycon`` blocks run in order, in one namespace and an empty folder. A block
with ``>>>`` is a doctest. One that cannot run in a test follows the line ``<!-- not run -->``.
"""

import ast
import doctest
import importlib
import re

import pytest

from tests.helpers import ROOT

BLOCK = re.compile(r"(?<!<!-- not run -->\n)^```(?:python|pycon)\n(.*?)^```", re.M | re.S)
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def run_doctest(text, namespace, name, line):
    test = doctest.DocTestParser().get_doctest(text, namespace, name, name, line)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    assert runner.run(test, clear_globs=False).failed == 0
    namespace.update(test.globs)


def examples(page):
    text = page.read_text(encoding="utf-8")
    return [(text.count("\n", 0, block.start(1)), block[1]) for block in BLOCK.finditer(text)]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_a_pages_examples(page):
    namespace = {"__name__": page.stem}
    for line, code in examples(page):
        if code.startswith(">>>"):
            run_doctest(code, namespace, str(page), line)
        else:
            exec(compile("\n" * line + code, page, "exec"), namespace)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!\w+:)([\w./-]+)[)#]", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_pages_that_the_source_names_exist():
    sources = (path.read_text(encoding="utf-8") for path in ROOT.glob("dropmerge/**/*.py"))
    named = {page for text in sources for page in re.findall(r"docs/[\w-]+\.md", text)}
    assert named
    assert [page for page in named if not (ROOT / page).exists()] == []


def docstring_examples():
    """Read from the source, as doctest overlooks a class that names ``dropmerge`` as its module."""
    package = ROOT / "dropmerge"
    for path in sorted(package.glob("**/*.py")):
        parts = path.relative_to(ROOT).with_suffix("").parts
        module = ".".join(parts).removesuffix(".__init__")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
                text = ast.get_docstring(node) or ""
                if ">>>" in text:
                    yield pytest.param(module, text, id=f"{module}:{getattr(node, 'name', '')}")


@pytest.mark.parametrize(("module", "docstring"), list(docstring_examples()))
def test_a_docstrings_examples(module, docstring):
    run_doctest(docstring, vars(importlib.import_module(module)).copy(), module, 0)
