"""Splits Python 2 source into tokens. Python 3's own tokenizer refuses backticks, `0777` and mixed tabs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

_TOKEN = re.compile(
    r"""
      (?P<gap>     [ \t\f]+ | \\\n | \#[^\n]* )
    | (?P<newline> \n )
    | (?P<string>  (?i:[ubrf]{0,2})
                   (?: '''(?:[^\\]|\\.)*?(?:'''|\Z) | \"\"\"(?:[^\\]|\\.)*?(?:\"\"\"|\Z)
                     | '(?:[^\\'\n]|\\.)*'? | "(?:[^\\"\n]|\\.)*"? ) )
    | (?P<number>  (?i: 0x[\da-f]+l? | 0[bo]\d+l? | (?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?[jl]? ) )
    | (?P<name>    \w+ )
    | (?P<open>    [(\[{] )
    | (?P<close>   [)\]}] )
    | (?P<symbol>  <> | >> | [<>=!]= | . )
    """,
    re.VERBOSE | re.DOTALL,
)


@dataclass(slots=True)
class Token:
    """An opening bracket reaches to its closing one, and holds what is between them."""

    kind: str
    text: str
    start: int
    end: int
    inside: list["Token"] = field(default_factory=list)


def logical_lines(text: str) -> list[list[Token]]:
    """Never fails: what makes no sense here is left for the parser to report."""
    lines: list[list[Token]] = [[]]
    brackets: list[Token] = []
    for found in _TOKEN.finditer(text):
        kind = found.lastgroup or ""
        if kind == "newline" and not brackets:
            lines.append([])
        elif kind == "close" and brackets:
            brackets.pop().end = found.end()
        elif kind not in ("gap", "newline"):
            token = Token(kind, found[0], *found.span())
            (brackets[-1].inside if brackets else lines[-1]).append(token)
            if kind == "open":
                brackets.append(token)
    return [line for line in lines if line]


def levels(line: list[Token]) -> Iterator[list[Token]]:
    """The line itself, and the inside of each bracket in it."""
    waiting = [line]
    while waiting:
        tokens = waiting.pop()
        yield tokens
        waiting.extend(token.inside for token in tokens if token.inside)


def find(tokens: list[Token], text: str, start: int = 0) -> int:
    """The index of the next such token, or the length of the list."""
    return next((index for index in range(start, len(tokens)) if tokens[index].text == text), len(tokens))
