"""YAML with line numbers.

A scalar stays the text that was written, and the model it is given to decides its type. So `no`,
`007`, `1:30` and `2027-01-01` mean what they say wherever text is expected. The one exception is
`null`, `~` or nothing as the value of a key, which is None.
"""

import re
from collections.abc import Container
from typing import TypeAlias

import yaml
from yaml.reader import ReaderError

from rerail.definitions.problems import Problems
from rerail.schemas.selects import Place

MAX_DEPTH = 50
NULLS = ("", "~", "null", "Null", "NULL")
_CORE_TAG = "tag:yaml.org,2002:"
_ANCHOR_AND_TAG = re.compile(r"\A(?:[&!]\S*\s+)*")
_LINE_BREAKS = re.compile(r"\n(?:[ \t]*\n)*")


class Text(str):
    line: int  # of its first character
    is_plain = False  # neither quoted, tagged nor a block
    unfolded: str | None = None  # the lines as written, where YAML has joined them with spaces


class Mapping(dict[str, "Value"]):
    def __init__(self) -> None:
        self.lines: dict[str, int] = {}
        self.blank: set[str] = set()  # the keys that are None with nothing written

    def over(self, beneath: "Mapping") -> "Mapping":
        """With those keys of `beneath` that it lacks."""
        merged = Mapping()
        merged.update(self | {key: value for key, value in beneath.items() if key not in self})
        merged.lines = beneath.lines | self.lines
        merged.blank = self.blank | (beneath.blank - self.keys())
        return merged

    def without(self, keys: Container[str]) -> "Mapping":
        rest = Mapping()
        rest.update({key: value for key, value in self.items() if key not in keys})
        rest.lines = {key: self.lines[key] for key in rest}
        return rest


Value: TypeAlias = "Text | Mapping | list[Value] | None"


class UnreadableError(Exception):
    def __init__(self, line: int, text: str) -> None:
        super().__init__(text)
        self.line = line


def read_document(source: str, file: str, problems: Problems) -> Value:
    try:
        return _Reader(source, file, problems).document()
    except yaml.MarkedYAMLError as error:
        raise _explain(error, source) from None
    except ReaderError as error:
        line = source.encode().count(b"\n", 0, error.position) + 1
        raise UnreadableError(line, "Not valid YAML: remove the control character.") from None


def line_of(value: Value, path: tuple[str | int, ...], default: int) -> int:
    """The line of the key or item at the end of `path`, or of as much of it as exists."""
    line = default
    for step in path:
        if isinstance(value, Mapping) and isinstance(step, str) and step in value:
            line, value = value.lines[step], value[step]
        elif isinstance(value, list):
            item = (
                value[step]
                if isinstance(step, int)
                else next((v for v in value if v == step), None)
            )
            if not isinstance(item, Mapping):
                return item.line if isinstance(item, Text) else line
            line, value = min(item.lines.values(), default=line), item
        else:
            break
    return line


