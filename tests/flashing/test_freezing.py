"""Frozen modules behave as ordinary ones do, on MicroPython's unix port."""

from textwrap import dedent

import pytest

from sonardeck_sim.flashing import bundle, freezing
from tools import unix_port

SHAPES = """\
    from sonardeck.box import units
    from sonardeck.box.units import scale_length
    NAMES = {"square": ("four", 4), "a name too long to be interned": 1, 7: b"x", 0: None}
    class Shape:
        side_count = 0
        def __init__(self, length=units.DEFAULT, *, label="shape"):
            self.length, self.label = length, label
        def iter_sides(self):
            yield from (scale_length(self.length) for _ in range(self.side_count))
        @classmethod
        def create(cls):
            return cls(5)
    class Measured:
        @property
        def perimeter(self):
            return sum(self.iter_sides())
        @staticmethod
        def get_unit():
            return "mm"
    class Square(Shape, Measured):
        side_count = NAMES["square"][1] if False else 4
        def __init__(self, length=1):
            super().__init__(length, label="square")
    class enumerate(Shape, Measured):  # a name that the interpreter has interned already
        side_count = 3
        def __init__(self):
            super().__init__(label="triangle")
"""
UNITS = "DEFAULT = 2\ndef scale_length(length, factor=10):\n    return length * factor\n"
COUNTER = """\
    import struct
    SIZES = {"byte": struct.calcsize("B")}
    CACHE = {"first": 1}
    count = 0
    class Registry:
        latest = None
    def increment():
        global count
        count += 1
        CACHE[count] = Registry.latest = count
        return count
"""


@pytest.fixture(scope="module")
def loader_sources():
    return {name: text for name, text in bundle.load_sources().items() if "/loader/" in name}


@pytest.fixture
def run(loader_sources, tmp_path):
    def run(script, plain=False, **modules):
        sources = loader_sources | {"sonardeck/box/__init__.py": ""}
        sources |= {f"sonardeck/box/{name}.py": dedent(text) for name, text in modules.items()}
        files, directory = unix_port.build_bundle(sources, plain), tmp_path / str(plain)
        return unix_port.run_script(files, dedent(script), directory, 400_000).splitlines()

    return run


@pytest.mark.parametrize("is_square_constant", [True, False])
def test_frozen_classes_functions_and_dicts_give_the_results_of_ordinary_ones(
    run, is_square_constant
):
    shapes = (
        SHAPES.replace('NAMES["square"][1] if False else ', "") if is_square_constant else SHAPES
    )
    script = """
        from sonardeck.box.shapes import NAMES, Shape, Square, enumerate
        class Tile(Square):
            pass
        for shape in Square.create(), enumerate(), Tile(3):
            print(type(shape).__name__, shape.label, shape.perimeter, shape.get_unit())
        print(Shape().label, isinstance(Tile(), Shape), hasattr(Shape(), "perimeter"))
        keys = "square", "a name too long" + " to be interned", 7, 0, 1
        print([NAMES.get(key, "-") for key in keys])
        print(len(NAMES), dict(NAMES) == NAMES)
    """
    lines = run(script, shapes=shapes, units=UNITS)
    assert lines == run(script, plain=True, shapes=shapes, units=UNITS)
    assert lines[:2] == ["Square square 200 mm", "enumerate triangle 60 mm"]


def test_a_module_of_constants_takes_no_heap_for_them(run):
    classes = "".join(f"class C{n}:\n    def get(self):\n        return {n}\n" for n in range(100))
    script = """
        import gc, sonardeck.box
        gc.collect()
        before = gc.mem_alloc()
        from sonardeck.box import many
        gc.collect()
        print(gc.mem_alloc() - before < 1000, many.C99().get())
    """
    assert run(script, many="pass\n" + classes) == ["True 99"]


@pytest.mark.parametrize(
    ("resident_roots", "expected"), [((), "1"), (("sonardeck.box.counter",), "3")]
)
def test_variables_are_writable_and_only_a_resident_module_keeps_them_when_unloaded(
    run, monkeypatch, resident_roots, expected
):
    monkeypatch.setattr(freezing, "RESIDENT_ROOTS", resident_roots)
    script = """
        import gc, sys
        from sonardeck.box import counter
        counter.increment()
        gc.collect()
        garbage = [bytes([255]) * 24 for _ in range(1000)]
        print(counter.increment(), counter.CACHE[2], counter.Registry.latest, counter.SIZES)
        del sys.modules["sonardeck.box.counter"], sys.modules["sonardeck.box"].counter
        from sonardeck.box.counter import increment
        print(increment())
    """
    assert run(script, counter=COUNTER) == ["2 2 2 {'byte': 1}", expected]


def test_importing_a_constant_first_initializes_the_module_that_defines_it(run, monkeypatch):
    monkeypatch.setattr(freezing, "RESIDENT_ROOTS", ("sonardeck.box.counter",))
    script = "from sonardeck.box.outer import increment; print(increment())"
    outer = "from sonardeck.box.inner import increment"
    inner = "from sonardeck.box.counter import increment"
    assert run(script, outer=outer, inner=inner, counter=COUNTER) == ["1"]


def test_a_constant_dict_refuses_a_change_through_an_alias(run):
    script = """
        from sonardeck.box.data import LIMITS as alias
        try:
            alias["depth"] = 2
        except TypeError:
            print(alias)
    """
    assert run(script, data="LIMITS = {'depth': 1}") == ["{'depth': 1}"]


def test_big_integers_in_flash_take_part_in_arithmetic(run):
    numbers = (1 << 30, (1 << 64) - 1, -(3 << 255))
    script = "from sonardeck.box.data import ALL; print([number * 3 - 1 >> 2 for number in ALL])"
    assert run(script, data=f"ALL = {numbers}") == [str([n * 3 - 1 >> 2 for n in numbers])]
