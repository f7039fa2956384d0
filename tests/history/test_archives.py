"""A zip of histories is read like a folder, within its limits."""

import io
import zipfile

import pytest

from poker_rules.history import HistoryError, _archives, parse, read
from poker_rules.validation import audit_file
from tests.history.pokernow_logs import WALK, log
from tests.history.samples import PHH, TEXT

SUMMARY = "Tournament #1234, Daily $5, Hold'em No Limit\nBuy-in: $4.60+$0.40\n"


def zipped(files, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def errors_in(content):
    errors = []
    return len(list(parse(content, on_error=errors.append))), errors


def test_files_come_by_name_and_what_is_no_history_is_passed_over(tmp_path):
    files = {
        "b/night.csv": log(WALK),
        "a.txt": TEXT.encode("utf-16"),
        "./c.phh": PHH,
        "b/": "",
        "summary.txt": SUMMARY,
        "logo.png": b"\x89PNG\0",
        "__MACOSX/a.txt": b"\0\5\26",
        "b/.hidden.txt": "notes",
    }
    (path := tmp_path / "export.zip").write_bytes(zipped(files))
    names = [f"{path}/{name}" for name in ("./c.phh", "a.txt", "b/night.csv")]
    assert [history.file for history in read(path)] == names
    assert [report.status for report in audit_file(path)] == ["ok"] * 3
    assert list(parse(path.read_bytes())) == list(read(path))
    assert list(tmp_path.iterdir()) == [path]


def test_a_damaged_file_is_named_and_the_others_are_read():
    content = zipped({"a.txt": TEXT, "b.phh": PHH}, zipfile.ZIP_STORED)
    count, (error,) = errors_in(content.replace(b"PokerStars Hand", b"PokerStars Game"))
    assert (count, error.file, "damaged" in error.reason) == (1, "a.txt", True)


def _locked():
    content = bytearray(zipped({"a.txt": TEXT}))
    content[content.index(b"PK\1\2") + 8] |= 1
    return bytes(content)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped({}), "with none"),
        (zipped({"logo.png": "x"}), "with none"),
        (zipped({"notes.txt": "x"}), "not a hand history"),
        (zipped({"a.txt": TEXT})[:-30], "cut off"),
        (zipped({"[Content_Types].xml": "", "xl/workbook.xml": ""}), "save it as CSV"),
        (zipped({"inner.zip": zipped({"a.txt": TEXT})}), "with none"),
        (zipped({"a.txt": TEXT}, zipfile.ZIP_BZIP2), "deflate"),
        (_locked(), "password"),
    ],
    ids=range(8),
)
def test_what_cannot_be_read_is_refused_with_its_cause(content, cause):
    count, (error,) = errors_in(content)
    assert (count, cause in error.reason) == (0, True)


@pytest.mark.parametrize(("limit", "value"), [("MAX_UNPACKED", len(PHH) * 3), ("MAX_FILES", 3)])
def test_an_archive_over_a_limit_is_refused_before_any_of_it_is_read(monkeypatch, limit, value):
    monkeypatch.setattr(_archives, limit, value)
    assert len(list(parse(zipped({f"{n}.phh": PHH for n in range(3)})))) == 3
    with pytest.raises(HistoryError, match=f"more than {value:,}") as caught:
        next(parse(zipped({f"{n}.phh": PHH for n in range(4)})))
    assert caught.value.code == "too_large"


def test_a_file_cannot_unpack_to_more_than_the_archive_states():
    content = bytearray(zipped({"a.phhs": "".join(f"[{n}]\n{PHH}" for n in range(2000))}))
    size = content.index(b"PK\1\2") + 24
    content[size : size + 4] = (100).to_bytes(4, "little")
    count, (error,) = errors_in(bytes(content))
    assert (count, "damaged" in error.reason) == (0, True)
