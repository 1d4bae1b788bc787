"""Standard output and standard error. Everything that the command prints goes through here."""

import os
import sys
from collections.abc import Iterable, Sequence
from typing import ClassVar, Literal, TextIO

from rerail.cli.text import Line, Span, Style, paragraph, visible
from rerail.schemas.errors import RerailError

_COLOURS = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33}
_WRAP_OFF, _WRAP_ON, _CLEAR_BELOW = "\x1b[?7l", "\x1b[?7h", "\x1b[J"
_USUAL_HEIGHT = 24


class Terminal:
    # The two streams share a screen, so either one erases the live lines before it prints.
    _eraser: ClassVar["tuple[Terminal, str] | None"] = None

    def __init__(self, name: Literal["stdout", "stderr"]) -> None:
        self._name = name

    @property
    def _stream(self) -> TextIO:
        stream: TextIO = getattr(sys, self._name)
        return stream

    @property
    def is_tty(self) -> bool:
        return self._stream.isatty()

    @property
    def can_redraw(self) -> bool:
        return self.is_tty and os.environ.get("TERM") != "dumb"

    @property
    def has_colours(self) -> bool:
        return self.can_redraw and not os.environ.get("NO_COLOR")

    @property
    def height(self) -> int:
        return os.get_terminal_size(self._stream.fileno()).lines or _USUAL_HEIGHT

    def say(self, text: str = "", style: Style = "plain") -> None:
        self.print(paragraph(text, style))

    def print(self, lines: Iterable[Line]) -> None:
        if text := self._render(lines):
            self.erase_live()
            self.write(text)

    def show_live(self, lines: Sequence[Line]) -> None:
        """Draw lines that last until the next ones, or until something is printed."""
        _, erase = Terminal._eraser or (self, "")
        # Unwrapped, each line takes one row however narrow the screen is.
        self.write(erase + _WRAP_OFF + self._render(lines) + _WRAP_ON)
        Terminal._eraser = (self, f"\r\x1b[{len(lines)}A{_CLEAR_BELOW}")

    @staticmethod
    def erase_live() -> None:
        if Terminal._eraser:
            (terminal, erase), Terminal._eraser = Terminal._eraser, None
            terminal.write(erase)

    def write(self, text: str) -> None:
        """Send text as it is."""
        stream = self._stream
        try:
            stream.buffer.write(text.encode(stream.encoding, "backslashreplace"))
            stream.buffer.flush()
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
            # A reader may leave when it has seen enough: the work goes on without it.
            if not isinstance(error, BrokenPipeError):
                raise RerailError(f"Cannot write the output: {error.strerror}.") from None

    def _render(self, lines: Iterable[Line]) -> str:
        paint = _coloured if self.has_colours else _plain
        texts = [paint(it[0]) if len(it) == 1 else "".join(map(paint, it)) for it in lines]
        return "\n".join([*texts, ""])


def _plain(span: Span) -> str:
    return visible(span.text)


def _coloured(span: Span) -> str:
    code = _COLOURS.get(span.style)
    return f"\x1b[{code}m{_plain(span)}\x1b[0m" if code else _plain(span)


stdout = Terminal("stdout")
stderr = Terminal("stderr")


def can_ask() -> bool:
    return os.isatty(0) and stderr.is_tty


async def confirm(question: str) -> bool:
    import asyncio
    from select import select

    stderr.write(f"{question} [y/N] ")
    # A blocking read would stall the embedded services, and one in a thread would outlast Ctrl-C.
    try:
        while not select([sys.stdin], [], [], 0)[0]:
            await asyncio.sleep(0.05)
    finally:
        stderr.say()
    return sys.stdin.buffer.readline().strip().lower() in (b"y", b"yes")
