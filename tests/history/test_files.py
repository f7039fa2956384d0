"""Files as people save them, large files, and the limits on one hand."""

import pickle
import re
import tracemalloc

import pytest

from poker_rules.history import HistoryError, parse, read
from poker_rules.history._formats import _format
from poker_rules.validation import audit_file

from .samples import OHH, OHH_NET, PHH, PHH_NET, TEXT, TEXT_NET, changed, net, one, refusal

FORMATS = {"phh": (PHH, PHH_NET), "phhs": (f"[1]\n{PHH}", PHH_NET), "text": (TEXT, TEXT_NET)}
FORMATS["ohh"] = OHH, OHH_NET
MAIL = 'From: desk\nSubject: your hands\nContent-Type: text/plain;\n charset="x"\n\n[logo]\nHi,\n\n'
CARD = re.compile(r"(?<![A-Za-z])(?:[2-9TJQKA][cdhs])+(?![a-z])")
SAVINGS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a bom": lambda text: text.encode("utf-16-le"),
    "cp1252": lambda text: text.encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "trailing spaces": lambda text: text.replace("\n", " \t\n").encode(),
    "indented": lambda text: (" " + text.replace("\n", "\n ")).encode(),
    "blank lines": lambda text: ("\n\n" + text.replace("\n", "\n\n")).encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "e-mail": lambda text: (MAIL + text).encode(),
    "upper-case cards": lambda text: CARD.sub(lambda m: m[0].upper(), text).encode(),
    "lower-case cards": lambda text: CARD.sub(lambda m: m[0].lower(), text).encode(),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("form", FORMATS)
def test_a_file_as_people_save_it_gives_the_clean_result(form, saving, tmp_path):
    content, expected = FORMATS[form]
    path = tmp_path / "no suffix"
    path.write_bytes(SAVINGS[saving](content.replace("Bob", "Zoë")))
    (report,) = audit_file(path)
    assert (report.status, report.players) == ("ok", ("Ann", "Zoë", "Cy"))
    assert report.net == tuple(expected.values())


def test_a_quoted_reply_and_files_joined_with_their_boms():
    assert net("> " + TEXT.replace("\n", "\n> ")) == TEXT_NET
    assert len(list(parse(TEXT.encode("utf-8-sig") * 3))) == 3


@pytest.mark.parametrize("big", ["1.250,50", "1 250,50", "1'250,50", "1250,50"])
def test_decimal_commas(big):
    content = re.sub(r"(\d)\.(\d\d)", r"\1,\2", TEXT.replace("1,250.50", "BIG")).replace("BIG", big)
    assert net(content) == TEXT_NET
    assert one(content).stacks[2] == 125050


def test_a_mark_before_three_digits_is_ambiguous_unless_the_hand_settles_it():
    assert one(TEXT.replace("1,250.50", "1,250")).stacks[2] == 125000
    assert one(TEXT.replace("1,250.50", "1,25,000.50")).stacks[2] == 12500050
    error = refusal(TEXT.replace("1,250.50", "1.250"))
    assert (error.code, error.line) == ("ambiguous_amount", 5)
    assert "1.250 could be a decimal point or a thousands separator" in str(error)
    commas = re.sub(r"(\d)\.(\d\d)", r"\1,\2", TEXT.replace("1,250.50", "BIG"))
    assert one(commas.replace("BIG", "1.250")).stacks[2] == 125000
    assert refusal(commas.replace("BIG", "1,250")).code == "ambiguous_amount"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "it is empty"),
        (b"PK\x03\x04...", "zip archive"),
        (b"PokerStars Tournament #5, No Limit Hold'em", "summary"),
        (bytes(range(256)) * 9, "no hand in PHH"),
        (b"\n" * 3_000_000 + b"x", "empty"),
    ],
    ids=["empty", "zip", "summary", "binary", "endless"],
)
def test_what_is_not_a_history_is_named(content, words):
    with pytest.raises(HistoryError, match=words) as caught:
        list(parse(content))
    assert caught.value.code == "unknown_format"


@pytest.mark.parametrize(
    "damage",
    [
        f"[2]\n{PHH[:150]}",
        f"[2]\n_note = '''never closed\n{PHH}",
        f"[2\n{PHH}",
        f"[2]\n{PHH}[other.table]\n",
        "[2]\n",
        f"[2]\n_big = '{'x' * 1_400_000}'\n{PHH}",
    ],
    ids=["cut", "open string", "broken header", "stray table", "empty", "huge"],
)
def test_one_bad_hand_never_stops_the_others(damage):
    errors = []
    first, last = parse(f"[1]\n{PHH}\n{damage}\n[3]\n{PHH}", on_error=errors.append)
    assert (first.id, last.id, len(errors)) == ("1", "3", 1)
    assert last.line == 21 + damage.count("\n")


