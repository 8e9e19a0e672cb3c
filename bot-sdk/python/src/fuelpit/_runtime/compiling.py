"""Turns a bot's source file into code."""

from types import CodeType


def compile_source(source: bytes, filename: str) -> CodeType:
    return compile(source, filename, "exec", dont_inherit=True)


def advice(error: BaseException) -> str | None:
    """A sentence to show under an error, when we know what its author meant."""
    return None