class _Reader:
    """Builds values from libyaml's events, to bound depth and size before they do harm."""

    def __init__(self, source: str, file: str, problems: Problems) -> None:
        self._source = source
        self._file = file
        self._problems = problems
        self._events = yaml.parse(source, Loader=yaml.CBaseLoader)
        self._anchors: dict[str, tuple[Value, int]] = {}  # with the size when expanded
        self._aliased = 0  # characters that aliases have added so far
        self._offset = 0

    def document(self) -> Value:
        starts = (event for event in self._events if isinstance(event, yaml.DocumentStartEvent))
        value = self._value(self._next(), 0) if next(starts, None) else None
        for start in starts:
            if self._value(self._next(), 0) != "":
                raise UnreadableError(_line(start), "A file holds one project. Remove this ---.")
        return value

    def _next(self) -> yaml.Event:
        event: yaml.Event = next(self._events)
        self._offset = event.end_mark.index if event.end_mark else self._offset
        return event

    def _value(self, event: yaml.Event, depth: int) -> Value:
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event)
        assert isinstance(event, yaml.ScalarEvent | yaml.CollectionStartEvent) and event.start_mark
        if depth > MAX_DEPTH:
            raise UnreadableError(_line(event), f"Nesting is limited to {MAX_DEPTH} levels.")
        if event.tag and not event.tag.startswith(_CORE_TAG):
            self._report(_line(event), f"Unknown tag {event.tag}. Quote text that starts with !.")
        start = event.start_mark.index + self._aliased
        value: Value
        if isinstance(event, yaml.ScalarEvent):
            value = self._text(event, self._source[event.start_mark.index : self._offset])
        elif isinstance(event, yaml.MappingStartEvent):
            value = self._mapping(depth + 1)
        else:
            value = []
            while not isinstance(item := self._next(), yaml.SequenceEndEvent):
                value.append(self._value(item, depth + 1))
        if event.anchor:
            self._anchors[event.anchor] = value, self._offset + self._aliased - start
        return value

    def _alias(self, event: yaml.AliasEvent) -> Value:
        if event.anchor not in self._anchors:
            raise UnreadableError(
                _line(event),
                f"*{event.anchor} names no anchor that ends before it. "
                "Quote text that starts with *.",
            )
        value, size = self._anchors[event.anchor]
        self._aliased += size
        self._problems.count_bytes(size, Place(file=self._file, line=_line(event)))
        return value

    def _text(self, event: yaml.ScalarEvent, written: str) -> Text:
        text = Text(event.value)
        text.line = _line(event) + (event.style in ("|", ">"))
        text.is_plain = not (event.style or event.tag)
        if event.style != "|" and "\n" in written:
            text.unfolded = _unfolded(_ANCHOR_AND_TAG.sub("", written), event.style)
        return text

    def _mapping(self, depth: int) -> Mapping:
        mapping = Mapping()
        merged: list[Value] = []
        while not isinstance(event := self._next(), yaml.MappingEndEvent):
            key, value = self._value(event, depth), self._value(self._next(), depth)
            if not isinstance(key, Text):
                self._report(_line(event), "A key must be text. Quote text that starts with {.")
            elif key == "<<" and key.is_plain:
                others = value if isinstance(value, list) else [value]
                if not all(isinstance(other, Mapping) for other in others):
                    self._report(key.line, "<< takes a mapping, such as *name, or a list of them.")
                merged += others
            elif key in mapping:
                self._report(key.line, f"{key} is given twice, first on line {mapping.lines[key]}.")
            else:
                is_null = isinstance(value, Text) and value.is_plain and value in NULLS
                mapping[str(key)] = None if is_null else value
                mapping.lines[key] = key.line
                if is_null and not value:
                    mapping.blank.add(key)
        for other in merged:
            if isinstance(other, Mapping):
                mapping = mapping.over(other)
        return mapping

    def _report(self, line: int, text: str) -> None:
        self._problems.add(Place(file=self._file, line=line), text)


def _line(event: yaml.Event) -> int:
    return event.start_mark.line + 1 if event.start_mark else 1


def _explain(error: yaml.MarkedYAMLError, source: str) -> UnreadableError:
    mark, context = error.problem_mark, error.context_mark
    assert mark
    text = f"Not valid YAML: {error.problem}"
    if context and context.line != mark.line:
        text += f" {error.context} that starts on line {context.line + 1}"
    culprit = context if context and error.context == "while scanning an alias" else mark
    character = source[culprit.index : culprit.index + 1]
    if character == "\t":
        text += ". Indent with spaces, not tabs"
    elif "\N{NO-BREAK SPACE}" in "".join(source.split("\n")[: mark.line + 1]):
        text += ". Replace the no-break spaces on or above this line with plain ones"
    elif character in (":", "{", "*", "%", "@", "`"):
        text += f". Check the indentation, and quote text that holds {character!r}"
    return UnreadableError(mark.line + 1, text + ".")


def _unfolded(written: str, style: str | None) -> str:
    if style == ">":
        return written.partition("\n")[2]
    if not style:
        return written
    # Between quotes, YAML keeps all line breaks of a row of them but the first.
    return str(yaml.load(_LINE_BREAKS.sub(r"\g<0>\n", written), yaml.BaseLoader))
