"""Each parser, with what a program would next do with its result.

A target may raise ``PokerError`` and nothing else. What it does read must survive being written
and read again.
"""

import json
from collections.abc import Callable, Iterable
from contextlib import contextmanager, suppress
from functools import partial
from typing import NamedTuple

from poker_rules import Action, Card, Hand, PokerError, Rules, best_five, evaluate, parse_cards
from poker_rules.dealer import Chips, rule_on
from poker_rules.dealer._internal import typed_action
from poker_rules.hand import Event
from poker_rules.history import frames, parse, replay, stats, to_phh, to_pokerstars
from poker_rules.odds import Range, equity
from poker_rules.rules import FixedLimit, PotLimit, Rake
from poker_rules.table import MultiTableTournament, Table, Tournament
from poker_rules.table._saves import checksum
from poker_rules.validation import audit

from . import seeds

HOUSE = Rules.preset("cash_room", rake=Rake(0.05, cap=30))
SPEECHES = (
    "I call|make it twelve hundred|raise 2.5k|two fifty on top|half pot|a million and a half|"
    "call and raise you 1,200|three big blinds|one point five grand|all in if you check|min raise"
)


def text_of(data):
    return data.decode("utf-8", "surrogateescape")


@contextmanager
def no_refusal():
    try:
        yield
    except PokerError as error:
        raise AssertionError(f"{error.code} was not to be expected: {error}") from error


def cards(data):
    text = text_of(data)
    with suppress(PokerError):
        Card(text)
    with suppress(PokerError):
        # The C back end reads plain text by itself, and must agree.
        rank = evaluate(text)
        with no_refusal():
            assert rank is evaluate(parse_cards(text)) is evaluate(best_five(text))
    read = parse_cards(text)
    with no_refusal():
        assert parse_cards(" ".join(map(str, read))) == read


def ranges(data):
    read = Range(text_of(data))
    with no_refusal():
        assert Range(str(read)) == read
    read.grid()
    assert 0 <= equity([read, "AhKh"], board="2c 7d 9h Js").equities[0] <= 1


def actions(data):
    action = Action.parse(text_of(data))
    with no_refusal():
        assert Action.parse(str(action)) == action
    Hand(Rules(), [200, 200, 200], rng=1).act(action)


def _turns():
    """A player to act with a bet to call and with none, under each limit."""
    for rules in (Rules(25, 50), Rules(1, 2, limit=PotLimit()), Rules(5, 10, limit=FixedLimit())):
        hand = Hand(rules, [5000, 900], rng=1)
        yield hand.copy()
        hand.act(Action.call())
        hand.act(Action.check())
        yield hand


TURNS = list(_turns())
DISCARDING = Hand(Rules.preset("pineapple"), [50, 50], hole_cards=["7c8c9c", "7d8d9d"], rng=1)


def spoken_words(data):
    text, hand = text_of(data), TURNS[len(data) % len(TURNS)]
    for motions in ([text], [Chips(100, 25, saying=text)], [text, Chips(500)]):
        with suppress(PokerError):
            ruling = rule_on(hand, *motions)
            str(ruling)
            assert all(choice.action in hand.legal_actions for choice in ruling.choices)


def typed_words(data):
    hand = [*TURNS, DISCARDING][len(data) % (len(TURNS) + 1)].copy()
    hand.act(typed_action(text_of(data), hand.view(hand.to_act)))


def messages(data):
    try:
        message = json.loads(data)
    except (ValueError, RecursionError):
        return
    with suppress(PokerError):
        action = Action.from_dict(message)
        with no_refusal():
            assert Action.from_dict(action.to_dict()) == action
        TURNS[0].copy().act(action)
        return
    event = Event.from_dict(message)
    with no_refusal():
        assert Event.from_dict(json.loads(json.dumps(event.to_dict()))) == event
        event.describe()


