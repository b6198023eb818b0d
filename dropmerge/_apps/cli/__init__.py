"""The ``dropmerge`` command: finds the subcommand, runs it, and reports what goes wrong.

A subcommand is a line in ``COMMANDS`` and a module of that name in this package, with
``configure(parser)`` and ``run(args)``. The module's docstring is its help. It reports bad input
by raising ValueError or OSError. ``options`` and ``output`` hold what the subcommands share.
"""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

from dropmerge import __version__
from dropmerge._apps.cli.output import printable

COMMANDS = {
    "play": "play in the terminal",
    "hint": "advise on a saved game or a typed position",
    "autoplay": "let the hint play whole games",
    "review": "show where a game was lost, and how lucky it was",
    "train": "make an evaluator for a board",
    "solve": "solve a small board, for perfect play",
}

EXIT_ERROR = 2
# What a shell reports for a program that SIGINT or SIGPIPE ended.
EXIT_INTERRUPTED = 130
EXIT_BROKEN_PIPE = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line and return its exit status."""
    try:
        _run(sys.argv[1:] if argv is None else argv)
    except KeyboardInterrupt:
        print("dropmerge: interrupted", file=sys.stderr)
        return EXIT_INTERRUPTED
    except BrokenPipeError:
        # Python flushes standard output once more as it exits, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return EXIT_BROKEN_PIPE
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        print(f"dropmerge: {printable(_describe(error))}", file=sys.stderr)
        return EXIT_ERROR
    return 0


def _run(argv: Sequence[str]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A legacy encoding must not lose a report.
    parser = _build_parser(argv)
    try:
        args = parser.parse_args(argv)
        if args.command is None:
            parser.print_help()
        else:
            args.run(args)
    finally:
        if sys.stdout is not None:
            sys.stdout.flush()


def _build_parser(argv: Sequence[str]) -> argparse.ArgumentParser:
    parser = _Parser(
        prog="dropmerge",
        description="2048 and Drop Merge.",
        epilog="'dropmerge COMMAND --help' lists a command's options.",
    )
    parser.add_argument(
        "--version",
        action="version",
        version=f"dropmerge {__version__}",
        help="show the version and exit",
    )
    subparsers = parser.add_subparsers(dest="command", metavar="COMMAND", title="commands")
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary)
        # Only the command that runs is imported: the others may need extras, and take time.
        if name in argv[:1]:
            module = importlib.import_module(f"{__name__}.{name}")
            subparser.description = module.__doc__
            subparser.set_defaults(run=module.run)
            module.configure(subparser)
    return parser


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    if isinstance(error, MemoryError):
        return str(error) or "out of memory"
    if isinstance(error, ValueError | OSError | ImportError):
        return str(error)
    return f"{type(error).__name__}: {error} ('python -X dev -m dropmerge' shows the traceback)"


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # An abbreviation that works today would break when a similar option is added.
        super().__init__(allow_abbrev=False, **settings)

    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message} (see '{self.prog} --help')")
