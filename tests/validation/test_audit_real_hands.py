"""Public hand histories give their recorded results, and a falsified one does not pass."""

import json
import random
import re
import tomllib
from collections import Counter
from dataclasses import replace
from decimal import Decimal

import pytest

from poker_rules import Rules
from poker_rules._util import as_text
from poker_rules.history import parse, read, to_phh, to_pokerstars
from poker_rules.rules import Straddle
from poker_rules.validation import audit, audit_file
from tests.conftest import REAL_HANDS
from tests.history.forgeries import PAYMENT, changed_payments, is_caught

pytestmark = pytest.mark.real_hands

#: Text hands that are not ok, each with the reason why the file is at fault or unfinished.
TEXT_EXCEPTIONS = {
    "109715173634": ("violation", "the summary's pot leaves out 0.40 that was put in"),
    "HD11358": ("violation", "the summary's pot is 1.00 less than was put in"),
    "109687480274": ("violation", "the 5d is on the board and in a hand"),
    "78407803350": ("unreadable", "two players who act are not in the list of seats"),
    "InValidHand_1": ("incomplete", "the file stops before the summary"),
    "86564040647": ("incomplete", "the client crashed while writing the river"),
    "86568539580": ("incomplete", "the client crashed while writing an action"),
}
#: pokerkit gives a whole odd dollar to one winner of these, where a room splits it into cents.
SPLIT_INTO_CENTS = {("ftp", "696"), ("ftp", "947"), ("ps_", "90"), ("ps_", "702")}


def label(path, number):
    """One hand is in two files, whole and cut off."""
    return "InValidHand_1" if "InValidHand_1" in str(path) else number


