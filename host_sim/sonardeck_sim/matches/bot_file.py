"""Loads a user's bot and calls it. The bot receives only copies of the game's objects."""

import reprlib
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from copy import copy
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn

from sonardeck.rules import Order
from sonardeck.rules.events import Event
from sonardeck.rules.state import View
from sonardeck_sim.errors import FAILED, CommandError
from sonardeck_sim.matches.bot_view import BotView
from sonardeck_sim.terminal import make_printable
from sonardeck_sim.textfile import read_lines

_MONITORING_TOOL_ID = 3  # sys.monitoring assigns this ID to no standard tool
_bot_directories: list[str] = []  # those on sys.path, the latest first


class BotFault(CommandError):
    """A user's bot has raised an exception, or returned a value that is not in `orders`."""

    def __init__(self, path: Path, line: int | None, message: str) -> None:
        location = f"{path}:{line}" if line else str(path)
        super().__init__(f"{location}: {' '.join(message.split())}", FAILED)
        self.partial_record = ""  # in a match, the record up to the fault


class BotInterrupted(BaseException):
    """Raised inside a running bot by `interrupt_running_bot`."""


def interrupt_running_bot(frame: FrameType | None) -> None:
    """For a signal handler: raise BotInterrupted if `frame` is inside a call to a user's bot.

    Each further line of the bot's active functions raises it again, so a loop around a bare
    `except:` ends too.
    """
    bot_code_objects = []
    while frame and frame.f_code is not _enter_bot.__code__:
        bot_code_objects.append(frame.f_code)
        frame = frame.f_back
    if not frame:
        return
    monitoring = sys.monitoring
    if not monitoring.get_tool(_MONITORING_TOOL_ID):
        monitoring.use_tool_id(_MONITORING_TOOL_ID, "sonardeck")
    monitoring.register_callback(_MONITORING_TOOL_ID, monitoring.events.LINE, _raise_interrupt)
    for code in bot_code_objects:
        monitoring.set_local_events(_MONITORING_TOOL_ID, code, monitoring.events.LINE)
    _raise_interrupt()


def _raise_interrupt(*_event_arguments: object) -> NoReturn:
    raise BotInterrupted


def _enter_bot(function: Callable[..., Any], arguments: tuple[object, ...]) -> Any:
    """This function's frame marks where the bot's part of the stack begins."""
    return function(*arguments)


@contextmanager
def _import_from_directory(directory: Path) -> Iterator[None]:
    """Let a bot import the modules beside it, even if another bot has some of the same names."""
    sys.path[:] = [entry for entry in sys.path if entry not in _bot_directories]
    _bot_directories[:] = dict.fromkeys([str(directory), *_bot_directories])
    sys.path += _bot_directories  # they stay, for imports inside a bot's functions
    known_names = set(sys.modules)
    try:
        yield
    finally:
        for name in set(sys.modules) - known_names:
            package_path = directory / name.partition(".")[0]
            file = Path(getattr(sys.modules[name], "__file__", None) or "")
            if file == package_path.with_suffix(".py") or file.is_relative_to(package_path):
                del sys.modules[name]


class BotFile:
    """A Python file that defines `class Bot`."""

    def __init__(self, path: Path) -> None:
        """Runs the file. Raises BotFault, or CommandError if the file holds no bot."""
        self.path = path
        self.name = " ".join(path.name.split())
        source = "\n".join(read_lines(path, "Python file"))
        module_name = f"sonardeck_bot_{id(self)}"
        module = module_from_spec(ModuleSpec(module_name, SourceFileLoader(module_name, str(path))))
        module.__file__ = str(path)
        sys.modules[module_name] = module  # dataclasses and pickle look for it there
        with _import_from_directory(path.resolve().parent):
            self.call("", exec, self.call("", compile, source, str(path), "exec"), vars(module))
        self.bot_class: Any = getattr(module, "Bot", None)
        if not callable(getattr(self.bot_class, "choose", None)):
            expected = "class Bot, with a method choose(self, view, orders, enemy)"
            raise CommandError(f"{path}: this is no bot: it must define {expected}", FAILED)

    def call(self, method_name: str, function: Callable[..., Any], *arguments: object) -> Any:
        """Call the file's code, with standard output redirected to standard error.

        If it raises, print the traceback and raise BotFault. `method_name` locates an error that
        has no frame in the file, such as a wrong number of parameters.
        """
        try:
            with redirect_stdout(sys.stderr):
                return _enter_bot(function, arguments)
        except KeyboardInterrupt:
            raise
        except BotInterrupted as interrupt:
            sys.monitoring.free_tool_id(_MONITORING_TOOL_ID)
            line = self._find_error_line(interrupt) or self.find_method_line(method_name)
            print(
                make_printable(f"{self.path}:{line}: interrupted in {method_name}()"),
                file=sys.stderr,
            )
            raise
        except BaseException as error:
            _print_traceback(error)
            line = self._find_error_line(error) or self.find_method_line(method_name)
            message, name = str(error), type(error).__name__
            if isinstance(error, SyntaxError) and error.filename == str(self.path):
                line, message = error.lineno, error.msg
            raise BotFault(self.path, line, f"{name}: {message}" if message else name) from error

    def find_method_line(self, method_name: str) -> int | None:
        """Return the first line of a method of `Bot`, if it is defined in this file."""
        method = getattr(self.bot_class, method_name, None) if method_name else None
        code = getattr(method, "__code__", None)
        return code.co_firstlineno if code and code.co_filename == str(self.path) else None

    def _find_error_line(self, error: BaseException) -> int | None:
        """Return the innermost line of this file in the traceback of `error`."""
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(self.path)]
        return lines[-1] if lines else None


def _print_traceback(error: BaseException) -> None:
    """Print it to standard error, without this module's frames."""
    entry = error.__traceback__
    while entry and entry.tb_frame.f_globals is globals():
        entry = entry.tb_next
    for line in "".join(traceback.format_exception(type(error), error, entry)).splitlines():
        print(make_printable(line), file=sys.stderr)


class UserBot:
    """A file's bot in one game. Any method may raise BotFault."""

    def __init__(self, file: BotFile, view: View) -> None:
        self._file = file
        self._view = view
        self._bot_view = BotView(view)
        self._bot = file.call("__init__", file.bot_class)

    def choose(self, orders: list[Order], enemy: list[int]) -> Order:
        """The bot may modify `orders` and its items, so the result is a new Order."""
        legal_fields = [(order.team, order.verb, order.args) for order in orders]
        result = self._call_method("choose", self._bot_view, orders, enemy)
        fields = (result.team, result.verb, result.args) if isinstance(result, Order) else None
        if fields not in legal_fields:
            message = f"choose() returned {reprlib.repr(result)}, which is not one of its orders"
            raise BotFault(self._file.path, self._file.find_method_line("choose"), message)
        team, verb, arguments = legal_fields[legal_fields.index(fields)]
        return Order(team, verb, *arguments)

    def hear(self, event: Event) -> None:
        if hasattr(self._bot, "hear"):
            self._call_method("hear", copy(event))

    def _call_method(self, method_name: str, *arguments: object) -> object:
        # This raises if the bot has replaced one of its view's lists with another type.
        self._file.call(method_name, self._bot_view.copy_from, self._view)
        return self._file.call(method_name, getattr(self._bot, method_name), *arguments)
