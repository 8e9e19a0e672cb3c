"""Changes a tree so that it does what the same words did in Python 2."""

import ast
from typing import TypeVar

from fuelpit._runtime.python2 import library, prelude
from fuelpit._runtime.python2.spelling import Respelling

_Node = TypeVar("_Node", bound=ast.AST)

_ORDERINGS = {ast.Lt: "__less__", ast.LtE: "__at_most__", ast.Gt: "__greater__", ast.GtE: "__at_least__"}


def keep_meaning(tree: ast.Module, respelling: Respelling) -> ast.Module:
    _Python2(respelling).visit(tree)
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    names = sorted(used.intersection(prelude.NAMES) | {"__python2__"})
    # A docstring and `from __future__` have to stay first.
    place = int(ast.get_docstring(tree, clean=False) is not None)
    place += sum(isinstance(node, ast.ImportFrom) and node.module == "__future__" for node in tree.body)
    tree.body.insert(place, ast.ImportFrom(prelude.__name__, [ast.alias(name) for name in names], 0))
    return ast.fix_missing_locations(tree)


class _Python2(ast.NodeTransformer):
    def __init__(self, respelling: Respelling) -> None:
        self._futures = respelling.futures
        self._unpacked = respelling.unpacked

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        return _call("__divide__", node, node.left, node.right) if self._is_classic_division(node.op) else node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt | list[ast.stmt]:
        self.generic_visit(node)
        if not self._is_classic_division(node.op):
            return node
        # The parts of the target are worked out only once.
        steps: list[ast.stmt] = []
        place = ast.unparse(node.target)
        if not isinstance(node.target, ast.Name):
            steps.append(_assign("__divided__", node.target.value))
            if isinstance(node.target, ast.Subscript):
                steps.append(_assign("__divided_at__", node.target.slice))
            place = (
                f"__divided__.{node.target.attr}"
                if isinstance(node.target, ast.Attribute)
                else "__divided__[__divided_at__]"
            )
        return [*steps, _assign(place, _call("__divide_in_place__", node, _expression(place, node), node.value))]

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        if len(node.ops) == 1 and type(node.ops[0]) in _ORDERINGS:
            return _call(_ORDERINGS[type(node.ops[0])], node, node.left, node.comparators[0])
        if all(type(operator) in _ORDERINGS for operator in node.ops):
            node.left, *node.comparators = (_call("__ordered__", each, each) for each in (node.left, *node.comparators))
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.ctx, ast.Load) and node.attr in library.CHANGED_NAMES:
            return _call("__attribute__", node, node.value, ast.Constant(node.attr))
        return node

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.ClassDef:
        self.generic_visit(node)
        node.decorator_list.append(_expression("__classic__", node))
        return node

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> ast.ExceptHandler:
        """Python 3 forgets the name when the handler ends."""
        self.generic_visit(node)
        if node.name:
            node.body.insert(0, _assign(node.name, _expression("__caught__", node)))
            node.name = "__caught__"
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.FunctionDef:
        self.generic_visit(node)
        node.body[:0] = (_assign(target, _expression(name, node)) for name, target in self._tuples(node.args))
        return node

    def visit_Lambda(self, node: ast.Lambda) -> ast.Lambda:
        self.generic_visit(node)
        if loops := " ".join(f"for {target} in [{name}]" for name, target in self._tuples(node.args)):
            comprehension = _expression(f"[0 {loops}]", node)
            assert isinstance(comprehension, ast.ListComp)
            comprehension.elt = node.body
            node.body = ast.copy_location(ast.Subscript(comprehension, ast.Constant(0), ast.Load()), node)
        return node

    def visit_Import(self, node: ast.Import) -> list[ast.stmt]:
        steps: list[ast.stmt] = []
        for alias in node.names:
            bound = alias.name if alias.asname else alias.name.partition(".")[0]
            module = f"__module_named__({alias.name!r}, {bound!r}, {self._package()})"
            steps.append(_assign(alias.asname or bound, _expression(module, node)))
        return steps

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.stmt | list[ast.stmt]:
        if node.level or node.module in (None, "__future__"):
            return node
        module = f"__module_named__({node.module!r}, {node.module!r}, {self._package()})"
        if node.names[0].name == "*":
            return ast.copy_location(ast.Expr(_expression(f"__import_all__({module})", node)), node)
        return [
            _assign(alias.asname or alias.name, _expression(f"__import_from__({module}, {alias.name!r})", node))
            for alias in node.names
        ]

    def _package(self) -> str:
        """Where to look first, as a module could import its neighbours by their bare names."""
        return "None" if "absolute_import" in self._futures else "__package__"

    def _is_classic_division(self, operator: ast.operator) -> bool:
        return isinstance(operator, ast.Div) and "division" not in self._futures

    def _tuples(self, parameters: ast.arguments) -> list[tuple[str, str]]:
        return [(each.arg, self._unpacked[each.arg]) for each in parameters.args if each.arg in self._unpacked]


def _placed(tree: _Node, at: ast.AST) -> _Node:
    for node in ast.walk(tree):
        ast.copy_location(node, at)
    return tree


def _parse(code: str, at: ast.AST) -> ast.stmt:
    try:
        return _placed(ast.parse(code).body[0], at)
    except SyntaxError as error:
        # The code can hold a tuple parameter as its author wrote it.
        error.lineno = getattr(at, "lineno", 1)
        raise


def _expression(code: str, at: ast.AST) -> ast.expr:
    statement = _parse(code, at)
    assert isinstance(statement, ast.Expr)
    return statement.value


def _assign(target: str, value: ast.expr) -> ast.stmt:
    statement = _parse(f"{target} = 0", value)
    assert isinstance(statement, ast.Assign)
    statement.value = value
    return statement


def _call(name: str, at: ast.AST, *arguments: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(ast.Name(name, ast.Load()), list(arguments), []), at)
