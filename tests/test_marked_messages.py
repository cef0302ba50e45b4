"""Every marked message can be extracted, translated and formatted."""

import ast
from string import Formatter

import pytest

from sonardeck_sim.locales import CONSOLE
from tools.extract_messages import FIRMWARE_DIRECTORY, KEYWORDS, extract_catalog

LITERAL_COUNTS = {"msg": 1, "msg_template": 1, "msg_plural": 2, "msg_in_context": 2}
TEXT_FUNCTIONS = {*KEYWORDS, "fill_template", "join_texts", "capitalize", "to_upper_case"}


def is_call_of(node, function_names):
    return isinstance(node, ast.Call) and getattr(node.func, "id", None) in function_names


def get_placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def find_call_error(call):
    marker = call.func.id
    literal_nodes = call.args[: LITERAL_COUNTS[marker]]
    if not all(isinstance(node, ast.Constant) for node in literal_nodes):
        return "the id is not a literal"
    placeholders = [get_placeholders(node.value) for node in literal_nodes]
    if not all(name.isidentifier() for names in placeholders for name in names):
        return "a placeholder has no name"
    expected = {keyword.arg for keyword in call.keywords}
    if marker == "msg_plural":  # either form may omit {count}
        placeholders = [names - {"count"} for names in placeholders]
    if marker != "msg_template" and any(names != expected for names in placeholders):
        return "the placeholders differ from the keyword arguments"
    return None


def find_errors(tree):
    for node in ast.walk(tree):
        operands = []
        if isinstance(node, ast.BinOp):
            operands = [node.left, node.right]
        elif isinstance(node, ast.AugAssign | ast.FormattedValue | ast.Attribute):
            operands = [node.value]
        if any(is_call_of(operand, TEXT_FUNCTIONS) for operand in operands):
            yield node.lineno, "a marked text is used as a string"
        elif is_call_of(node, KEYWORDS) and (error := find_call_error(node)):
            yield node.lineno, error


@pytest.fixture(scope="module")
def syntax_trees():
    paths = FIRMWARE_DIRECTORY.rglob("*.py")
    return {path: ast.parse(path.read_text(encoding="utf-8")) for path in paths}


def test_each_message_is_a_literal_whose_placeholders_are_its_arguments(syntax_trees):
    errors = [
        f"{path}:{line_number}: {error}"
        for path, tree in syntax_trees.items()
        for line_number, error in find_errors(tree)
    ]
    assert errors == []


def test_babel_extracts_every_marked_message(syntax_trees):
    expected = set()
    for tree in syntax_trees.values():
        for call in (node for node in ast.walk(tree) if is_call_of(node, KEYWORDS)):
            has_context = call.func.id == "msg_in_context"
            expected.add(
                (call.args[0].value if has_context else None, call.args[has_context].value)
            )
    extracted = {
        (message.context, message.id[0] if message.pluralizable else message.id)
        for message in extract_catalog(CONSOLE)
        if message.id
    }
    assert extracted == expected
    assert {("compass", "E"), (None, "{location} is an island")} <= extracted


@pytest.mark.parametrize(
    "source",
    [
        "msg(sentence)",
        'msg(f"{cell} is an island")',
        'msg("It is " + problem)',
        'msg("{cell} is an island")',
        'msg("An island", cell=cell)',
        'msg_template("{} is an island")',
        'msg_plural("{count} cell", "{count} cells of {team}", 2)',
        'cell + msg(" is an island")',
        """f"{cell} {msg('is an island')}!" """,
        'msg("An island").upper()',
    ],
)
def test_a_wrongly_marked_message_is_reported(source):
    assert list(find_errors(ast.parse(source)))
