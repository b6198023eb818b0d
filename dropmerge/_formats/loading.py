"""Tells the kinds of saved game apart, and hands each to its reader."""

from dropmerge._base import documents, files, inputs
from dropmerge._base.rules import Rules2048
from dropmerge._formats import verse, web_game
from dropmerge._games import save
from dropmerge._games.drop_merge import DropMerge
from dropmerge._games.game_2048 import Game2048


class ForeignError(ValueError):
    """The text is no kind of saved game, as opposed to a damaged one."""

    def __init__(self, text: str) -> None:
        super().__init__(
            f"{inputs.quote(text[:100])} is not a dropmerge save, the web game's gameState or a "
            "2048verse replay"
        )


def loads(text: str | bytes) -> Game2048 | DropMerge:
    """The game in a save, in the original web game's ``gameState`` or in a 2048verse replay.

    Every move is replayed and checked. Raises ValueError, naming the cause, for anything else.

    >>> game = DropMerge(seed=7)
    >>> game.play(2)
    True
    >>> loads(game.dumps()) == game
    True
    """
    text = files.text_of(text, files.SAVE_LIMIT).lstrip()
    if not text:
        raise ValueError("there is no game here: it is empty")
    if (replay := verse.read(text)) is not None:
        return replay
    document = documents.parse(text.rstrip())
    if document is not None and save.recognises(document):
        game = save.read(document)
        is_2048 = isinstance(game._variant.rules, Rules2048)
        return Game2048._like(game) if is_2048 else DropMerge._like(game)
    if document is not None and web_game.recognises(document):
        return web_game.read(document)
    raise ForeignError(text)


def load(path: files.FileName) -> Game2048 | DropMerge:
    """The game in a file, as ``loads`` reads it. Raises OSError if the file cannot be opened."""
    name = files.name_of(path)
    with files.blaming(repr(name)):
        return loads(files.read(name, files.SAVE_LIMIT))
