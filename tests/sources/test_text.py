import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rerail.schemas.definitions import Source
from rerail.workers.sources.delimited import fields
from rerail.workers.sources.delimited.reader import read_delimited
from rerail.workers.sources.delimited.syntax import syntax_of


def parsed(chunks, **options):
    batches = read_delimited(chunks, "data.csv", Source(file="data.csv", **options), bool)
    return [tuple(row.values()) for batch in batches for row in batch.rows.to_pylist()]


async def test_only_an_unquoted_empty_field_is_null(folder):
    result = await folder.load('id,s\n1,\n2,""\n3,NA\n4,null\n')
    assert [s for _, s in result.rows] == [None, "", "NA", "null"]


async def test_where_everything_is_quoted_an_empty_number_is_null(folder):
    result = await folder.load('"n","s"\n"1","a"\n"",""\n')
    assert (result.types["n"], result.rows) == ("bigint", [("1", "a"), (None, "")])


async def test_text_that_copy_could_mistake_arrives_as_typed(folder):
    result = await folder.load('s\n\\.\n\\N\n5" nail\n\ufeffx\n"a ""b"""\n')
    assert result.values == ["\\.", "\\N", '5" nail', "\ufeffx", 'a "b"']


async def test_backslashes_tabs_and_line_breaks_arrive_as_typed(folder):
    texts = ["\\N", "a\tb", "\\t", "c\r\nd", "e\\", "\\."]
    result = await folder.load("a,b\n" + "".join(f'"{text}","{text}"\n' for text in texts))
    assert result.rows == [(text, text) for text in texts]


async def test_trim(folder):
    result = await folder.load('a,b\n  x , "y, z" \n  ," NA "\n', trim=True, nulls=["NA"])
    assert result.rows == [("x", "y, z"), (None, None)]


async def test_a_bom_is_no_part_of_the_first_name(folder):
    assert list((await folder.load('\ufeff"id",v\n1,2\n')).types) == ["id", "v"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
async def test_another_encoding_must_be_named(folder, encoding):
    content = "city\nBonn\nKöln\n".encode(encoding)
    message = await folder.failure(content)
    assert message.startswith(f"data.csv, line {3 if encoding == 'cp1252' else 1}: byte ")
    assert "`encoding`" in message
    assert (await folder.load(content, encoding=encoding)).values == ["Bonn", "Köln"]


@pytest.mark.parametrize(
    ("content", "start"),
    [
        ('a,b\n1,"x\ny\0"\n', "line 3, column b: a NUL byte"),
        ('a,b\n1,2\n3,"open\n4,5\n', "line 3: a quote is never closed"),
        ('a,b\n"1\n2","say \\"hi\\""\n', "line 3: text follows the closing quote"),
        (b"a,b\n1,\xc3", "line 2: byte C3"),
    ],
)
async def test_broken_text_is_refused_at_its_line(folder, content, start):
    assert (await folder.failure(content)).startswith(f"data.csv, {start}")


async def test_many_quoted_line_breaks(folder):
    rows = [(str(n), f"one\r\ntwo\n{n}") for n in range(300_000)]
    result = await folder.load("n,s\r\n" + "".join(f'{n},"{s}"\r\n' for n, s in rows))
    assert result.rows == rows


def test_a_quoted_crlf_survives_a_chunk_boundary_at_every_offset(read_in_chunks_of):
    read_in_chunks_of(1, sample=8)
    content = ("n,s\r\n" + '1,"é\r\n""b""\r\n"\r\n' * 4).encode()
    for offset in range(len(content)):
        assert parsed([content[:offset], content[offset:]]) == [("1", 'é\r\n"b"\r\n')] * 4


def test_a_quoted_crlf_survives_the_size_of_arrows_own_blocks():
    for offset in range(-4, 12):
        filler = "x" * ((1 << 20) - offset)
        content = f'n,s\n1,y\n{filler},"a\r\nb"\n2,z\n'.encode()
        assert parsed([content])[1:] == [(filler, "a\r\nb"), ("2", "z")]


def test_an_inch_mark_late_in_a_long_file_opens_no_quote():
    content = b"n,s\n" + b'1,"a"\n' * 2000 + b'2,5" nail\n3,b\n'
    assert parsed([content])[-2:] == [("2", '5" nail'), ("3", "b")]


@settings(max_examples=300)
@given(tail=st.text('a ,"\r\n', max_size=14).map(str.encode), padded=st.booleans())
def test_long_and_short_texts_are_cut_by_the_same_grammar(tail, padded):
    syntax, long = syntax_of(",", padded=padded), b'1,"a"\n' * 1000
    assert syntax.whole_length(long + tail) == len(long) + syntax.whole_length(tail)


@settings(max_examples=200)
@given(
    rows=st.lists(st.tuples(*[st.text('ab ,;"\r\né', max_size=6)] * 2), max_size=8),
    delimiter=st.sampled_from(",;\t"),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    cuts=st.lists(st.integers(0, 200), max_size=5).map(sorted),
)
def test_whatever_a_csv_writer_writes_is_read_back(rows, delimiter, line_end, cuts):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator=line_end, quoting=csv.QUOTE_ALL)
    writer.writerows([("one", "two"), *rows])
    content = text.getvalue().encode()
    chunks = [content[start:stop] for start, stop in zip([0, *cuts], [*cuts, None], strict=True)]
    assert parsed(chunks) == rows


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(st.text("a\\ ,;\r\n\x0b\x1c\x85\u2028\ufeffé", max_size=4), max_size=5),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from([("a",), ("a", "b")]),
)
def test_short_and_long_texts_are_split_alike(lines, end, names):
    records = "".join(f"{line}{',' * (len(names) - 1)}{line[::2]}{end}" for line in lines).encode()

    def outcome(split):
        try:
            return split(records, ",", fields.text_schema(names))
        except ValueError:
            return "ragged"

    assert outcome(fields.by_python) == outcome(fields.by_arrow)
