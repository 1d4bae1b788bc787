import pytest

from rerail.schemas.errors import StepError
from rerail.workers.exports.paths import filled_in

PARAMS = {"region": "Köln 1.5", "end": "2027-03-01T00:00:00+01:00"}


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("out/{region}/{end:%Y-%m}.csv", "out/Köln 1.5/2027-03.csv"),
        ("{end:%Y/%m/%dT%H:%M}.csv", "2027/03/01T00:00.csv"),
        ("${OUT}/${region}{region}.csv", "${OUT}/${region}Köln 1.5.csv"),
        ("s3://${BUCKET}/./a//{region}.csv", "s3://${BUCKET}/a/Köln 1.5.csv"),
        ("s3://bucket//{region}.csv", "s3://bucket/Köln 1.5.csv"),
        ("file:///out/{region}.csv", "file:///out/Köln 1.5.csv"),
        ("{{region}}{{{region}}}.csv", "{region}{Köln 1.5}.csv"),
    ],
)
def test_parameters_are_filled_in(path, expected):
    assert filled_in(path, PARAMS) == expected


@pytest.mark.parametrize(
    "value", ["", "..", ".hidden", "a/b", "/a", "a\\b", "${HOME}", "$", "{HOME}", "a\n", "ö" * 128]
)
def test_a_value_stays_one_visible_name(value):
    with pytest.raises(StepError, match="parameter region gives"):
        filled_in("out/{region}.csv", {"region": value})


@pytest.mark.parametrize(
    ("path", "complaint"),
    [
        ("{regoin}.csv", "needs the parameter regoin.*Did you mean region"),
        ("{region:%Y}.csv", "parameter region is 'Köln 1.5'.* a date"),
        ("{region.csv", "stray {"),
        ("{}.csv", "stray {"),
        ("s3://{region}/a.csv", "cannot choose the bucket or the host"),
        ("s3://${PREFIX}-{region}/a.csv", "cannot choose the bucket or the host"),
        ("{region}://bucket/a.csv", "cannot choose the bucket or the host"),
    ],
)
def test_a_path_that_cannot_be_filled_says_why(path, complaint):
    with pytest.raises(StepError, match=complaint):
        filled_in(path, PARAMS)


def test_a_parameter_cannot_finish_the_host_that_a_variable_starts(monkeypatch):
    monkeypatch.setenv("STORE", "s3://lake")
    monkeypatch.setenv("FOLDER", "s3://lake/sales")
    assert filled_in("${FOLDER}-{region}/a.csv", PARAMS) == "${FOLDER}-Köln 1.5/a.csv"
    with pytest.raises(StepError, match="cannot choose the bucket or the host"):
        filled_in("${STORE}-{region}/a.csv", PARAMS)
