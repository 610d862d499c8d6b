"""Text is read as it was meant, however it was saved."""

import json

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from pi_table.storage.files import FileError, read_lines, read_text

HEADER = '{"field": "blåbær"}\n'
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252")


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("files") / "saved"

    def save(data):
        path.write_bytes(data)
        return path

    return save


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("text", ["", "ø", "ÆØÅ", "# på\n", "# 270°", "«Åse» – “nb”", 'card = "høyttaler"'])
def test_a_few_norwegian_letters_are_enough(saved, text, encoding):
    assert read_text(saved(text.encode(encoding))) == text


@given(st.lists(st.text(), max_size=5))
@example(["Müller" * 5] * 50)
def test_utf_8_is_never_taken_for_another_encoding(saved, names):
    text = json.dumps({"names": names}, ensure_ascii=False, indent=2)
    assert read_text(saved(text.encode())) == text


def test_the_limit_is_in_bytes(saved):
    assert read_text(saved("å".encode() * 500_000)) == "å" * 500_000
    with pytest.raises(FileError, match="larger than 1 MB"):
        read_text(saved("å".encode() * 500_001))


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_record_is_read_however_an_editor_saved_it(saved, encoding, newline):
    assert list(read_lines(saved((HEADER * 2).replace("\n", newline).encode(encoding)))) == [HEADER] * 2


@pytest.mark.parametrize("tail", ['{"choice": "ø'.encode()[:-1], b"\xff\x81\n\0"], ids=["mid-letter", "garbage"])
def test_a_torn_tail_leaves_the_letters_before_it_as_they_were(saved, tail):
    assert list(read_lines(saved(HEADER.encode() * 2 + tail)))[:2] == [HEADER] * 2