def expected(folder):
    lines = (REAL_HANDS / folder / "expected.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def files(pattern):
    found = sorted(REAL_HANDS.glob(pattern))
    assert found
    return found


def numbers(name, text):
    """Each hand's array of this name, read without the reader that is under test."""
    arrays = re.findall(rf"^{name} = \[(.*)\]", text, re.MULTILINE)
    return [[Decimal(number) for number in array.split(",")] for array in arrays]


@pytest.mark.parametrize(
    ("pattern", "count"), [("pluribus/*", 10_000), ("wsop/[NFP][TO]/*", 25), ("converted/*", 158)]
)
def test_phh_hands_reach_their_recorded_stacks(pattern, count):
    seen = 0
    for path in files(f"phh/{pattern}"):
        text = path.read_text(encoding="utf-8")
        stacks = numbers("starting_stacks", text), numbers("finishing_stacks", text)
        rakes = re.findall(r"^_rake = (.*)", text, re.MULTILINE) or ["0"] * len(stacks[0])
        for report, start, end, rake in zip(audit_file(path), *stacks, rakes, strict=True):
            assert (report.status, report.rake) == ("ok", Decimal(rake)), report
            assert [chips + won for chips, won in zip(start, report.net, strict=True)] == end
            seen += 1
    assert seen == count


def test_omaha_is_audited_and_stud_and_draw_are_not():
    paths = files("phh/wsop/[Po]*/*") + files("phh/famous/antonius*")
    assert Counter(r.status for path in paths for r in audit_file(path)) == {
        "ok": 22,
        "unsupported": 44,
    }


def test_the_wsops_high_low_hands_reach_their_recorded_stacks():
    texts = [path.read_text(encoding="utf-8") for path in files("phh/wsop/other_variants/*")]
    texts = [text for text in texts if re.search("variant = .FO/8", text)]
    assert len(texts) == 14
    for text in texts:
        (start,), (end,) = numbers("starting_stacks", text), numbers("finishing_stacks", text)
        assert [a + b for a, b in zip(start, audit(*parse(text)).net, strict=True)] == end


def test_omaha_hands_give_the_arithmetic_of_their_files():
    nets = {(row["file"], row["hand"]): row["net"] for row in expected("omaha")}
    reports = [
        (path.name, each) for path in files("omaha/*.[to][xh][th]") for each in audit_file(path)
    ]
    assert Counter(report.status for _, report in reports) == {"ok": 1050}
    for name, report in reports:
        net = nets.pop((name, report.hand), report.net)
        net = [net.get(player, 0) for player in report.players] if isinstance(net, dict) else net
        assert report.net == tuple(map(Decimal, net)), report
    assert not nets


def test_a_hand_that_is_ok_is_ok_under_rules_that_allow_more():
    for path in files("phh/pluribus/3?.phhs"):
        assert {report.status for report in audit_file(path, Rules.preset("cash_room"))} == {"ok"}
    straddle = Straddle(position="any", big_blinds=None, restraddles=None, min_raise="big_blind")
    for path in files("text/*/*/*") + files("ohh/*") + files("omaha/*.txt"):
        for history in list(read(path, on_error=str))[:3]:
            if (report := audit(history)).status == "ok" and not report.rake:
                own = history.rules
                betting = replace(own.betting, chop=bool(own.small_blind))
                more = own.replace(max_runs=3, straddle=straddle, betting=betting)
                assert audit(history, more) == report


@pytest.mark.slow
def test_a_changed_payment_is_caught_however_much_of_the_summary_is_missing():
    rng, tried = random.Random(1), 0
    for path in rng.sample(files("text/*/*/*") + files("omaha/*.txt"), 25):
        for text in re.split(r"(?m)^(?=Poker)", as_text(path.read_bytes()))[1:2]:
            whole = text.count("Table '") == 1 and PAYMENT.search(text)
            if whole and [audit(each).status for each in parse(text, on_error=str)] == ["ok"]:
                for fake in changed_payments(text, rng):
                    assert is_caught(fake), fake
                    tried += 1
    assert tried > 200


def test_phh_hands_without_a_result_agree_with_pokerkit():
    second_opinion = {(row["file"], row["key"] or "1"): row["net"] for row in expected("phh")}
    reasons = Counter()
    for path in files("phh/handhq/*") + files("phh/famous/[dp]*"):
        for report in audit_file(path):
            net = second_opinion.pop((path.relative_to(REAL_HANDS).as_posix(), report.hand), None)
            if net is None:
                reasons[report.status, report.reason] += 1
                continue
            assert report.status == "ok", report
            gap = max(abs(a - Decimal(b)) for a, b in zip(report.net, net, strict=True))
            assert gap == (
                Decimal("0.5") if (path.name[:3], report.hand) in SPLIT_INTO_CENTS else 0
            )
    assert not second_opinion
    assert reasons == {
        ("incomplete", "the record stops before the hand is over"): 32,
        ("incomplete", "nobody's cards are shown for a pot at the showdown"): 85,
    }


def test_text_hands_give_the_arithmetic_of_their_lines():
    rows = expected("text")
    reports = {name: list(audit_file(REAL_HANDS / name)) for name in {row["file"] for row in rows}}
    assert sum(map(len, reports.values())) == len(rows) == 599
    for row in rows:
        report = reports[row["file"]][row["index"]]
        status, _ = TEXT_EXCEPTIONS.get(label(row["file"], row["hand"]), ("ok", ""))
        assert (report.hand, report.status) == (row["hand"], status), report
        if status == "ok" and row["balanced"]:
            net = {name: Decimal(amount) for name, amount in row["net"].items()}
            assert dict(zip(report.players, report.net, strict=True)) == net
            assert report.rake == Decimal(row["rake"])


def test_ohh_hands_pay_their_recorded_pots():
    reports = [report for path in files("ohh/*") for report in audit_file(path)]
    assert Counter(report.status for report in reports) == {"ok": 150}
    assert all(sum(report.net) == -report.rake for report in reports)


@pytest.mark.slow
def test_real_hands_keep_their_results_through_both_writers():
    def result(history):
        report = audit(history)
        return report.rake, {
            name: won for name, won in zip(report.players, report.net, strict=True) if won
        }

    for path in files("text/*/*/*") + files("ohh/*") + files("omaha/*.[to][xh][th]"):
        for history in list(read(path, on_error=str))[:3]:
            if label(path, history.id) not in TEXT_EXCEPTIONS:
                for writer in to_phh, to_pokerstars:
                    assert result(*parse(writer(history))) == result(history), history


def caught(content):
    errors = []
    reports = [audit(history) for history in parse(content, on_error=errors.append)]
    return not errors and [report.status for report in reports] == ["violation"]


def phh_forgeries(hand, rng):
    actions, end = hand["actions"], hand["finishing_stacks"]
    winner = max(range(len(end)), key=lambda seat: end[seat] - hand["starting_stacks"][seat])
    loser = min(range(len(end)), key=lambda seat: end[seat] - hand["starting_stacks"][seat])

    def acted(index, *replacement):
        return {"actions": [*actions[:index], *replacement, *actions[index + len(replacement) :]]}

    def moved(change):
        return {"finishing_stacks": [x + change.get(seat, 0) for seat, x in enumerate(end)]}

    turns = [at for at, action in enumerate(actions) if re.match(r"p\d (f|cc|cbr)", action)]
    if pairs := [at for at in turns if at + 1 in turns]:
        at = rng.choice(pairs)
        yield "order", acted(at, actions[at + 1], actions[at])
    if called := [at for at in pairs if " cbr " in actions[at] and actions[at + 1].endswith("cc")]:
        at = rng.choice(called)
        yield "amount", acted(at, actions[at].rpartition(" ")[0] + " 1")
    yield "card", acted(1, actions[1][:-2] + actions[0][-2:])
    if end[winner] != end[loser]:
        yield "winner", moved({winner: end[loser] - end[winner], loser: end[winner] - end[loser]})
    yield "chip added", moved({winner: 1})
    yield "chip removed", moved({winner: -1}) | {"_rake": 0}


@pytest.mark.slow
def test_a_falsified_phh_hand_is_caught():
    rng, tried = random.Random(1), Counter()
    for path in files("phh/pluribus/3?.phhs"):
        for hand in list(tomllib.loads(path.read_text(encoding="utf-8")).values())[:30]:
            del hand["ante_trimming_status"]
            for kind, change in phh_forgeries(hand, rng):
                assert caught("".join(f"{k} = {v!r}\n" for k, v in (hand | change).items())), kind
                tried[kind] += 1
    assert len(tried) == 6


def text_forgeries(text, rng):
    def nudged(pattern, step):
        for match in rng.sample(found := list(re.finditer(pattern, text)), min(len(found), 1)):
            number = Decimal(match[1].replace(",", ""))
            number += step * (Decimal("0.01") if "$" in match[0] or "." in match[1] else 1)
            yield text[: match.start(1)] + str(number) + text[match.end(1) :]

    amount = r"\D{0,4}?(\d[\d,.]*)"
    # Where no uncalled bet is written, as in old exports, a last bet of any size is as good.
    verbs = "calls|bets|raises .* to" if "Uncalled bet" in text else "calls"
    yield from (("amount", fake) for fake in nudged(rf": (?:{verbs}) {amount}", 1))
    yield from (("blind", fake) for fake in nudged(rf": posts big blind {amount}", 1))
    yield from (("chip added", fake) for fake in nudged(rf" collected {amount} from", 1))
    yield from (("chip removed", fake) for fake in nudged(rf" collected {amount} from", -1))
    if turns := re.search(r"(?m)^(.*: (?:calls|raises|bets).*\n)(.*: (?:calls|raises).*\n)", text):
        yield "order", text.replace(turns[0], turns[2] + turns[1], 1)
    if (held := re.search(r"Dealt to .* \[(..)", text)) and "*** FLOP *** [" in text:
        yield "card", re.sub(r"(?<=FLOP \*\*\* \[)..", held[1], text)
    winner, folder = (
        re.search(r"(?m)^(.*) collected \S+ from", text),
        re.search(r"(?m)^(.*): folds", text),
    )
    if winner and folder:
        yield "winner", text.replace(winner[0], winner[0].replace(winner[1], folder[1], 1))


@pytest.mark.slow
def test_a_falsified_text_hand_is_caught():
    rng, tried = random.Random(1), Counter()
    for path in files("text/*/*/*"):
        text = as_text(path.read_bytes())
        for hand in re.split(r"(?m)^(?=Poker)", text)[1:4]:
            number = re.search(r"#(\w+)", hand)[1]
            if label(path, number) in TEXT_EXCEPTIONS or hand.count("Table '") > 1:
                continue
            for kind, fake in text_forgeries(hand, rng):
                assert caught(fake), (kind, path.name, number)
                tried[kind] += 1
    assert len(tried) == 7
    assert min(tried.values()) > 30
