"""How numbers are written. They stay text all the way, so no digit is lost."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial

from rerail.workers.sources.arrays import Texts, replaced
from rerail.workers.sources.inference import amounts, plain
from rerail.workers.sources.inference.capacity import limit_of
from rerail.workers.sources.inference.notation import Notation, mixture, unchanged

INTEGER_BITS = {"smallint": 16, "integer": 32, "bigint": 64}

_SURE_DIGITS = {kind: len(str(2 ** (bits - 1))) - 1 for kind, bits in INTEGER_BITS.items()}
_MINUS = "\N{MINUS SIGN}"
_GAPS = "'\N{RIGHT SINGLE QUOTATION MARK}\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}"


def is_number(kind: str) -> bool:
    return kind in (*INTEGER_BITS, "real", "double precision") or bool(
        re.fullmatch(r"numeric(\(.*\))?", kind)
    )


@cache
def number_notations(
    types: tuple[str, ...], decimal: str | None, *, declared: bool
) -> Sequence[Notation]:
    """For each convention, the `types` from narrow to wide.

    Only in a `declared` column are 007 and +49 numbers: elsewhere they may be codes.
    """
    is_settled = declared or decimal is not None
    bare = _ladder(types, _bare(declared), unchanged, ".", declared, is_default=True)
    notations = [] if decimal == "," else list(bare)
    for mark in decimal or ".,":
        pattern = _formatted(mark, declared, is_settled)
        convert = partial(_as_amounts if declared else _unformatted, mark=mark)
        # An integer without separators is the same number in every convention.
        within = [n for n in bare if mark == "." or (n.type in INTEGER_BITS and not declared)]
        notations += _ladder(types, pattern, convert, mark, declared, within=within)
    patterns = {mark: _formatted(mark, declared, is_settled) for mark in ".,"}
    return [*notations, mixture(patterns, notations, neutral=r"[^.,\x00]*")]


def _ladder(
    types: Sequence[str],
    pattern: str,
    convert: Callable[[Texts], Texts],
    mark: str,
    declared: bool,
    *,
    is_default: bool = False,
    within: Sequence[Notation] = (),
) -> list[Notation]:
    ladder: list[Notation] = []
    for kind in types:
        includes = (*ladder[-1:], *(narrower for narrower in within if narrower.type == kind))
        written, bounds, to_type, outline = pattern, _bounds(kind), convert, None
        if kind in INTEGER_BITS and declared:
            to_type = partial(_without_zero_fraction, convert=convert)
        elif kind in INTEGER_BITS and convert is unchanged:
            written, bounds = _integer(kind, "-?", "-"), None  # the commonest case, in one match
        elif kind in INTEGER_BITS:
            outline = f"(?!.*[{mark}])(?:{pattern})"  # a fraction need not be converted to fail
        notation = Notation(kind, written, to_type, bounds, mark, is_default, includes, outline)
        surely_fit = partial(plain.are_numbers, most_digits=_SURE_DIGITS.get(kind))
        ladder.append(
            replace(notation, limit=limit_of(kind), surely_fit=surely_fit if is_default else None)
        )
    return ladder


def _bare(declared: bool) -> str:
    """What PostgreSQL reads as it stands."""
    if declared:
        return r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|(?i:nan|[-+]?inf(?:inity)?)"
    return _ungrouped(r"\.", "-", r"(?:0|[1-9]\d*)")


def _ungrouped(point: str, minus: str, whole: str) -> str:
    # An exponent needs a fraction or a sign: 12E3 is more often a code than a number.
    return (
        rf"[{minus}]?{whole}(?:[eE][-+]\d{{1,3}})?"
        rf"|[+{minus}]?{whole}?{point}\d+(?:[eE][-+]?\d{{1,3}})?"
    )


def _formatted(mark: str, declared: bool, is_settled: bool) -> str:
    """With thousands separators, or a negative as accountants write it."""
    point, separator = re.escape(mark), "," if mark == "." else r"\."
    whole = r"(?:\d+)" if declared else r"(?:0|[1-9]\d*)"
    lead = r"[1-9]\d{0,2}"
    grouped = rf"{lead}(?:[{separator}{_GAPS} ]\d{{3}})+"
    if mark == ".":
        grouped += r"|[1-9]\d?(?:,\d\d)+,\d{3}"  # lakhs and crores
    if is_settled:
        integer = grouped
    else:  # not 555 123 456, which may be a telephone, nor 192.168.100.200
        groups = r"(?:,\d{3})+" if mark == "." else r"(?:\.\d{3}){1,2}"
        integer = rf"{lead}(?:{groups}|(?:[{_GAPS}]\d{{3}})+)"
    fractional = rf"(?:{whole}|{grouped}){point}\d+"
    forms = [
        _ungrouped(point, f"{_MINUS}-", whole),
        rf"[{_MINUS}-]?(?:{integer})|[+{_MINUS}-]?{fractional}",
        rf"\({fractional}\)|{fractional}-",
    ]
    if declared:
        forms.append(_bare(declared) if mark == "." else r"\+\d+")
        forms.append(amounts.amount_pattern(rf"(?:\d+|{grouped})(?:{point}\d+)?|{point}\d+"))
    return "|".join(forms)


def _unformatted(values: Texts, mark: str) -> Texts:
    values = replaced(values, f"[{_GAPS} {',' if mark == '.' else '.'}]", "")
    values = replaced(values, rf"^(?:\((.*)\)|(.*)-|{_MINUS}(.*))$", r"-\1\2\3")
    return replaced(values, ",", ".") if mark == "," else values


def _as_amounts(values: Texts, mark: str) -> Texts:
    return amounts.in_hundredths(_unformatted(amounts.without_signs(values), mark), values)


def _without_zero_fraction(values: Texts, convert: Callable[[Texts], Texts]) -> Texts:
    return replaced(convert(values), r"(\d)\.0*$", r"\1")


def _bounds(kind: str) -> str | None:
    return _integer(kind, "[-+]?0*", "-0*") if kind in INTEGER_BITS else None


def _integer(kind: str, prefix: str, negative_prefix: str) -> str:
    """A pattern for just the integers that the type holds."""
    limit = 2 ** (INTEGER_BITS[kind] - 1)
    digits = str(limit)
    below = [rf"0|[1-9]\d{{0,{len(digits) - 2}}}"]
    for position, digit in enumerate(map(int, digits)):
        lowest = 0 if position else 1
        if digit > lowest:
            rest = len(digits) - position - 1
            below.append(rf"{digits[:position]}[{lowest}-{digit - 1}]\d{{{rest}}}")
    return f"{prefix}(?:{'|'.join(below)})|{negative_prefix}{limit}"


BIGINT = _integer("bigint", "-?", "-")
