"""Respells Python 2 syntax as Python 3, and keeps every token on its line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from fuelpit._runtime.python2.tokens import Token, find, levels, logical_lines

_ESCAPE = re.compile(r"\\(.)", re.DOTALL)


class _Edit(NamedTuple):
    start: int
    end: int
    text: str


class Respelling:
    def __init__(self, original: str) -> None:
        self._original = original
        lines = logical_lines(original)
        futures = (line[3:] for line in lines if [token.text for token in line[:2]] == ["from", "__future__"])
        self.futures = {token.text for names in futures for tokens in levels(names) for token in tokens}
        # The text of each parameter such as `(x, y)`, by the name that has taken its place.
        self.unpacked: dict[str, str] = {}

        self._edits: list[_Edit] = []
        pieces, position = [], 0
        for start, end, text in sorted(
            (edit for line in lines for edit in self._line(line)), key=lambda edit: edit[:2]
        ):
            if start >= position:
                text += "\\\n" * original.count("\n", start, end)
                self._edits.append(_Edit(start, end, text))
                pieces += [original[position:start], text]
                position = end
        self.text = "".join(pieces) + original[position:]

    def original_column(self, line: int, column: int) -> int:
        """Lines and columns count from 1."""
        position = _line_start(self.text, line) + column - 1
        for start, end, text in self._edits:
            if position < start + len(text):
                position = min(position, start)
                break
            position += end - start - len(text)
        return position - _line_start(self._original, line) + 1

    def _line(self, line: list[Token]) -> Iterator[_Edit]:
        margin = self._original.rfind("\n", 0, line[0].start) + 1
        if "\t" in (indent := self._original[margin : line[0].start]):
            yield _Edit(margin, line[0].start, indent.expandtabs(8))
        if line[0].text == "except" and (comma := find(line, ",")) < find(line, ":") < len(line):
            yield _Edit(line[comma - 1].end, line[comma + 1].start, " as ")
        if line[0].text == "def" and len(line) > 2:
            yield from self._parameters(line[2].inside)
        for index, token in enumerate(line):
            if token.text in ("print", "exec", "raise") and (index == 0 or line[index - 1].text in (":", ";")):
                yield from self._statement(token, line[index + 1 : find(line, ";", index)])
        for tokens in levels(line):
            yield from self._expressions(tokens)

    def _statement(self, keyword: Token, rest: list[Token]) -> Iterator[_Edit]:
        if keyword.text == "raise":
            yield from _raise(rest)
        elif keyword.text == "exec":
            yield from _exec(keyword, rest)
        elif "print_function" not in self.futures:
            yield from self._print(keyword, rest)

    def _print(self, keyword: Token, rest: list[Token]) -> Iterator[_Edit]:
        if len(rest) == 1 and rest[0].text == "(":
            inside = {token.text for token in rest[0].inside}
            # One value prints the same either way, and only Python 3 could have meant a keyword argument.
            if inside and ("," not in inside or "=" in inside):
                return
        options = []
        if rest and rest[0].text == ">>":
            comma = find(rest, ",")
            options.append("file=" + self._original[rest[0].end : rest[comma - 1].end].replace("\n", " ").strip())
            if comma + 1 >= len(rest):
                yield _Edit(keyword.end, rest[-1].end, f"({options[0]})")
                return
            rest = rest[comma + 1 :]
        if not rest:
            yield _Edit(keyword.end, keyword.end, "()")
            return
        stays_on_line = rest[-1].text == ","
        ending = "".join(f", {option}" for option in ['end=" "'] * stays_on_line + options)
        yield _Edit(keyword.end, rest[0].start, "(")
        yield _Edit(rest[-1].end - stays_on_line, rest[-1].end, f"{ending})")

    def _parameters(self, tokens: list[Token]) -> Iterator[_Edit]:
        for index, token in enumerate(tokens):
            if token.text == "(" and (index == 0 or tokens[index - 1].text == ","):
                name = f"__unpacked{len(self.unpacked)}__"
                self.unpacked[name] = self._original[token.start : token.end]
                yield _Edit(token.start, token.end, name)

    def _expressions(self, tokens: list[Token]) -> Iterator[_Edit]:
        in_backticks = False
        for index, token in enumerate(tokens):
            text = token.text
            if text == "lambda":
                yield from self._parameters(tokens[index + 1 : find(tokens, ":", index)])
            elif text == "<>":
                text = "!="
            elif text == "`":
                text = ")" if in_backticks else "repr("
                in_backticks = not in_backticks
            elif token.kind == "number":
                text = text.rstrip("lL")
                text = f"0o{text[1:]}" if text.isdigit() and text[0] == "0" and text.strip("0") else text
            elif token.kind == "string":
                yield from self._string(token)
            if text != token.text:
                yield _Edit(token.start, token.end, text)

    def _string(self, token: Token) -> Iterator[_Edit]:
        prefix = token.text[: len(token.text) - len(token.text.lstrip("ubrfUBRF"))].lower()
        if prefix == "ur":
            yield _Edit(token.start, token.start + 1, "")
        elif not prefix and "unicode_literals" not in self.futures:
            for escape in _ESCAPE.finditer(token.text):
                if escape[1] in "uUN":
                    yield _Edit(token.start + escape.start(), token.start + escape.start(), "\\")


def _raise(rest: list[Token]) -> Iterator[_Edit]:
    commas = [(rest[index - 1], rest[index + 1]) for index in range(1, len(rest) - 1) if rest[index].text == ","]
    for (before, after), text in zip(commas, ("(", ").with_traceback("), strict=False):
        yield _Edit(before.end, after.start, text)
    if commas:
        yield _Edit(rest[-1].end, rest[-1].end, ")")


def _exec(keyword: Token, rest: list[Token]) -> Iterator[_Edit]:
    if len(rest) > 1 or (rest and rest[0].text != "("):
        yield _Edit(keyword.end, rest[0].start, "(")
        if 0 < (word := find(rest, "in")) < len(rest):
            yield _Edit(rest[word - 1].end, rest[word].end, ",")
        yield _Edit(rest[-1].end, rest[-1].end, ")")


def _line_start(text: str, line: int) -> int:
    return sum(len(earlier) + 1 for earlier in text.split("\n")[: line - 1])
