"""A record, event by event."""

import pytest

from poker_rules.hand import Acted, PotAwarded
from poker_rules.history import HistoryError, frames

from .samples import PHH, TEXT, changed, one, phh_hand


def test_every_event_is_told_in_the_files_names_and_units():
    texts = [frame.text for frame in frames(one(TEXT))]
    assert texts[:2] == ["Cy has the button", "Ann posts small blind 0.50"]
    assert texts[texts.index("Bob calls 6.00 and is all-in") + 1 :] == [
        "Cy takes back 2.00, uncalled",
        "Turn: Js",
        "River: 3s",
        "Bob shows Qh Qd",
        "Cy shows Kh Kd",
        "Ann shows As Ac",
        "The rake takes 0.40 from side pot 1",
        "Cy wins 11.60 from side pot 1: One pair, kings",
        "The rake takes 0.60 from the main pot",
        "Ann wins 11.40 from the main pot: One pair, aces",
    ]


def test_seats_are_the_files_own():
    first, *rest = frames(one(TEXT))
    assert (first.event, first.stacks, first.pot) == (None, {1: 400, 3: 1000, 5: 125_050}, 0)
    opening = next(frame for frame in rest if isinstance(frame.event, Acted))
    assert (opening.event.seat, opening.bets, opening.pot) == (5, {1: 50, 3: 100, 5: 300}, 450)
    assert (opening.live, opening.hole_cards[1], len(opening.hole_cards[5])) == ((1, 3, 5), (), 2)
    assert [frame.event.seat for frame in rest if isinstance(frame.event, PotAwarded)] == [5, 1]
    assert (rest[-1].stacks, rest[-1].pot) == ({1: 1140, 3: 0, 5: 125_210}, 0)
    assert [frame.event.number for frame in rest] == list(range(1, len(rest) + 1))


def test_chat_is_a_frame_without_an_event():
    chat = changed(TEXT, "*** FLOP", 'Ann said, "gl\x1b"\n*** FLOP')
    assert [frame.text for frame in frames(one(chat)) if not frame.event][1:] == [
        'Ann said, "gl\\x1b"'
    ]


def test_a_stack_that_is_not_known_stays_so():
    *_, last = frames(one(phh_hand("p3 f, p1 f", stacks=("inf", 100, 100))))
    assert last.stacks == {1: None, 2: 101, 3: 100}


def test_the_frames_run_up_to_an_illegal_step():
    texts = []
    with pytest.raises(HistoryError, match="under the minimum bet"):
        texts.extend(frame.text for frame in frames(one(changed(PHH, "cbr 10", "cbr 1"))))
    assert texts[-1] == "Ann checks"
    with pytest.raises(HistoryError, match="a History is needed"):
        frames(PHH)
