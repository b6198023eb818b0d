"""Fails unless auditwheel finds that each wheel named keeps the promise of its manylinux tag."""

import json
import re
import subprocess
import sys


def oldest_glibc(tag: str) -> tuple[int, int] | None:
    version = re.search(r"manylinux_(\d+)_(\d+)", tag)
    return (int(version[1]), int(version[2])) if version else None


def audit(wheel: str) -> None:
    shown = subprocess.check_output([sys.executable, "-m", "auditwheel", "show", "--json", wheel])
    fitting = json.loads(shown)["overall_tag"]
    needed, promised = oldest_glibc(fitting), oldest_glibc(wheel.rpartition("-")[2])
    if not needed or not promised or needed > promised:
        sys.exit(f"{wheel} fits only {fitting}: `auditwheel show` says why")
    print(f"{wheel} fits {fitting}")


if __name__ == "__main__":
    for wheel in sys.argv[1:]:
        audit(wheel)
