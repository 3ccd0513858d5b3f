"""Turning a formula's syntax into the nodes that work out its value."""

from __future__ import annotations

import ast
from collections.abc import Callable

from rules_engine.core.formulas import arithmetic as f
from rules_engine.core.formulas.facts import Count, CountIsZero, Fresh
from rules_engine.core.formulas.syntax import FormulaError, Named, ScopeError, tidy
from rules_engine.core.formulas.vocabulary import ITS_TILE, NAMES, USAGE, Vocabulary
from rules_engine.core.resolution.formula import Formula, Node, Scope, root_of
from rules_engine.support.errors import LimitError
from rules_engine.support.integers import LARGEST
from rules_engine.support.limits import MAX_FORMULA_DEPTH
from rules_engine.support.wording import quote

_ZERO = f.Constant(0)
_OPERATORS: dict[type, type[f.Arithmetic]] = {
    ast.Add: f.Add, ast.Sub: f.Subtract, ast.Mult: f.Multiply, ast.FloorDiv: f.Divide,
    ast.Mod: f.Remainder, ast.Pow: f.Power,
}  # fmt: skip
_COMPARISONS: dict[type, Callable[[Node, Node], Node]] = {
    ast.Eq: lambda a, b: _equal(a, b),
    ast.Lt: f.Less,
    ast.Gt: lambda a, b: f.Less(b, a),
    ast.NotEq: lambda a, b: f.Is(_equal(a, b), 0),
    ast.GtE: lambda a, b: f.Is(f.Less(a, b), 0),
    ast.LtE: lambda a, b: f.Is(f.Less(b, a), 0),
}
_ARITHMETIC = {"min": "two or more", "max": "two or more", "abs": "one", "clamp": "three"}
_OF_OTHER_CELLS = {  # how many cell formulas each takes, and its one option
    "beside": (1, "diagonals"), "joined": (2, "diagonals"), "in_row": (1, "unbroken"),
    "in_column": (1, "unbroken"), "above": (1, ""),
}  # fmt: skip
_MOVERS_OWN = (
    "stuck",
    "coming",
    "most_groups",
    "stranded",
    "dealt",
)  # they depend on the piece in hand


def parse(source: str | int, vocabulary: Vocabulary, scope: Scope) -> Formula:
    """Raises FormulaError if the text is wrong in any way that can be known before play."""
    text = tidy(source)
    tree = vocabulary.reader.read(text)
    parser = _Parser(text, vocabulary)
    vocabulary.begin_formula()
    root = parser.node(tree, scope, 0)
    root = Fresh(root) if parser.asks_cells and scope != "cell" else root
    return Formula(text, root, parser.wording(), vocabulary.asked)


