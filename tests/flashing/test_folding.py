import pytest

from sonardeck_sim.errors import CommandError
from sonardeck_sim.flashing import bundle, mpy
from sonardeck_sim.flashing.folding import ConstantFolder

KEYS = """
NORTH, EAST = 0, 1
NO_KEY = -1
MASK = (1 << 30) - 1 ^ EAST
ADDRESS = 0xD0000004
NAMES = ("N", "E")
LAST = len(NAMES)
count = 3
"""


@pytest.fixture
def fold(tmp_path):
    (tmp_path / "sonardeck/hub").mkdir(parents=True)
    (tmp_path / "sonardeck/keys.py").write_text(KEYS)

    def fold(text):
        source = tmp_path / "sonardeck/hub/table.py"
        source.write_text(text, encoding="utf-8")
        return ConstantFolder(tmp_path).fold_module(source)

    return fold


def test_small_integers_are_inlined_and_their_definitions_removed(fold):
    assert fold(KEYS + "print(NO_KEY ** 2, MASK)\n").splitlines()[1:] == [
        *["pass"] * 3,
        *KEYS.splitlines()[4:],
        "print((-1) ** 2, (1073741822))",
    ]


def test_constants_are_resolved_through_every_kind_of_import(fold):
    text = (
        "from .. import keys as k\n"
        "from sonardeck.keys import EAST as RIGHT, NAMES\n"
        "def turn(page):\n"
        "    from ..keys import NORTH\n"
        "    return 'é', k.EAST, k.LAST, page.EAST, RIGHT, f'{NAMES[NORTH]}'\n"
    )
    assert fold(text).splitlines()[1:] == [
        "from sonardeck.keys import NAMES",
        "def turn(page):",
        "    pass",
        "    return 'é', (1), k.LAST, page.EAST, (1), f'{NAMES[0]}'",
    ]


def test_lines_keep_their_numbers(fold):
    folded = fold("from ..keys import (\n    EAST,\n    NAMES,\n)\nraise ValueError(EAST)\n")
    assert folded.splitlines()[4] == "raise ValueError((1))"
    assert bundle.compile_module(folded, "table.py")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("LIMIT = 4\nclass A:\n  LIMIT = 9\n  TWICE = LIMIT * 2\nfound = A.TWICE, LIMIT", (18, 4)),
        ("LIMIT = 4\nclass A:\n  LIMIT = LIMIT + 1\nfound = A.LIMIT, LIMIT", (5, 4)),
        ("LIMIT = 4\ndef f(LIMIT):\n  return LIMIT\nfound = f(9), LIMIT", (9, 4)),
        ("LIMIT = 4\nfound = [LIMIT for LIMIT in (8, 9)], LIMIT", ([8, 9], 4)),
        ("LIMIT = 4\ndef f():\n  global LIMIT\n  LIMIT += 1\nf()\nfound = LIMIT", 5),
        ("LIMIT = 4\nEARLY = LIMIT\nLIMIT = 9\nfound = EARLY, LIMIT", (4, 9)),
        ("LOW, HIGH = 1, 2\nif LOW:\n  HIGH = 3\nfound = LOW, HIGH", (1, 3)),
        ("from ..keys import EAST\nfound = (lambda EAST: EAST)(7), EAST", (7, 1)),
    ],
)
def test_a_name_that_is_bound_again_keeps_its_meaning(fold, text, expected):
    scope = {}
    exec(fold(text), scope)
    assert scope["found"] == expected


@pytest.mark.parametrize("use", ["module.CODE", "getattr(module, 'CODE')"])
def test_a_constant_that_is_looked_up_at_run_time_stays_defined(fold, use):
    assert fold(f"CODE = 3\ndef code_of(module):\n    return {use}\n").startswith("CODE = 3\n")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("def f(keys):\n  return keys.EAST", "table.py:3: `keys` names both a module and a var"),
        ("keys.EAST = 5", "table.py:2: keys.EAST is a constant"),
        ("from ..keys import *", "import names one by one"),
    ],
)
def test_what_cannot_be_folded_safely_is_refused(fold, text, reason):
    with pytest.raises(CommandError, match=reason):
        fold("from .. import keys\n" + text)


def test_an_import_is_removed_if_only_annotations_use_it(fold):
    text = (
        "from ..rules import Game, Order, Setup, View as View\n"
        "def start(setup: Setup, view: View, last: Game) -> Order:\n"
        "    return Game(setup)\n"
    )
    assert fold(text).splitlines()[0] == "from sonardeck.rules import Game, View as View"


@pytest.mark.parametrize(
    ("import_line", "marker"),
    [
        ("from ..i18n import msg", "msg"),
        ("from sonardeck.i18n import msg as _", "_"),
        ("from ..i18n import msg_template", "msg_template"),
        ("from .. import i18n", "i18n.msg"),
    ],
)
def test_a_marked_literal_is_inlined_and_its_import_removed(fold, import_line, marker):
    text = f"{import_line}\nTITLES = {marker}('Né'), {marker}(\n  'a '\n  'b',\n)\nLAST = ''\n"
    folded, scope = fold(text), {}
    exec(folded, scope)
    assert scope["TITLES"] == ("Né", "a b")
    assert folded.splitlines()[::5] == ["pass", "LAST = ''"]
    assert ("Né", "a b") in mpy.parse_module(mpy.compile_module(folded, "table.py")).constants


@pytest.mark.parametrize(
    "use", ["msg('{n} left', n=2)", "msg(name)", "map(msg, names)", "f'{msg(\"Dive\")}'"]
)
def test_any_other_use_of_msg_keeps_the_import(fold, use):
    folded = fold(f"from ..i18n import msg\nmsg('Stop'), {use}")
    assert folded == f"from sonardeck.i18n import msg\n('Stop'), {use}"


@pytest.mark.parametrize(
    "text",
    [
        "from sonardeck.link import msg\nmsg('Stop')",
        "from sonardeck.i18n import msg\ndef send(msg):\n  msg('Stop')",
    ],
)
def test_another_function_named_msg_is_still_called(fold, text):
    assert fold(text) == text
