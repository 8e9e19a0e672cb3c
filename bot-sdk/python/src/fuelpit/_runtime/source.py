"""A bot's own files, and importing from them."""

import importlib
import marshal
import os
import sys
from collections.abc import Iterable
from importlib.machinery import FileFinder, SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from types import CodeType, ModuleType

from fuelpit._runtime.compiling import compile_source

# Python itself has these loaded before it runs a script, so no file beside the script can take their place.
_ALWAYS_LOADED = frozenset(
    {"__main__", "abc", "codecs", "encodings", "fuelpit", "genericpath", "io", "os", "posixpath", "site", "stat"}
).union(sys.builtin_module_names)
_PYC_HEADER_BYTES = 16
_MAIN_FILES = ("bot.py", "main.py", "__main__.py")
_ENVIRONMENT_FOLDERS = ("bin", "include", "Include", "lib", "Lib", "lib64", "Scripts")


def _read(filename: str) -> bytes:
    with open(filename, "rb", buffering=0) as file:
        return file.readall()


def _is_clutter(parent: str, folder: str) -> bool:
    """The rules of `host/loader/src/clutter.rs`, by which a folder is left out of a bot in the sandbox."""
    return (
        folder.startswith(".")
        or folder in ("__MACOSX", "__pycache__", "node_modules")
        or (folder in _ENVIRONMENT_FOLDERS and os.path.exists(os.path.join(parent, "pyvenv.cfg")))
        or any(os.path.exists(os.path.join(parent, folder, mark)) for mark in ("pyvenv.cfg", "CACHEDIR.TAG"))
    )


class Source:
    """Paths are relative to `root`, with `/` between folders."""

    def __init__(self, root: str, files: Iterable[str], bytecode_root: str | None = None) -> None:
        self.root = root
        self.files = tuple(sorted(files))
        self._bytecode_root = bytecode_root
        self._code: dict[str, CodeType] = {}

    @classmethod
    def at(cls, path: str) -> "Source":
        """One file, or a folder without its hidden files and what tools have left in it."""
        path = os.path.abspath(path)
        if not os.path.isdir(path):
            return cls(os.path.dirname(path), [os.path.basename(path)])
        files: list[str] = []
        for folder, folders, names in os.walk(path):
            folders[:] = [name for name in folders if not _is_clutter(folder, name)]
            paths = (os.path.join(folder, name) for name in names if not name.startswith("."))
            files.extend(os.path.relpath(file, path).replace(os.sep, "/") for file in paths)
        return cls(path, files)

    @property
    def modules(self) -> list[str]:
        return [path for path in self.files if path.endswith(".py")]

    @property
    def main_files(self) -> list[str]:
        """Those whose names say that they play, the first choice first."""
        return [path for path in _MAIN_FILES if path in self.files]

    def relative(self, filename: str) -> str | None:
        """The path of one of the bot's own files, given its full name."""
        path = os.path.normpath(filename).removeprefix(self.root + os.sep).replace(os.sep, "/")
        return path if path in self.files else None

    def read(self, path: str) -> bytes:
        return _read(self._full(path))

    def code(self, path: str) -> CodeType:
        if path not in self._code:
            if self._bytecode_root:
                self._code[path] = marshal.loads(_read(f"{self._bytecode_root}/{path}")[_PYC_HEADER_BYTES:])
            else:
                self._code[path] = compile_source(self.read(path), self._full(path))
        return self._code[path]

    def mentions(self, path: str, name: str) -> bool:
        """Whether a file's top level defines, imports or uses a name. None of the file is run."""
        return name in self.code(path).co_names

    def install(self) -> None:
        """Lets the files import each other, and hide standard modules, as they would beside a script."""
        sys.dont_write_bytecode = True
        sys.path.insert(0, self.root)
        sys.path_hooks.insert(0, self._finder)
        sys.path_importer_cache.pop(self.root, None)
        for path in self.modules:
            name = path.removesuffix(".py").removesuffix("/__init__")
            if name in sys.modules and name not in _ALWAYS_LOADED:
                del sys.modules[name]

    def load(self, path: str, name: str | None = None) -> ModuleType:
        """Imports a file: under the dotted name that its path gives it, unless `name` is another."""
        parts = path.removesuffix(".py").removesuffix("/__init__")
        usual = parts.replace("/", ".")
        name = name or usual
        if name == usual and "/" in parts and "." not in parts:
            return importlib.import_module(name)

        filename = self._full(path)
        while name in sys.modules:
            if getattr(sys.modules[name], "__file__", None) == filename:
                return sys.modules[name]
            name += "_"
        loader = _Loader(name, filename, self)
        spec = spec_from_file_location(name, filename, loader=loader)
        assert spec is not None
        module = sys.modules[name] = module_from_spec(spec)
        try:
            exec(self.code(path), module.__dict__)
        except BaseException:
            sys.modules.pop(name, None)
            raise
        return module

    def _full(self, path: str) -> str:
        return self.root + os.sep + path.replace("/", os.sep)

    def _finder(self, folder: str) -> FileFinder:
        inside = os.path.relpath(folder, self.root).replace(os.sep, "/") + "/" if folder != self.root else ""
        if not any(path.startswith(inside.removeprefix("./")) for path in self.modules):
            raise ImportError("not one of the bot's folders")
        return FileFinder(folder, (lambda name, path: _Loader(name, path, self), [".py"]))  # type: ignore[arg-type]


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, source: Source) -> None:
        super().__init__(name, path)
        self._source = source

    def get_code(self, fullname: str) -> CodeType | None:
        path = self._source.relative(self.path)
        return self._source.code(path) if path else super().get_code(fullname)