class _Parser:
    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        self._text = text
        self._vocabulary = vocabulary
        self.asks_cells = False
        self._terms: list[tuple[ast.expr, Node]] = []

    def node(self, tree: ast.expr, scope: Scope, depth: int) -> Node:
        if depth > MAX_FORMULA_DEPTH:
            raise FormulaError(f"a formula nests at most {MAX_FORMULA_DEPTH} deep, and beside() 4")

        words = self._vocabulary

        def child(branch: ast.expr) -> Node:
            return self.node(branch, scope, depth + 1)

        match tree:
            case ast.Constant(value=int() as number):
                if number > LARGEST:
                    raise FormulaError("a number is beyond 64-bit integers")
                return f.Constant(int(number))
            case ast.Name(id=name):
                return self._term(tree, self._vocabulary.name(name, scope))
            case Named():
                return self._term(tree, self._named(tree, scope, depth))
            case ast.Subscript(value=ast.Name(id=name), slice=index):
                return self._term(tree, f.Lookup(self._vocabulary.table(name), child(index)))
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return _folded(f.Subtract(_ZERO, child(operand)))
            case ast.UnaryOp(op=ast.UAdd(), operand=operand):
                return child(operand)
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return f.Is(child(operand), 0)
            case ast.BinOp(op=ast.Div()):
                raise FormulaError("formulas use whole numbers: divide with //")
            case ast.BinOp(op=op) if type(op) in _OPERATORS:
                return _series(tree, child)
            case ast.BoolOp(op=word, values=values):
                return _chained(
                    f.And if isinstance(word, ast.And) else f.Or, list(map(child, values))
                )
            case ast.IfExp(test=test, body=body, orelse=otherwise):
                return f.Choice(child(test), child(body), child(otherwise))
            case ast.Compare(ops=ops) if all(type(op) in _COMPARISONS for op in ops):
                return self._comparison(tree, child)
            case ast.Call(func=ast.Name(id=name), args=args, keywords=[]) if name in _ARITHMETIC:
                return _arithmetic(name, [child(arg) for arg in args])
            case ast.Call(func=ast.Name(id="sum"), args=[term], keywords=[]):
                return self._term(tree, words.sum(self.node(term, "match", depth + 1), scope))
            case ast.Call(func=ast.Name(id="rival"), args=[term], keywords=[]):
                if any(isinstance(n, ast.Name) and n.id in _MOVERS_OWN for n in ast.walk(term)):
                    raise FormulaError(
                        "rival() cannot ask about 'stuck', 'dealt' or what is coming"
                    )
                return self._term(tree, words.rival(child(term)))
            case ast.Call(func=ast.Name(id=name), args=[term], keywords=[]) if name in (
                "total", "most"
            ) or (name == "count" and not isinstance(term, ast.Constant)):  # fmt: skip
                return self._term(tree, words.over_the_board(name, self._test(term, depth), scope))
            case ast.Call(func=ast.Name(id="random"), args=[sides], keywords=[]):
                return self._term(tree, words.random(child(sides)))
            case ast.Call(func=ast.Name(id=name), args=args) if name in _OF_OTHER_CELLS:
                flag, tests = _flag(name, tree), [self._test(term, depth) for term in args]
                return self._term(tree, words.about_other_cells(name, tests, flag, scope))
            case ast.Call(func=ast.Name(id="alike"), args=[dx, dy], keywords=[]):
                return self._term(tree, words.alike(child(dx), child(dy), scope))
            case ast.Call(func=ast.Name(id="row"), args=[y], keywords=[]):
                return self._term(tree, words.tiles_at(None, child(y)))
            case ast.Call(func=ast.Name(id="filled"), args=[x, y], keywords=[]):
                return self._term(tree, words.tiles_at(child(x), child(y)))
            case ast.Call(func=ast.Name(id=name), args=args, keywords=[]):
                literals = [_literal(arg) for arg in args] if name in (*USAGE, *NAMES) else []
                return self._term(tree, self._vocabulary.call(name, literals, scope))
        raise FormulaError(
            f"{quote(ast.get_source_segment(self._text, tree))} is not allowed. A formula has "
            "whole numbers, names, + - * // % **, comparisons, and, or, not, if-else "
            "and table[index]"
        )

    def _named(self, tree: Named, scope: Scope, depth: int) -> Node:
        words, text, terms = self._vocabulary, self._text, len(self._terms)
        words.use_formula(tree.name, scope)
        self._text, outer, words.within = tree.text, words.within, tree.name
        try:
            node = self.node(tree.body, scope, depth + 1)
        except ScopeError as error:  # the fault of this use
            raise ScopeError(f"in {tree.name!r}, {error}") from None
        except FormulaError as error:
            error.within = error.within or tree.name
            raise
        self._text, words.within = text, outer
        del self._terms[terms:]  # an explanation shows its value alone
        return node

    def _test(self, tree: ast.expr, depth: int) -> Node:
        """A cell formula, or the names of tiles."""
        self.asks_cells, asked = True, self._vocabulary.asked
        of_other_cells = {ITS_TILE} - asked
        if isinstance(tree, ast.Constant) and isinstance(tree.value, str):
            test = self._vocabulary.call("tile", [tree.value], "cell")
        else:  # each level multiplies the work, so it uses up much of the depth that is allowed
            test = self.node(tree, "cell", depth + MAX_FORMULA_DEPTH // 4)
        asked -= of_other_cells
        return test

    def _comparison(self, tree: ast.Compare, child: Callable[[ast.expr], Node]) -> Node:
        sides = [tree.left, *tree.comparators]
        # A middle term is evaluated twice, so nesting them would take exponential time.
        if any(isinstance(n, ast.Compare) for side in sides[1:-1] for n in ast.walk(side)):
            raise FormulaError("the middle of a < b < c cannot hold another comparison")
        nodes = [child(side) for side in sides]
        tests = zip(tree.ops, nodes, nodes[1:], strict=False)
        return _chained(f.And, [_COMPARISONS[type(op)](a, b) for op, a, b in tests])

    def _term(self, tree: ast.expr, node: Node) -> Node:
        if isinstance(tree, Named) or not isinstance(node, f.Constant):
            self._terms.append((tree, node))
        return node

    def wording(self) -> list[str | Node]:
        """The text, with each outermost name, lookup and call left to be filled in."""
        source = self._text.encode()  # the parser's offsets count bytes
        words: list[str | Node] = []
        done = 0
        for tree, node in sorted(self._terms, key=lambda term: term[0].col_offset):
            if tree.col_offset >= done:
                words += [source[done : tree.col_offset].decode(), node]
                done = tree.end_col_offset or done
        return [*words, source[done:].decode()]


def _equal(a: Node, b: Node) -> Node:
    if isinstance(a, Count) and _is_zero(b):
        return CountIsZero(a)
    return f.Is(a, b.number) if isinstance(b, f.Constant) else f.Equal(a, b)


def _flag(name: str, call: ast.Call) -> bool:
    (tests, flag), options = _OF_OTHER_CELLS[name], [*map(ast.unparse, call.keywords)]
    if len(call.args) != tests or options not in ([], [f"{flag}=true"], [f"{flag}=false"]):
        raise FormulaError(f"{name}() is written like {USAGE[name]}")
    return options == [f"{flag}=true"]


def _is_zero(node: Node) -> bool:
    return isinstance(node, f.Constant) and node.number == 0


def _literal(tree: ast.expr) -> object:
    if isinstance(tree, ast.Constant):
        return tree.value
    raise FormulaError('this function takes plain numbers or quoted names, as in count("R")')


def _series(tree: ast.expr, child: Callable[[ast.expr], Node]) -> Node:
    """Python nests `a + b + c` to the left. To a designer it is flat, so it has no depth."""
    links = []
    while isinstance(tree, ast.BinOp) and type(tree.op) in _OPERATORS:
        links.append(tree)
        tree = tree.left
    first = node = child(tree)
    steps: list[f.Arithmetic] = []
    for link in reversed(links):
        step = _OPERATORS[type(link.op)](node, child(link.right))
        node = _folded(step)
        if node is step:
            steps.append(step)
        else:
            first = node
    return f.Series(first, steps) if len(steps) > 4 else node


def _chained(operation: type[f.Binary], nodes: list[Node]) -> Node:
    """A balanced tree, for an operation whose grouping does not matter."""
    if len(nodes) == 1:
        return nodes[0]
    half = len(nodes) // 2
    return operation(_chained(operation, nodes[:half]), _chained(operation, nodes[half:]))


def _arithmetic(name: str, args: list[Node]) -> Node:
    match name, args:
        case "min", [_, _, *_]:
            return _chained(f.Least, args)
        case "max", [_, _, *_]:
            return _chained(f.Greatest, args)
        case "abs", [number]:
            return f.Absolute(number)
        case "clamp", [number, low, high]:
            return f.Least(f.Greatest(number, low), high)
    raise FormulaError(f"{name}() takes {_ARITHMETIC[name]} numbers")


def _folded(node: f.Arithmetic) -> Node:
    """Work out constant arithmetic now, so that its faults are found at load."""
    if isinstance(node, f.Divide | f.Remainder) and _is_zero(node.right):
        raise FormulaError("it divides by zero")
    if not (isinstance(node.left, f.Constant) and isinstance(node.right, f.Constant)):
        return node
    try:
        return f.Constant(node.combine(node.left.number, node.right.number))
    except LimitError:
        raise FormulaError("it goes beyond 64-bit integers") from None
    except ZeroDivisionError:
        raise FormulaError("it divides by zero") from None


def constant_of(formula: Formula) -> int | None:
    """Its value, if that is the same in every game."""
    root = root_of(formula)
    return root.number if isinstance(root, f.Constant) else None
