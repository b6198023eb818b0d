"""The npm package as a JavaScript programmer meets it: installed in an empty project."""

import json
import subprocess

import pytest

from dropmerge import DropMerge
from tests.helpers import ROOT
from tests.ports.tools import run

PROGRAM = """
import { readFile } from "node:fs/promises";
import { loadEngine } from "dropmerge";
const engine = await loadEngine();
const file = await readFile(new URL(import.meta.resolve("dropmerge/evaluators/drop-4x6.dmev")));
const game = engine.dropMerge({ seed: 7 });
const evaluator = engine.loadEvaluator(file);
for (let turn = 0; turn < 20; turn++) game.play(game.hint(turn % 2 ? { evaluator } : {}).move);
console.log(game.dumps());
"""

TYPED = """
import { type Game, type Move, loadEngine } from "dropmerge";
const game: Game = (await loadEngine()).game2048({ size: 4 });
export const move: Move | undefined = game.hint({ depth: 2 })?.move;
game.play("sideways");
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    packed = run("make", "--silent", "--no-print-directory", "npm").stdout.split()[-1]
    folder = tmp_path_factory.mktemp("project")
    (folder / "package.json").write_text('{"type": "module"}')
    run("npm", "install", "--offline", "--no-audit", ROOT / "build" / packed, cwd=folder)
    return folder


def test_it_gives_pythons_hints(project):
    game = DropMerge(seed=7)
    for evaluator in ["compact", "trained"] * 10:
        game.play(game.hint(evaluator=evaluator).move)
    (project / "main.js").write_text(PROGRAM)
    assert run("node", "main.js", cwd=project).stdout.strip() == game.dumps().strip()


def test_typescript_finds_the_one_mistake_in_a_program(project):
    (project / "typed.ts").write_text(TYPED)
    options = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"]
    command = [ROOT / "web/node_modules/.bin/tsc", *options, "typed.ts"]
    (fault,) = subprocess.run(command, cwd=project, capture_output=True).stdout.splitlines()
    assert b"sideways" in fault


def test_it_has_the_python_packages_version(project):
    version = json.loads((project / "node_modules/dropmerge/package.json").read_text())["version"]
    assert f'\nversion = "{version}"\n' in (ROOT / "pyproject.toml").read_text()
