"""What `make wheels` leaves in dist/, and the configuration for native builds."""

import email
import os
import re
import sys
import tarfile
import zipfile

import pytest
from readme_renderer import markdown

from tests.helpers import ROOT
from tests.ports.tools import run
from tests.wheels.systems import wheel_for

# The suffix of a module, and the first bytes of its file with the processor among them.
MODULES = {
    "manylinux_2_17_x86_64": (".abi3.so", rb"\x7fELF.{14}\x3e\0"),
    "manylinux_2_17_aarch64": (".abi3.so", rb"\x7fELF.{14}\xb7\0"),
    "win_amd64": (".pyd", rb"MZ.{,256}PE\0\0\x64\x86"),
    "macosx_11_0_arm64": (".abi3.so", rb"\xcf\xfa\xed\xfe\x0c\0\0\x01"),
    "macosx_11_0_x86_64": (".abi3.so", rb"\xcf\xfa\xed\xfe\x07\0\0\x01"),
}


def addresses(readme):
    """Of the links and pictures that a package index shows."""
    return re.findall(r'(?:href|src)="([^"#][^"]*)"', markdown.render(readme))


def readme_built_with(url):
    variables = os.environ | {"DROPMERGE_URL": url, "PYTHONUTF8": "1"}
    return run(sys.executable, "setup.py", "--long-description", env=variables).stdout


@pytest.mark.parametrize("platform", MODULES)
def test_a_wheel_has_the_package_and_both_modules_for_its_platform(platform):
    suffix, start = MODULES[platform]
    modules = {f"dropmerge/_core/{name}{suffix}" for name in ("_native", "_speedups")}
    files = (path for path in ROOT.glob("dropmerge/**/*.*") if path.suffix not in (".so", ".pyc"))
    with zipfile.ZipFile(wheel_for(platform)) as wheel:
        packed = {name for name in wheel.namelist() if ".dist-info/" not in name}
        assert packed == modules | {path.relative_to(ROOT).as_posix() for path in files}
        assert all(re.match(start, wheel.read(module), re.DOTALL) for module in modules)


def test_the_sdist_has_every_file_that_git_has_but_its_own():
    (path,) = ROOT.glob("dist/*.tar.gz")
    with tarfile.open(path) as sdist:
        packed = {name.partition("/")[2] for name in sdist.getnames()}
    assert set(run("git", "ls-files").stdout.splitlines()) - packed == {".gitignore"}


def test_a_wheels_readme_has_no_relative_link():
    with zipfile.ZipFile(wheel_for("win_amd64")) as wheel:
        (name,) = (name for name in wheel.namelist() if name.endswith("/METADATA"))
        readme = email.message_from_string(wheel.read(name).decode()).get_payload()
    assert readme.startswith("# dropmerge\n")
    assert [address for address in addresses(readme) if "://" not in address] == []


def test_with_a_url_each_link_and_picture_leads_to_its_file_there():
    relative = addresses((ROOT / "README.md").read_text(encoding="utf-8"))
    absolute = addresses(readme_built_with("https://example.org/tree/"))
    assert "https://example.org/tree/docs/images/play.png?raw=true" in absolute
    assert {address.removesuffix("?raw=true") for address in absolute} == {
        address if "://" in address else f"https://example.org/tree/{address}"
        for address in relative
    }


def test_with_no_url_a_link_names_its_file():
    assert "| Rules (`docs/rules.md`) |" in readme_built_with("")


def test_the_workflow_passes_actionlint():
    run(ROOT / "build/actionlint/bin/actionlint", ".github/workflows/wheels.yml")


@pytest.mark.parametrize("platform", ["linux", "windows", "macos"])
def test_cibuildwheel_reads_its_configuration(platform):
    options = ["--platform", platform, "--archs", "all", "--print-build-identifiers"]
    builds = run(sys.executable, "-m", "cibuildwheel", *options).stdout.split()
    assert {build.partition("-")[0] for build in builds} == {"cp310", "cp314t"}
