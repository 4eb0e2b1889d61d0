import pytest

from bot.formats.files.decode import read_text


@pytest.mark.parametrize(
    ("word", "encoding"),
    [
        ("crème brûlée", "cp1252"),
        ("château", "cp1252"),
        ("jalapeño", "cp1252"),
        ("собака", "cp1251"),
        ("słońce", "cp1250"),
    ],
)
def test_one_foreign_word_in_an_english_table_is_read_right(word, encoding):
    text = f"Outlook,Wind,Play\n{word},Weak,No\n" + "Sunny,Strong,No\nOvercast,Weak,Yes\n" * 6
    assert read_text(text.encode(encoding)) == text
