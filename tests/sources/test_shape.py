import pytest

from rerail.workers.sources.names import column_names

CLEAN = 'id,name,kg\n1,Ann,2.5\n2,"Bo, Jr",3\n3,Cy,\n'

AS_PEOPLE_SAVE_IT = {
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "semicolons": "id;name;kg\n1;Ann;2,5\n2;Bo, Jr;3\n3;Cy;\n",
    "tabs": "id\tname\tkg\n1\tAnn\t2.5\n2\tBo, Jr\t3\n3\tCy\t\n",
    "bars": "id|name|kg\n1|Ann|2.5\n2|Bo, Jr|3\n3|Cy|\n",
    "space after commas": 'id, name, kg\n1, Ann, 2.5\n2, "Bo, Jr", 3\n3, Cy, \n',
    "all quoted": '"id","name","kg"\n"1","Ann","2.5"\n"2","Bo, Jr","3"\n"3","Cy",""\n',
    "blank rows": "\n" + CLEAN.replace("2.5\n", "2.5\n\n  \n") + ",,\n\n",
    "title": "Weights\n" + CLEAN,
    "titles set apart": "Weights, March\nBy the clinic\n\n" + CLEAN,
    "title from a spreadsheet": "Weights,,\n,,\n" + CLEAN,
    "separator hint": "sep=,\n" + CLEAN,
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "trailing separator in rows": CLEAN.replace("\n", ",\n").replace("kg,", "kg"),
    "trailing separator in header": CLEAN.replace("kg", "kg,"),
    "headings": CLEAN.replace("id,name,kg", "ID ,Name,(Kg)"),
}


@pytest.mark.parametrize("content", AS_PEOPLE_SAVE_IT.values(), ids=AS_PEOPLE_SAVE_IT)
async def test_a_file_as_people_save_it_gives_the_clean_table(folder, content):
    result = await folder.load(content)
    assert result.types == {"id": "bigint", "name": "text", "kg": "numeric"}
    assert result.rows == [("1", "Ann", "2.5"), ("2", "Bo, Jr", "3"), ("3", "Cy", None)]


@pytest.mark.parametrize(
    ("content", "line", "options"),
    [
        ("by,me\non,Monday\n\n" + CLEAN, 4, {"skip_rows": 3}),
        (CLEAN + "\n3 rows\n", 6, {"skip_footer": 1}),
        (CLEAN + "Total,,5.5\n\n", 5, {"skip_footer": 1}),
        ("who,,what\n" + CLEAN, 2, {"skip_rows": 1}),
        (CLEAN.partition("\n")[2], 1, {"header": ["id", "name", "kg"]}),
    ],
)
async def test_rows_around_the_table_name_the_option_that_settles_them(
    folder, content, line, options
):
    message = await folder.failure(content)
    assert message.startswith(f"data.csv, line {line}")
    assert f"`{next(iter(options))}" in message
    assert (await folder.load(content, **options)).table == (await folder.load(CLEAN)).table


@pytest.mark.parametrize(
    ("content", "start", "advice"),
    [
        ("a,b\n1,2\n3,4,5\n6,7,8\n", "line 3: 3 fields where the header has 2", "`delimiter`"),
        ("a,b\n3,4,5\n6,7,8\n", "line 2: 3 fields", "`delimiter`"),
        ('a,b\r\n"1\r\n",2\r\n\r\n3\r\n', "line 5: 1 field where", "`skip_footer: 1`"),
        ("a,b\n1,2,\n3,4,5\n", "line 3: 3 fields", "`delimiter`"),
        ("a,b;c\n1,2;3\n", "line 1: the fields could be separated", "`delimiter`"),
        ("People\nname;city\nAnn;Rome\n", "line 2", "`skip_rows: 1`"),
        ("a,b\n1,2\na,b\n3,4\n", "line 3: the header is repeated", "Remove"),
        ("k,n\nx,1\ny,2\nTotal,3\n", 'line 4, column k: "Total"', "`skip_footer: 1`"),
        ("k,n\n,kg\nx,1\ny,2\n", 'line 2, column n: "kg"', "`header`"),
        ("People,\nname,city\nAnn,Rome\n", "line 1: this may be a title", "`skip_rows: 1`"),
        ("Sales,Q1 2027,\nname,city,n\nAnn,Rome,1\n", "line 1: this may be a title", "rows: 1`"),
        ("Budget,,\nland,2026,2027\nPeru,15,7\n", "line 1: this may be a title", "rows: 1`"),
        ("Acme,,Draft\n,,\na,b,c\np,q,r\n", "line 1: this may be a title", "rows: 2`"),
        ("a,b\n\np,q,r\ns,t,u\n", "line 3: 3 fields", "`skip_rows: 2`"),
        ("Ann,2.5\nBo,3.25\n", 'line 1: "2.5" looks like data', "`header`"),
        ("", "line 1: there is no header row", "`header`"),
    ],
)
async def test_a_doubtful_shape_is_refused(folder, content, start, advice):
    message = await folder.failure(content)
    assert message.startswith(f"data.csv, {start}")
    assert advice in message


