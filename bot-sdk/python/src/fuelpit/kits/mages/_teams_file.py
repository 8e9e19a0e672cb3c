"""Reads `teams.json`, which maps the name of each team to the dotted paths of its mages."""

import json

from fuelpit._runtime.decoding import decode, error_at
from fuelpit._runtime.errors import BotError

_EXAMPLE = '{"My Team": ["teams.mine.ada", "teams.mine.basil"]}'
_LONGEST_LINE = 120


def read_teams(data: bytes, path: str) -> dict[str, list[str]]:
    try:
        teams = json.loads(decode(data, path))
    except json.JSONDecodeError as error:
        problem, position = _diagnose(error)
        raise _pointed(error_at(problem, path, error.doc, position)) from None
    except SyntaxError as error:
        raise _pointed(error) from None

    if not isinstance(teams, dict):
        raise BotError(f"{path} must give each team a name and a list of mages, like this: {_EXAMPLE}")
    for team, names in teams.items():
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            raise BotError(f"{path}: the team {team!r} must be a list of dotted paths, like this: {_EXAMPLE}")
    if not any(teams.values()):
        raise BotError(f"{path} lists no mages. It should look like this: {_EXAMPLE}")
    return teams


def _diagnose(error: json.JSONDecodeError) -> tuple[str, int]:
    """Python blames whatever follows a mistake with a comma, and not in the same way in every version."""
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if after.startswith(",") and after[1:].lstrip().startswith(("]", "}")):
        before, after = error.doc[: error.pos + 1], after[1:].lstrip()
    if before.endswith(",") and after.startswith(("]", "}")):
        return f"there is a trailing comma before the closing {after[0]}; remove it", len(before) - 1
    if error.msg.startswith("Expecting ','") and after.startswith('"'):
        return f"a comma is missing here, before the next item on line {error.lineno}", len(before)
    if after.startswith(("'", "\u2018", "\u201c", "\u201d")):
        return 'text must be in straight double quotes, like "this"', error.pos
    if not after:
        return "the file ends too soon; is a closing ] or } missing?", len(before)
    return f"this is not valid JSON ({error.msg.removesuffix(' at').lower()})", error.pos


def _pointed(error: SyntaxError) -> BotError:
    text, column = (error.text or "").replace("\t", " "), (error.offset or 1) - 1
    start = min(column, max(len(text) - len(text.lstrip()), column - _LONGEST_LINE // 2))
    excerpt = text[start : start + _LONGEST_LINE]
    return BotError(f"{error.filename}, line {error.lineno}: {error.msg}\n    {excerpt}\n    {' ' * (column - start)}^")
