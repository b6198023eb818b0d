"""Fuzz each parser in turn. Inputs that reach new code, and any that fail, are kept in a folder."""

import argparse
import multiprocessing
import sys
from pathlib import Path

import atheris

# Only Python is instrumented. The parsers in C are led by their samples, and watched by ASan.
with atheris.instrument_imports(include=["dropmerge"]):
    from dropmerge._core import engine
    from tests.fuzz.parsers import PARSERS


def fuzz(name: str, folder: Path, seconds: int) -> None:
    """Never returns: libFuzzer ends the process."""
    engine._HUGE_PAGE = 1 << 62  # All memory then comes from malloc, whose bounds ASan knows.
    parser, corpus = PARSERS[name], folder / name
    corpus.mkdir(parents=True, exist_ok=True)
    for number, sample in enumerate(parser.samples()):
        (corpus / f"sample-{number}").write_bytes(sample)
    flags = [f"-max_total_time={seconds}", f"-artifact_prefix={corpus}-", "-max_len=2048"]
    flags += ["-timeout=10", "-verbosity=0", "-print_final_stats=1"]
    atheris.Setup([name, *flags, str(corpus)], atheris.instrument_func(parser.check))
    atheris.Fuzz()


def main() -> int:
    options = argparse.ArgumentParser(prog="fuzz", description=__doc__)
    options.add_argument("names", nargs="*", help=f"of {', '.join(PARSERS)} (default: all)")
    options.add_argument("--seconds", type=int, default=60, help="for each (default: 60)")
    options.add_argument("--folder", type=Path, default=Path("build/fuzz"))
    args = options.parse_args()
    if unknown := set(args.names) - set(PARSERS):
        options.error(f"there is no parser named {', '.join(unknown)}")

    failed = []
    for name in args.names or PARSERS:
        print(f"fuzzing {name}", flush=True)
        child = multiprocessing.get_context("fork").Process(
            target=fuzz, args=(name, args.folder, args.seconds)
        )
        child.start()
        child.join()
        if child.exitcode:
            failed.append(name)
    print(f"failed: {', '.join(failed)}; see {args.folder}" if failed else "nothing failed")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
