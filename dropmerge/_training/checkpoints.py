"""The file from which a training goes on. docs/evaluators.md gives its format."""

import json
import struct
import zlib
from collections.abc import Iterable
from pathlib import Path

from dropmerge._base import files
from dropmerge._base.rules import Rules2048, board_name, full_name, house_rules
from dropmerge._core import packing
from dropmerge._training.learner import Learner
from dropmerge._training.record import Record

_MAGIC = b"DMCK"
_VERSION = 2
_NETWORK_OF_VERSION_1 = 1
_HEAD = struct.Struct("<4sI3sIQ")  # magic, version, board, and the lengths of record and learner
_CHECKSUM_SIZE = 4


def write_checkpoint(path: Path, learner: Learner, record: Record) -> None:
    fields = record.to_json() | house_rules(learner.rules) | {"network": learner.network}
    text = json.dumps(fields).encode()
    head = _HEAD.pack(_MAGIC, _VERSION, learner.board, len(text), len(learner.state))
    checksum = _checksum([head, text, learner.state])
    files.write(path, head, text, learner.state, checksum, sole_writer=True)


def check_is_checkpoint(path: Path) -> None:
    with path.open("rb") as file:
        if not _MAGIC.startswith(file.read(len(_MAGIC))):
            raise ValueError(f"{str(path)!r} is not a checkpoint; give another with --checkpoint")


def read_checkpoint(path: Path, learner: Learner) -> Record:
    """Load the checkpoint into the learner, which is of no use after an error."""

    def refusal(fault: str) -> ValueError:
        return ValueError(
            f"the checkpoint {str(path)!r} {fault}; give another with --checkpoint, "
            "or replace it with --fresh"
        )

    damaged = refusal("is damaged: it is cut short, or its checksum does not match")
    with path.open("rb") as file:
        head = file.read(_HEAD.size)
        if len(head) < _HEAD.size:
            raise damaged
        _, version, board, text_length, state_length = _HEAD.unpack(head)
        if version > _VERSION:
            raise refusal("was written by a later release of dropmerge")
        if path.stat().st_size != _HEAD.size + text_length + state_length + _CHECKSUM_SIZE:
            raise damaged
        if board != learner.board:
            try:
                names = board_name(packing.standard_rules_of(board)), full_name(learner.rules)
            except ValueError:
                raise damaged from None
            raise refusal("is for {}, not {}".format(*names))
        text = file.read(text_length)
        try:
            fields = json.loads(text)
            if (network := fields.pop("network", _NETWORK_OF_VERSION_1)) != learner.network:
                learner.start(network)
        except (AttributeError, OverflowError, TypeError, ValueError):
            raise damaged from None
        file.readinto(learner.state)
        if file.read() != _checksum([head, text, learner.state]):
            raise damaged
    try:
        trained_for = packing.standard_rules_of(board)
        if "fours" in fields:
            trained_for = Rules2048(*board[1:], fours=fields.pop("fours"))
        record = Record.from_json(fields)
    except (AttributeError, LookupError, TypeError, ValueError):
        raise damaged from None
    if trained_for != learner.rules:
        raise refusal(f"is for {full_name(trained_for)}, not {full_name(learner.rules)}")
    return record


def _checksum(chunks: Iterable[bytes | memoryview]) -> bytes:
    checksum = 0
    for chunk in chunks:
        checksum = zlib.crc32(chunk, checksum)
    return checksum.to_bytes(_CHECKSUM_SIZE, "little")
