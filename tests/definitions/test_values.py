import pytest
from pydantic import TypeAdapter, ValidationError

from rerail.schemas.values import ByteSize, Delimiter, Duration, Encoding, Name, Names, PostgresType

GOOD = {
    Duration: {"90": 90, "1.5h": 5400, "15m": 900, "7 d": 604800, 2: 2},
    ByteSize: {"10": 10, "1kB": 1024, "1.5 MiB": 1572864, "2GB": 2**31},
    Names: {"Id": ("Id",), None: (), ("a", "b"): ("a", "b")},
    Name: {"order": "order", "a" * 63: "a" * 63},
    Delimiter: {";": ";", "\\t": "\t"},
    PostgresType: {
        name: name
        for name in (
            "text",
            "NUMERIC(12, 2)",
            "double precision[]",
            "character varying(10)",
            "timestamp(3) with time zone",
            "interval day to second(3)",
            'sales."Region"[][]',
            "geometry(Point,4326)",
        )
    },
}
BAD = {
    Duration: ["-1", "soon", "5x", "1:30", "nan", "9" * 18 + "d", None, -1],
    ByteSize: ["big", "5 parsecs", "-1", "9" * 18 + "tb"],
    Names: [["a", "a"], [""], {"a": "b"}],
    Name: ["Orders", "1st", "a-b", "a.b", "", "a" * 64, "köln", "a\n"],
    Delimiter: ["", ";;", '"'],
    Encoding: ["klingon"],
    PostgresType: [
        "",
        "int primary key",
        "text not null",
        "int, b int",
        "int); select (1",
        "int --",
    ],
}


@pytest.mark.parametrize(
    ("kind", "written", "value"),
    [(k, *pair) for k, pairs in GOOD.items() for pair in pairs.items()],
)
def test_good_values(kind, written, value):
    assert TypeAdapter(kind).validate_python(written) == value


@pytest.mark.parametrize(("kind", "written"), [(k, v) for k, values in BAD.items() for v in values])
def test_bad_values(kind, written):
    with pytest.raises(ValidationError):
        TypeAdapter(kind).validate_python(written)
