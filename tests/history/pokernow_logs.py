"""Made-up PokerNow logs: from lines typed in short, or from hands that the engine plays."""

import csv
import datetime
import io
import random
import re
from dataclasses import replace

from poker_rules import Hand, Rules
from poker_rules.hand import Acted, BetReturned, BoardDealt, Post, Posted, PotAwarded, Setup, Shown
from poker_rules.rules import BombPot, NoLimit, PotLimit, Straddle, Variant

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"]
_SUITS = str.maketrans("cdhs", "♣♦♥♠")
_START = datetime.datetime(2024, 3, 9, 20, 15, tzinfo=datetime.UTC)

#: Ann wins 34 from Cy, and Bob's small blind.
SHOWDOWN = """
-- starting hand #1 (id: a1)  (No Limit Texas Hold'em) (dealer: Ann) --
Player stacks: #2 Ann (200) | #5 Bob (200) | #10 Cy (200)
Your hand is Ah, Kh
Bob posts a small blind of 1
Cy posts a big blind of 2
Ann raises to 6
Bob folds
Cy calls 6
Flop:  [Ad, 10c, 4s]
Cy checks
Ann bets 8
Cy raises to 28
Ann calls 28
Turn: Ad, 10c, 4s [2d]
Cy checks
Ann checks
River: Ad, 10c, 4s, 2d [9h]
Cy checks
Ann checks
Ann shows a Ah, Kh.
Ann collected 69 from pot with Pair, A's (combination: Ah, Ad, Kh, 10c, 9h)
-- ending hand #1 --
"""
#: Cy's small blind goes to Ann.
WALK = """
-- starting hand #2 (id: a2)  (No Limit Texas Hold'em) (dealer: Bob) --
Player stacks: #2 Ann (235) | #5 Bob (199) | #10 Cy (166)
Your hand is 7c, 2h
Cy posts a small blind of 1
Ann posts a big blind of 2
Bob folds
Cy folds
Uncalled bet of 1 returned to Ann
Ann collected 2 from pot
-- ending hand #2 --
"""


def rows(*texts):
    """Oldest first. ``Ann`` is written out as ``"Ann @ id-Ann"``, and ``Ah`` as ``A♥``."""
    found, moment, place = [], _START, 0
    for line in filter(None, "\n".join(texts).split("\n")):
        entry = re.sub(rf'(?<!["\w-])({"|".join(NAMES)})\b', r'"\1 @ id-\1"', line)
        entry = re.sub(r"\b(10|[2-9JQKA])[cdhs]\b", lambda m: m[0].translate(_SUITS), entry)
        # As on the site, a hand's opening lines are of one millisecond, and so are its last.
        together = re.match("Player|Your|.* posts |.* collected |-- ending", entry)
        moment += datetime.timedelta(seconds=0 if together else 3)
        place = place + 1 if together else 0
        at = moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")
        order = int(moment.timestamp()) * 100_000 + place
        found.append([entry.replace("\\n", "\n"), at, str(order)])
    return found


def as_csv(table, header=("entry", "at", "order"), **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n"} | dialect).writerows([header, *table])
    return text.getvalue()


def log(*texts):
    return as_csv(rows(*texts)[::-1])


_GAMES = {
    "No Limit Texas Hold'em": Variant(),
    "Pot Limit Omaha Hi": Variant(4, must_play=2),
    "Pot Limit Omaha Hi/Lo (8 or Better)": Variant(4, must_play=2, low=8),
    "Pot Limit Omaha 5 Hi": Variant(5, must_play=2),
}
_POSTS = {"ante": "an ante", "dead_blind": "a missing small blind"}
_POSTS["live_blind"] = "a missed big blind"


def played(seed):
    """A random hand under the site's options: its lines, and what each player won."""
    rng = random.Random(seed)
    game, count = rng.choice(list(_GAMES)), rng.randint(2, 6)
    bomb, boards, button = rng.random() < 0.2, rng.choice([1, 1, 1, 2]), rng.randrange(count)
    rules = Rules(
        2,
        5,
        ante=0 if bomb else rng.choice([0, 0, 1]),
        limit=NoLimit() if "No" in game else PotLimit(),
        variant=replace(_GAMES[game], boards=1 if bomb else boards),
        bomb_pot=BombPot(15, boards=boards),
        straddle=Straddle(),
        max_runs=2,
    )
    stacks = [rng.choice([1, 3, 14, 41, 200, 333]) for _ in range(count)]
    late, straddler = rng.randrange(count), (button + 3) % count
    extras = {"posts": [Post(late, live=5, dead=2)]} if rng.random() < 0.2 else {}
    if count > 2 and stacks[straddler] > 20 and rng.random() < 0.2:
        extras["straddles"] = [straddler]
    setup = Setup(runs=rng.choice([1, 2]), **({"bomb_pot": True} if bomb else extras))
    hand = Hand(rules, stacks, button=button, setup=setup, rng=seed)
    while not hand.is_over:
        legal = hand.legal_actions
        hand.act(legal.check_or_call if rng.random() < 0.5 else rng.choice(legal.choices()))
    seats = " | ".join(f"#{at + 1} {NAMES[at]} ({chips})" for at, chips in enumerate(stacks))
    lines = [
        "The game's small blind was changed from 10 to 2.",
        "The game's big blind was changed from 20 to 5.",
        f"-- starting hand #{seed} (id: x)  {game} (dealer: {NAMES[button]}) --",
        f"Player stacks: {seats}",
        *_story(hand, boards),
        f"-- ending hand #{seed} --",
    ]
    return "\n".join(lines), hand.payoffs


def _spelled(cards):
    return ", ".join(str(card).replace("T", "10") for card in cards)


def _story(hand, boards):
    bets = {}
    for event in hand.events:
        name = NAMES[getattr(event, "seat", 0)]
        all_in = " and go all in" * getattr(event, "all_in", False)
        if isinstance(event, Posted) and hand.setup.bomb_pot:
            yield f"{name} calls {event.amount}{all_in} (bomb pot bet)"
        elif isinstance(event, Posted):
            bets[name] = bets.get(name, 0) + event.amount * event.is_live
            what = _POSTS.get(event.kind, f"a {event.kind.replace('_', ' ')}")
            yield f"{name} posts {what} of {bets[name] if event.is_live else event.amount}{all_in}"
        elif isinstance(event, Acted):
            bets[name] = bets.get(name, 0) + event.chips
            verb = f"{event.action.kind}s".replace("raises", "raises to")
            yield f"{name} {verb}" + f" {bets[name]}{all_in}" * bool(event.chips)
        elif isinstance(event, BoardDealt):
            bets, board = {}, hand.boards[event.board]
            label = " (second board)" * (event.board % boards)
            label += " (second run)" * (event.board >= boards)
            before = _spelled(board[: board.index(event.cards[0])])
            yield f"{event.street.capitalize()}{label}: {before} [{_spelled(event.cards)}]"
        elif isinstance(event, BetReturned):
            yield f"Uncalled bet of {event.amount} returned to {name}"
        elif isinstance(event, Shown):
            yield f"{name} shows a {_spelled(event.cards)}."
        elif isinstance(event, PotAwarded):
            yield f"{name} collected {event.amount} from pot"