def rules_files(data):
    rules = Rules.from_toml(data)
    with no_refusal():
        assert Rules.from_toml(rules.to_toml()) == rules
        rules.describe()
    hand = Hand(rules, [rules.smallest_bet * 9, 7, 200][: rules.max_players], rng=1)
    with no_refusal():
        while not hand.is_over:
            hand.act(hand.legal_actions.choices()[-1])
        hand.describe()


def saves(kind, data):
    with suppress(PokerError):
        kind.from_json(data)
    try:
        # The checksum would stop every altered save, and hide what gets past the other checks.
        save = json.loads(data)
        data = json.dumps(save | {"checksum": checksum(save)})
    except (ValueError, RecursionError, AttributeError, OverflowError):
        return
    game = kind.from_json(data)
    for _ in range(2):
        with no_refusal():
            for name in (None, *game.stacks):
                json.dumps(game.view(name).to_dict())
            for event in game.events_for(None):
                event.describe()
            saved = game.to_json()
            assert kind.from_json(saved).to_json() == saved
            while seeds.take_a_turn(game, lambda legal: legal.choices()[-1]):
                pass
        with suppress(PokerError):  # it may be over, paused or short of players
            seeds.deal(game, 1000.0)


def histories(data):
    for history in parse(data, on_error=str):
        with no_refusal():
            for rules in (None, HOUSE):
                json.dumps(audit(history, rules, fixed_stakes=bool(rules)).to_dict())
            json.dumps([row.to_dict() for row in stats([history], on_error=str)], allow_nan=False)
        with suppress(PokerError):
            list(frames(history))
            *_, last = replay(history)
            last.describe()
        for write in (to_phh, to_pokerstars):
            with suppress(PokerError):
                written = write(history).encode()
                with no_refusal():
                    (_,) = parse(written)


class Target(NamedTuple):
    read: Callable[[bytes], None]
    seeds: Callable[[], Iterable[str]]
    #: The parser's source, whose strings are the fuzzer's vocabulary.
    source: str
    form: str = "words"


def _each(text):
    return partial(text.split, "|")


_SAVES = "table/**/_saves/**/*.py"
_FORMAT = "history/_formats/_{}/*.py".format

TARGETS = {
    "cards": Target(cards, _each("As|As 10h, k\u2666 2C|AsKsQsJsTs2d2c"), "cards/_card.py"),
    "ranges": Target(
        ranges,
        _each("QQ+, AKs:0.5|A5s-A2s 99-66|AhKh:25%|random|Kxo"),
        "cards/_ranges/_notation.py",
    ),
    "actions": Target(
        actions,
        _each("fold|Raise to 20|r 1,200|b 60|all-in|run twice|show AsKs|discard 7c"),
        "hand/_action.py",
    ),
    "words": Target(spoken_words, _each(SPEECHES), "dealer/_[sn]*.py"),
    "typed": Target(
        typed_words, _each("c|min|r 60|2/3 pot|75%|2.5x|3bb|max|d 7c|twice"), "dealer/_[st]*.py"
    ),
    "messages": Target(messages, seeds.messages, "wire/*.py", "json"),
    "rules": Target(rules_files, seeds.rules_files, "rules/**/*.py", "toml"),
    "table": Target(partial(saves, Table), seeds.table_saves, "table/_saves/**/*.py", "json"),
    "tournament": Target(partial(saves, Tournament), seeds.tournament_saves, _SAVES, "json"),
    "field": Target(partial(saves, MultiTableTournament), seeds.field_saves, _SAVES, "json"),
    "phh": Target(histories, seeds.phh_files, _FORMAT("phh"), "toml"),
    "pokerstars": Target(histories, seeds.pokerstars_files, _FORMAT("pokerstars"), "lines"),
    "ohh": Target(histories, seeds.ohh_files, _FORMAT("ohh"), "json"),
    "pokernow": Target(histories, seeds.pokernow_files, _FORMAT("pokernow"), "lines"),
    "zip": Target(histories, seeds.zip_files, "history/_archives.py"),
}