@pytest.mark.parametrize(
    "content",
    [
        f"{PHH}_deep = {'[' * 33}{']' * 33}",
        f"{PHH}_deep{'.a' * 100_000} = 1",
        changed(OHH, '"55"', "[" * 100_000),
        changed(PHH, "min_bet = 2", "min_bet = 1" + "0" * 30),
        changed(PHH, "min_bet = 2", "min_bet = " + "9" * 50_000),
        changed(PHH, "min_bet = 2", "min_bet = 1e999999999"),
        changed(PHH, "min_bet = 2", "min_bet = 1e" + "9" * 30),
        changed(PHH, "cbr 6", "cbr 6.123456789"),
        changed(PHH, "[100, 100, 100]", str([100] * 31)),
        changed(OHH, '"55"', "9" * 50_000),
        changed(TEXT, "bets $8", "bets $" + "9" * 900),
        changed(
            TEXT,
            "Seat 1: Ann",
            "".join(f"Seat {n}: n{n} (1 in chips)\n" for n in range(9, 50)) + "Seat 1: Ann",
        ),
        TEXT + "Zed is connected\n" * 70_000,
    ],
    ids=range(13),
)
def test_limits_on_size_nesting_and_digits(content):
    assert refusal(content).code == "too_large"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"_deep{'.a' * 40} = 1", "more than 32 levels deep"),
        (f"_deep = {'[' * 40}{']' * 40}", "more than 32 levels deep"),
        (f"_long = {'9' * 50_000}", "digits"),
    ],
    ids=["key", "array", "number"],
)
def test_a_refusal_names_the_limit_that_was_passed(line, cause):
    assert cause in str(refusal(PHH + line))


@pytest.mark.parametrize("form", ["phhs", "text", "ohh"])
def test_hands_are_whole_across_the_pieces_that_a_file_is_read_in(form, monkeypatch, tmp_path):
    content, expected = FORMATS[form]
    monkeypatch.setattr("poker_rules.history._reading.CHUNK", 997)
    monkeypatch.setattr(_format, "_MARGIN", 600)
    (tmp_path / "hands").write_text(f"{content}\n" * 40)
    reports = list(audit_file(tmp_path / "hands"))
    assert [report.net for report in reports] == [tuple(expected.values())] * 40
    assert [report.line for report in reports] == [
        1 + n * (content.count("\n") + 1) for n in range(40)
    ]


@pytest.mark.slow
@pytest.mark.parametrize("form", ["phhs", "text"])
def test_memory_does_not_grow_with_the_file(form, tmp_path):
    def peak(count):
        (tmp_path / "hands").write_text((FORMATS[form][0] + "#" * 12_000 + "\n") * count)
        tracemalloc.start()
        assert sum(report.status == "ok" for report in audit_file(tmp_path / "hands")) == count
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    # The larger file is 1.5 MB longer.
    assert peak(260) < peak(140) + 500_000


@pytest.mark.parametrize(
    "call",
    [
        lambda: read(3),
        lambda: read("a\0b"),
        lambda: parse(None),
        lambda: parse(PHH, on_error="skip"),
        lambda: parse(PHH, plugins=[int]),
    ],
)
def test_a_wrong_argument_is_refused_at_once(call):
    with pytest.raises(HistoryError) as caught:
        call()
    assert caught.value.code == "bad_argument"


def test_an_error_names_its_file_line_and_hand(tmp_path):
    path = tmp_path / "a.phhs"
    path.write_text(f"[1]\n{PHH}[two]\n{changed(PHH, 'p2 f', 'p2 x')}")
    hands = read(path)
    assert next(hands).file == str(path)
    with pytest.raises(HistoryError, match=r"a\.phhs, line 29, hand two: action 5") as caught:
        next(hands)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_a_record_is_a_frozen_value():
    history = one(PHH)
    assert pickle.loads(pickle.dumps(history)) == history == one("\n\n" + PHH)
    assert hash(history) == hash(one(PHH))
    assert repr(history) == "<History '1': 3 players, 18 steps>"
    for target, name in (history, "id"), (history.steps[0], "amount"):
        with pytest.raises(AttributeError):
            setattr(target, name, 1)
