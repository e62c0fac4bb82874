"""The package's shape."""

import ast
from pathlib import Path

import signaling_games

PACKAGE = Path(signaling_games.__file__).parent
TREES = {
    ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts): ast.parse(file.read_bytes())
    for file in PACKAGE.rglob("*.py")
}


def imports_of(tree):
    """Also those inside functions, and those only for type checkers."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_no_two_files_use_each_other():
    uses = {(name, other) for name, tree in TREES.items() for other in imports_of(tree)}
    assert len(uses) > len(TREES)
    assert {(a, b) for a, b in uses if (b, a) in uses} == set()


def test_each_class_says_what_it_is():
    classes = [n for tree in TREES.values() for n in ast.walk(tree) if isinstance(n, ast.ClassDef)]
    assert [each.name for each in classes if not ast.get_docstring(each)] == []
