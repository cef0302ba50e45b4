"""The image and its loader, on MicroPython's unix port."""

from textwrap import dedent

import pytest

from sonardeck_sim.flashing import bundle, image
from tools import unix_port

LOADER = "sonardeck/board/loader/__init__.py"
CONSTANTS = (
    *(None, True, False, ..., 0, 1, 2047, 2048, -1, 1 << 40, -(1 << 70), 2.5, -1e-3),
    *("", "append", "names", "a text too long to be a name", "né", b"", b"\0\xff", ((), (1, "x"))),
)


@pytest.fixture(scope="module")
def firmware():
    return bundle.load_sources()


@pytest.fixture
def run(firmware, tmp_path):
    def run(script, files=(), **modules):
        sources = {name: text for name, text in firmware.items() if "/loader/" in name}
        sources |= {"sonardeck/box/__init__.py": ""}
        sources |= {f"sonardeck/box/{name}.py": dedent(text) for name, text in modules.items()}
        packed = unix_port.build_bundle(sources) | dict(files)
        return unix_port.run_script(packed, dedent(script), tmp_path, 400_000).splitlines()

    return run


def test_constants_are_what_the_compiler_makes_of_them(run):
    script = f"""
        import gc, sys
        from sonardeck.box.data import ALL
        del sys.modules["sonardeck.box.data"], sys.modules["sonardeck.box"].data
        gc.collect()
        garbage = [bytes([255]) * 24 for _ in range(1000)]
        for ours, usual in zip(ALL, {CONSTANTS!r}):
            print(type(ours) is type(usual) and {{ours: True}}[usual])
    """.replace("Ellipsis", "...")
    data = f"ALL = {CONSTANTS!r}".replace("Ellipsis", "...")
    assert run(script, data=data) == ["True"] * len(CONSTANTS)


def test_names_are_shared_with_the_interpreter_and_with_later_code(run):
    tools = """\
        import struct
        class Tool:
            def _sharpen(self, *, strokes=1):
                return sorted(struct.pack("BB", 3, strokes), reverse=True)
        def counts(most):
            yield from (lambda: [n for n in range(most)])()
    """
    script = """
        from sonardeck.box import tools
        print(getattr(tools.Tool(), "_" + "sharpen")(strokes=7), list(tools.counts(2)))
        exec("brand_new_name = tools.Tool.__module__; print(brand_new_name)")
    """
    assert run(script, tools=tools) == ["[7, 3] [0, 1]", "sonardeck.box.tools"]


def test_code_and_text_take_no_heap(run):
    body = "".join(f"    total += len({'word ' * 40 + str(n)!r})\n" for n in range(200))
    script = """
        import gc
        gc.collect()
        before = gc.mem_alloc()
        from sonardeck.box.long import measure
        gc.collect()
        print(measure(0), gc.mem_alloc() - before < 20_000)
    """
    assert run(script, long=f"pass\ndef measure(total):\n{body}    return total") == ["40490 True"]


def test_a_failed_import_names_its_line_and_leaves_no_module(run):
    script = """
        import sys
        try:
            import sonardeck.box.broken
        except ZeroDivisionError as error:
            sys.print_exception(error)
        print("sonardeck.box.broken" in sys.modules)
    """
    lines = run(script, broken="half = 0\n\n1 // half\n")
    assert lines[-3] == '  File "sonardeck.box.broken", line 3, in <module>'
    assert lines[-1] == "False"


def test_a_file_beside_the_image_is_imported_as_usual(run):
    script = """
        import sonardeck.box
        sonardeck.box.__path__ = sonardeck.box.__path__[1:]  # a board's root is this directory
        from sonardeck.box.extra import SUM
        print(SUM)
    """
    files = {"/sonardeck/box/extra.py": b"from sonardeck.box.data import ONE\nSUM = ONE + 1"}
    assert run(script, files, data="ONE = 1") == ["2"]


def test_an_interpreter_with_another_layout_is_refused(run, monkeypatch):
    target = image.Target(word_bytes=8, hash_bytes=1)
    monkeypatch.setattr("sonardeck_sim.fit.unix_port.TARGET", target)
    with pytest.raises(RuntimeError, match="this MicroPython's names are not laid out as expected"):
        run("")


def test_a_collector_that_ignores_the_loaders_pointers_is_refused(run, firmware):
    name = "sonardeck/board/loader/importer.py"
    # No collector recognises an address that is truncated to 16 bits.
    importer = {name: firmware[name] + "\nPOINTER_TYPECODE = 'H'"}
    with pytest.raises(RuntimeError, match="pointer arrays are not laid out as expected"):
        run("", bundle.compile_files(importer))


def test_texts_and_functions_that_no_page_holds_are_copied_to_the_heap(run):
    sums = "".join(f"    total += {n}\n" for n in range(1000))
    story = f"TEXT, DATA = {'é' * 5000!r}, {b'xy' * 2030!r}\n"
    story += f"def add(total):\n{sums}    return total\n"
    story += f"def add_later(total):\n{sums}    yield total\n"
    story += "count = 0\n" + "count += 1\n" * 1000
    script = """
        import gc
        from sonardeck.box import story
        gc.collect()
        garbage = [bytes([255]) * 1000 for _ in range(100)]
        print(story.TEXT == "é" * 5000, story.DATA == b"xy" * 2030, story.count)
        print(story.add(1), list(story.add_later(2)))
    """
    assert run(script, story=story) == ["True True 1000", "499501 [499502]"]


def test_every_module_that_needs_no_hardware_is_imported(firmware, tmp_path):
    paths = [name.removesuffix(".py").removesuffix("/__init__") for name in firmware]
    names = [
        path.replace("/", ".")
        for path in paths
        if path != "sonardeck/main" and "/board" not in path
    ]
    script = f"print(sum(__import__(name, None, None, True).__name__ == name for name in {names}))"
    assert (
        unix_port.run_script(unix_port.build_bundle(firmware), script, tmp_path, 1 << 21)
        == f"{len(names)}\n"
    )


def test_a_bare_install_does_nothing_twice_and_nothing_where_there_is_no_image(run, tmp_path):
    twice = """
        install()
        from sonardeck.box.data import ALL
        print(ALL)
    """
    assert run(twice, data="ALL = 7") == ["7"]
    plain = unix_port.build_bundle({"loader.py": bundle.load_sources()[LOADER]}, plain=True)
    script = "import sys, loader; loader.install(); print(sorted(sys.modules))"
    assert unix_port.run_script(plain, script, tmp_path / "plain", 100_000).strip() == "['loader']"
