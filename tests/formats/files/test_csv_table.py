from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.formats.files.csv_table import UNNAMED, read_grid, write_grid
from bot.formats.files.decode import read_text
from bot.refusal import Refusal

CLEAN = "name,legs,class\ndog,4,mammal\nhen,2,bird\n"
HEADER, ROWS = ["name", "legs", "class"], [["dog", "4", "mammal"], ["hen", "2", "bird"]]


def read(data):
    grid = read_grid(read_text(data))
    return SimpleNamespace(**vars(grid), rows=grid.texts[grid.cells].tolist())


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " | "),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\r\r\n"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace(",", ",,"),
        CLEAN.replace("dog", ' "dog" '),
        CLEAN.replace("hen", "# the birds\nhen"),
        CLEAN.replace("hen", "\ufeffname,legs,class\nhen"),
        "sep=:\n" + CLEAN.replace(",", ":"),
        "Animals,,\n,,\n" + CLEAN,
        "Animals, by legs\n\n" + CLEAN,
        "# Saved 1 May, 9:00\n# by hand\n" + CLEAN,
        ",,,\n,name,legs,class\n,dog,4,mammal\n,hen,2,bird",
        CLEAN + ",,\n\n  \n",
        CLEAN + "Source: a farm,,\n",
        CLEAN + "\nCounted on a farm, in May\nThanks\n",
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(text):
    grid = read(text.encode())
    assert (grid.header, grid.rows) == (HEADER, ROWS)


@pytest.mark.parametrize(
    ("word", "encoding"),
    [
        ("寿司 🦆", "utf-8"),
        ("✓", "utf-8"),
        ("≤ 5", "utf-8"),
        ("寿司 🦆", "utf-8-sig"),
        ("寿司 🦆", "utf-16"),
        ("crème brûlée", "cp1252"),
        ("café", "cp1252"),
        ("Bär", "cp1252"),
        ("piñata", "cp1252"),
        ("it’s", "cp1252"),
        ("どうぶつ。", "cp932"),
    ],
)
def test_common_encodings_are_read(word, encoding):
    assert read(CLEAN.replace("dog", word).encode(encoding)).rows[0][0] == word


def test_decimal_commas_are_not_taken_for_separators():
    assert read(b"a;b\n1,5;2,5\n3,5;4,5\n").rows == [["1,5", "2,5"], ["3,5", "4,5"]]


def test_each_row_knows_its_line():
    grid = read(b'Title\n\na,b\n"two\nlines",1\n\nx,2\n')
    assert (grid.header_line, grid.lines.tolist()) == (3, [4, 7])


def test_row_labels_with_no_name_are_kept():
    assert read(b",a,b\n0,x,y\n1,x,z\n").header == [UNNAMED, "a", "b"]


def test_a_last_row_with_only_a_name_is_kept():
    assert read((CLEAN + "a bird of the night,,\n").encode()).rows[-1] == ["a bird of the night", "", ""]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b",,\n,,\n", "no header"),
        (b"PK\x03\x04rest", "xlsx"),
        (b"\x89PNG\r\n", "picture"),
        (bytes(range(256)) * 4, "text"),
        (b"a,b,c\n1,2,3\n1,2\n1,2,3\n", "Line 3 has 2 cells"),
        (b"a,b,c\n1,2,3\n1", "Line 3 has 1 cell,"),
        (b"a,b\n1,2\n1,2,3,4\n1,2\n", "Line 3 has 4 cells"),
        (b"a,b\n1,2,3,4\n5,6,7,8\n", "Line 1 names 2 columns, but the rows have 4"),
        (b"a,,c\n1,2,3\n", "Line 2 .* column 2, which has no name"),
        (b'a,b\n1,2\n"3,4\n5,6\n', "Line 3 opens a quote"),
        (b'a,b\n"x,1\n"y",2\n', "Line 2 opens a quote"),
        pytest.param(b"a,b\n" + b"x" * 200_000 + b",1\n", "Line 2 has a cell of over", id="long cell"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(data, message):
    with pytest.raises(Refusal, match=message):
        read(data)


def test_formulas_are_written_as_text_and_numbers_as_numbers():
    written = write_grid(["=a", "b"], [["=1+1", "-2.5"], ["@x", "-2+3"], ["+", "-"]])
    assert written.decode().split() == ["'=a,b", "'=1+1,-2.5", "'@x,'-2+3", "+,-"]


def test_cells_full_of_another_separator_read_back():
    assert read(write_grid(["a", "b;c;d"], [["e", "f;g;h"]])).rows == [["e", "f;g;h"]]


def test_excel_is_told_when_a_file_is_not_ascii():
    assert write_grid(["a", "b"], [["é", "1"]]).startswith(b"\xef\xbb\xbf")


cells = st.text("ab1 ,;\t\n\"'=+-@é寿", min_size=1, max_size=6).map(str.strip).filter(bool)


@settings(derandomize=True, deadline=None, max_examples=100, database=None)
@given(st.lists(st.lists(cells, min_size=3, max_size=3), max_size=5))
def test_what_is_written_reads_back_the_same(rows):
    grid = read(write_grid(HEADER, rows))
    assert (grid.header, grid.rows) == (HEADER, rows)