@pytest.mark.parametrize(
    "content",
    [
        "name\n\nSmith, Ann\nJones, Bo\n",
        "note\nok\nfine\n\nhello, world\ngood, bye\n",
        "name,,\n,,\nAnn,Rome,x\nBo,Oslo,y\n",
        "name,,\nAnn,Rome,n/a\nBo,Oslo,5\n",
        "People\n\nAnn,12\nBo,7\n",
        "total\n5\n\nname,n\nAnn,1\n",
        "Ann,5\n\nname,city,n\nBo,Rome,1\n",
    ],
)
async def test_no_line_is_taken_for_a_title_that_could_be_the_header_or_data(folder, content):
    assert "`skip_rows: " in await folder.failure(content)


async def test_one_column_may_hold_what_looks_like_a_delimiter(folder):
    assert (await folder.load("tag\nred\nblue;green\n")).values == ["red", "blue;green"]


async def test_years_and_dates_may_head_columns(folder):
    result = await folder.load("land,2026,2027-01-31\nPeru,1500,7\n")
    assert list(result.types) == ["land", "2026", "2027_01_31"]


async def test_a_frames_index_needs_no_heading(folder):
    assert list((await folder.load(",name\n0,Ann\n1,Bo\n")).types) == ["column_1", "name"]


async def test_a_row_called_total_may_be_data(folder):
    assert len((await folder.load("k,n\nopen,4\nlate,1\ntotal,9\n")).rows) == 3


@pytest.mark.parametrize(
    "rows",
    [
        'a,"1,000.50"\nb,2\nTotal,"1,002.50"',
        'a,"1.000,50"\nb,2\nTotal,"1.002,50"',
        "a,33.33\nb,33.33\nc,33.33\nTotal,100.00",
    ],
)
async def test_totals_are_noticed_however_they_are_displayed(folder, rows):
    assert "row of totals" in await folder.failure(f"k,n\n{rows}")


@pytest.mark.parametrize("rows", [96, 99, 103])  # at the last, the totals are a batch of their own
async def test_totals_are_noticed_below_a_long_table(folder, read_in_chunks_of, rows):
    read_in_chunks_of(32)
    content = "k,n\n" + "a,1\n" * rows + f"Total,{rows}\n"
    assert "`skip_footer: 1`" in await folder.failure(content)
    assert len((await folder.load(content, check_footer=False)).rows) == rows + 1


async def test_a_column_without_a_heading_is_kept_if_it_has_values(folder):
    assert list((await folder.load(",a,,\n0,x,,y\n")).types) == ["column_1", "a", "column_4"]


async def test_skipped_lines_need_not_be_csv_and_still_count(folder, read_in_chunks_of):
    read_in_chunks_of(7)
    content = '"open\n\na,b\n' + "1,2\n" * 30 + '{}\n"end\n\nof it'
    options = {"skip_rows": 2, "skip_footer": 3, "columns": {"b": "integer"}}
    assert len((await folder.load(content.format("3,4"), **options)).rows) == 31
    assert "line 34, column b" in await folder.failure(content.format("3,x"), **options)


async def test_a_header_that_the_file_also_has_is_refused(folder):
    assert "`skip_rows: 1`" in await folder.failure(CLEAN, header=["id", "name", "kg"])


@pytest.mark.parametrize(
    "headings", [("Net $", "Net %", "net"), ("é" * 35 + "a", "é" * 35 + "b"), ("#", "%")]
)
def test_clashing_headings_get_the_same_distinct_names_in_any_order(headings):
    names = column_names(headings)
    assert len(set(names)) == len(headings)
    assert all(len(name.encode()) <= 63 for name in names)
    assert column_names(headings[::-1]) == names[::-1]


async def test_names(folder):
    result = await folder.load("Order ID,Größe (cm),a,a,a_2,xmin,_rerail_load,select\n")
    assert " ".join(result.types) == "order_id größe_cm a a_3 a_2 xmin_ _rerail_load_ select"


async def test_the_limit_on_columns(folder):
    def table(width):
        return ",".join(f"c{n}" for n in range(width)) + "\n" + ",".join("1" * width)

    assert len((await folder.load(table(1000))).types) == 1000
    assert "limit of 1,000" in await folder.failure(table(1001))


async def test_the_limit_on_a_row(folder):
    long = "x" * (5 << 20)
    assert (await folder.load(f'a,b\n1,"{long}"\n')).rows == [("1", long)]
    message = await folder.failure(b'a,b\n1,2\n3,"' + b"x\n" * (33 << 20))
    assert message.startswith("data.csv, line 3: the row is past the limit of 64 MB")


async def test_a_delimiter_need_not_be_ascii(folder):
    assert (await folder.load('a§b\n1§"x§y"\n', delimiter="§")).rows == [("1", "x§y")]
    assert '"1§2§3"' in await folder.failure("a§b\n1§2§3\n", delimiter="§")


async def test_an_append_by_name_in_another_order(folder):
    result = await folder.load("hi,lo,src\n8,2,x\n", known={"lo": "bigint", "hi": "bigint"})
    assert dict(zip(result.types, result.rows[0], strict=True)) == {
        "lo": "2",
        "hi": "8",
        "src": "x",
    }


@pytest.mark.parametrize("headers", [("Net $", "Net $,Net %"), ("Net $,Net %", "Net $")])
async def test_a_heading_never_changes_its_column_from_file_to_file(folder, headers):
    first, second = (f"id,{it}\n1{',2' * it.count('Net')}\n" for it in headers)
    known = (await folder.load(first)).types
    assert " net" in await folder.failure(second, known=known, table_strategy="append")
    assert (await folder.load(first, known=known, table_strategy="append")).types == known
    assert (await folder.load(second, known=known)).rows  # an overwrite keeps no earlier row
