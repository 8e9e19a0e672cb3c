"""Stands in for the `colorama` package. A log has no colours, so every code is empty."""


class _Codes:
    def __getattr__(self, name: str) -> str:
        if not name.isupper():
            raise AttributeError(name)
        return ""


Fore = Back = Style = _Codes()


def init(*arguments: object, **keywords: object) -> None:
    """There is no terminal to prepare."""


deinit = reinit = just_fix_windows_console = init
