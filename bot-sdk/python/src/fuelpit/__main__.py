"""Runs a bot in this Python, for `fuelpit run GAME "cmd:python -m fuelpit BOT" ...`."""

import os
import sys

from fuelpit._runtime import pipes
from fuelpit._runtime.session import Session
from fuelpit._runtime.source import Source


def _main() -> None:
    rules = os.environ.get("FUELPIT_RULES")
    if rules is None or len(sys.argv) != 2:
        sys.exit('usage: fuelpit run GAME "cmd:python -m fuelpit FILE_OR_FOLDER" OPPONENT')
    path = sys.argv[1]
    if not os.path.exists(path):
        sys.exit(f"there is no file or folder {path}")

    messages = pipes.take_over()
    source = Source.at(path)
    os.chdir(source.root)
    session = Session(rules, source)
    for message in messages:
        pipes.reply(session.answer(message) or b"null")


_main()
