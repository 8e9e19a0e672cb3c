"""The types of elements."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from fuelpit.kits._numpy.registry import EXPORTS, export, lacking


class DType:
    def __init__(self, name: str, kind: str, itemsize: int, convert: Callable[[Any], Any]) -> None:
        self.name, self.kind, self.itemsize, self.convert = name, kind, itemsize, convert
        self.is_integer = kind in "iu"
        self.least = -(256**itemsize // 2) if kind == "i" else 0
        self.most = self.least + 256**itemsize - 1

    def cast(self, values: list[Any]) -> list[Any]:
        return values[:] if self.kind == "O" else self.wrap(list(map(self.convert, values)))

    def wrap(self, values: list[Any]) -> list[Any]:
        """Lets integers overflow."""
        if self.is_integer and values and (min(values) < self.least or max(values) > self.most):
            return [(value - self.least) % 256**self.itemsize + self.least for value in values]
        return values

    def __eq__(self, other: Any) -> bool:
        return self is other or self is _BY_SPELLING.get(other)

    def __hash__(self) -> int:
        return hash(self.name)

    def __reduce__(self) -> tuple[Any, ...]:
        return dtype, (self.name,)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"dtype({self.name!r})"


BOOL = DType("bool", "b", 1, bool)
OBJECT = DType("object", "O", 8, lambda value: value)
TEXT = DType("str", "U", 4, str)
_NUMBERS = {
    (kind, size): DType(f"{name}{8 * size}", kind, size, convert)
    for name, kind, convert in (("int", "i", int), ("uint", "u", int), ("float", "f", float))
    for size in (1, 2, 4, 8)
    if (kind, size) != ("f", 1)
}
INT, FLOAT = _NUMBERS["i", 8], _NUMBERS["f", 8]

OF_PYTHON_TYPE: dict[type, DType] = {bool: BOOL, int: INT, float: FLOAT, str: TEXT, object: OBJECT}
_BY_SPELLING: dict[object, DType] = {"O": OBJECT, "?": BOOL, "i": _NUMBERS["i", 4], "f": _NUMBERS["f", 4], "d": FLOAT}


@export
def dtype(spelling: Any) -> DType:
    if isinstance(spelling, DType):
        return spelling
    if isinstance(spelling, (str, type)) and spelling in _BY_SPELLING:
        return _BY_SPELLING[spelling]
    if isinstance(spelling, type) and spelling is not complex:
        return OBJECT
    raise NotImplementedError(lacking(f"the dtype {spelling!r}"))


def promote(first: DType, second: DType) -> DType:
    """The narrowest type that holds the values of both."""
    narrow, wide = sorted((first, second), key=lambda it: ("buifUO".index(it.kind), it.itemsize))
    if narrow.kind in ("b", wide.kind) or wide.kind in "UO":
        return wide
    return _NUMBERS.get((wide.kind, max(wide.itemsize, 2 * narrow.itemsize)), FLOAT)


def infer(types: set[type]) -> DType:
    """The type of an array whose elements have these Python types."""
    if len(types) == 1 and (exact := OF_PYTHON_TYPE.get(next(iter(types)))):
        return exact
    for python_type, held in ((bool, bool), (int, int), (float, (int, float)), (str, (int, float, str))):
        if types and all(issubclass(it, held) for it in types):
            return OF_PYTHON_TYPE[python_type]
    return OBJECT if types else FLOAT


class _ScalarType(type):
    """Such as `numpy.int32`. Elements are plain numbers, so it makes and recognises those."""

    kinds: str

    def __call__(cls, value: Any = 0) -> Any:
        converted = EXPORTS["array"](value, cls)
        return converted if converted.shape else converted.item()

    def __instancecheck__(cls, value: object) -> bool:
        return type(value) in OF_PYTHON_TYPE and OF_PYTHON_TYPE[type(value)].kind in cls.kinds


def _name(names: str, meaning: DType, kinds: str = "") -> type:
    scalar_type = _ScalarType(names.split()[0], (), {"kinds": kinds or meaning.kind, "__module__": "numpy"})
    EXPORTS.update(dict.fromkeys(names.split(), scalar_type))
    _BY_SPELLING.update(dict.fromkeys([scalar_type, *names.split()], meaning))
    return scalar_type


_OTHER_NAMES = {"int8": "byte", "uint8": "ubyte", "int16": "short", "int32": "intc", "uint32": "uintc"}
_OTHER_NAMES |= {"int64": "int_ intp long longlong", "uint64": "uint", "float32": "single", "float64": "double float_"}
for _number in _NUMBERS.values():
    _name(f"{_number.name} {_OTHER_NAMES.get(_number.name, '')}", _number)
    _BY_SPELLING[f"{_number.kind}{_number.itemsize}"] = _number
for _python_type, _meaning in OF_PYTHON_TYPE.items():
    _BY_SPELLING[_python_type] = _BY_SPELLING[_python_type.__name__] = _meaning
    # As in the numpy of the original games' day, `numpy.int` is `int`.
    EXPORTS[_python_type.__name__] = _python_type
for _meaning in (BOOL, OBJECT, TEXT):
    _name(f"{_meaning.name}_", _meaning)
_FAMILIES = (
    _name("integer", INT, "iu"),
    _name("floating", FLOAT),
    _name("number", FLOAT, "iuf"),
    _name("generic", OBJECT, "biufU"),
)


@export
def issubdtype(arg1: Any, arg2: Any) -> bool:
    return dtype(arg1).kind in arg2.kinds if arg2 in _FAMILIES else dtype(arg1) is dtype(arg2)


@export
def iinfo(int_type: Any) -> SimpleNamespace:
    meaning = dtype(int_type)
    if not meaning.is_integer:
        raise ValueError(f"Invalid integer data type {meaning.kind!r}.")
    return SimpleNamespace(min=meaning.least, max=meaning.most, bits=8 * meaning.itemsize)


@export
def finfo(float_type: Any) -> SimpleNamespace:
    fraction, exponent = {2: (10, 15), 4: (23, 127), 8: (52, 1023)}[dtype(float_type).itemsize]
    most = (2 - 2.0**-fraction) * 2.0**exponent
    return SimpleNamespace(eps=2.0**-fraction, min=-most, max=most, tiny=2.0 ** (1 - exponent))
