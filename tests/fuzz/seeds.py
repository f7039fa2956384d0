"""Valid inputs for the fuzzer to start from, nearly all written by the library itself."""

import json
import random
import zipfile
from contextlib import suppress

from poker_rules import PokerError, Rules
from poker_rules.history import record, to_phh, to_pokerstars
from poker_rules.table import Break, Level, MultiTableTournament, Rebuys, Table, Tournament
from tests.history import pokernow_logs
from tests.history.formats.test_pokernow import CASES, NEWS, SAVED
from tests.history.random_hands import house_hand, plain_hand, room_hand
from tests.history.test_archives import zipped
from tests.strategies import pick_action, pick_evening_rules, pick_rules

NAMES = ["ann", "bob", "cy", "di", "ed"]
REBUYS = Rebuys(60, last_level=2, add_on=20)
#: What the rooms write and our own writer never does.
ROOM_LINES = """\
Poker Hand #RC1: Hold'em No Limit ($0.05/$0.1) - 2024/01/02 03:04:05
Poker Hand #SD1: ShortDeck No Limit ($0.1) - 2024/01/02 03:04:05
PokerStars Hand #1: Tournament #2, $1+$0.10 USD Hold'em No Limit - Level IV (5/10) - 2024/01/02 3:04
Cash Drop to Pot : total $1
Player 1: posts missed blind 5
Player 1: straddle 20
Player 1: Receives Cashout ($5)
Player 2: Pays Cashout Risk ($5)
Player 2 cashed out the hand for $3 | Cash Out Fee $0.10
Player 2: sits out
Player 2: folds [As Kd]
Player 1 said, "nh"
Seat 9: Player 9 (50 in chips, $2 bounty) is sitting out
Total pot 30 Main pot 20. Side pot 8. | Rake 1 | Jackpot 1
*** SECOND RIVER *** [2c 3c 4c 5c] [6c]""".splitlines()
_OHH_ACTIONS = {
    "ante": "Post Ante",
    "small_blind": "Post SB",
    "big_blind": "Post BB",
    "straddle": "Straddle",
    "post": "Post Extra Blind",
    "dead_post": "Post Dead",
    "hole": "Dealt Cards",
    "show": "Shows Cards",
    "muck": "Mucks Cards",
}


def _rules(rng):
    return rng.choice([pick_rules, pick_evening_rules])(rng.choice)


def rules_files():
    yield from (_rules(random.Random(seed)).to_toml() for seed in range(30))
    yield from (f'preset = "{name}"\n' for name in ("cash_room", "short_deck", "tda_tournament"))


def take_a_turn(game, choose):
    """Whether anyone was to act, at a table or in a field."""
    names = game.to_act if isinstance(game.to_act, tuple) else filter(None, [game.to_act])
    for name in names:
        game.act(name, choose(game.view(name).legal_actions))
        return True
    return False


def deal(game, now):
    (game.start_hands if isinstance(game, MultiTableTournament) else game.start_hand)(now=now)


def _saves(game, rng):
    """The game as it stands now and then, while players act, come and go."""
    for step in range(60):
        name, now = rng.choice(NAMES), 20.0 * step
        chores = [
            ("sit", name, rng.choice([10, 60, 200])),
            *((verb, name) for verb in ("sit_out", "sit_in", "leave", "show", "straddle")),
            *((verb, now) for verb in ("tick", "pause", "resume")),
            ("add_chips", name, 50),
            ("move", name, rng.randrange(6)),
            ("void_hand",) if hasattr(game, "start_hand") else ("void_hand", 1),
            *((verb, name) for verb in ("rebuy", "decline_rebuy", "chop", "rabbit_hunt")),
            ("act_in_advance", name, rng.choice(["check_or_fold", "call_any"])),
        ]
        verb, *arguments = chores[0] if step < 5 else rng.choice(chores)
        with suppress(PokerError):
            if (step < 5 or rng.random() < 0.3) and hasattr(game, verb):
                getattr(game, verb)(*arguments)
            elif not take_a_turn(game, lambda legal: pick_action(rng.choice, legal)):
                deal(game, now)
        if step % 14 == 3:
            yield game.to_json()


def table_saves():
    for seed in range(12):
        rng = random.Random(seed)
        limits = rng.choice([{}, {"max_hands": 3}, {"max_minutes": 10}])
        yield from _saves(Table(_rules(rng), rng=seed, keep_events=12, **limits), rng)


def tournament_saves(kind=Tournament, seats=6):
    levels = [Level(1, 2, minutes=4), Break(1), Level(5, 10, ante=1, hands=2), Level(20, 40)]
    for seed in range(12):
        rules = Rules.preset("tda_tournament") if seed % 2 else Rules()
        terms = {"prizes": [7, 3], "bounty": 4, "rebuys": REBUYS} if seed % 3 else {}
        game = kind(rules, levels, seats=seats, rng=seed, keep_events=12, **terms)
        yield from _saves(game, random.Random(seed))


def field_saves():
    return tournament_saves(MultiTableTournament, seats=3)


def messages():
    """Actions and events as an app's client sends and stores them."""
    yield from ('{"kind": "raise", "amount": 200}', '{"kind": "call", "cards": []}')
    games = [*map(Table.from_json, table_saves())]
    games += map(MultiTableTournament.from_json, field_saves())
    events = {type(event): event for game in games for event in game.events_for(None)}
    yield from (json.dumps(event.to_dict()) for event in events.values())


def pokernow_files():
    hands = [pokernow_logs.played(seed)[0] for seed in range(20)]
    hands += [text for text, _ in CASES.values()] + [f"{NEWS}\n{pokernow_logs.SHOWDOWN}"]
    yield from map(pokernow_logs.log, hands)
    yield from (text for text in SAVED.values() if isinstance(text, str))


def zip_files():
    for method in zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED:
        files = {"a/é.phh": to_phh(plain_hand(1)), "b.txt": to_pokerstars(plain_hand(2)), "c": ""}
        yield zipped(files, method).decode("utf-8", "surrogateescape")


def _written(write):
    for seed in range(20):
        for play in (plain_hand, room_hand, house_hand):
            history = record(play(seed), currency="USD" if seed % 2 else None)
            with suppress(PokerError):  # the format cannot hold this hand
                yield write(history if seed % 3 else history.seen_by(0))


def phh_files():
    hands = list(_written(to_phh))
    return [*hands, f"[1]\n{hands[0]}\n[2]\n{hands[1]}"]


def pokerstars_files():
    hands = list(_written(to_pokerstars))
    return [*hands, "\n\n".join(hands[:2])]


def ohh_files():
    return _written(_to_ohh)


def _to_ohh(history):
    """The library only reads this format."""
    rules = history.rules
    limit = {"PotLimit": "PL", "FixedLimit": "FL"}.get(type(rules.limit).__name__, "NL")
    seats = enumerate(zip(history.players, history.stacks, strict=True))
    wins = [step for step in history.steps if step.kind == "collect"]
    pot = {
        "amount": sum(step.amount for step in wins) + (history.rake or 0),
        "rake": history.rake or 0,
        "player_wins": [{"player_id": step.player, "win_amount": step.amount} for step in wins],
    }
    hand = {
        "game_number": history.id,
        "start_date_utc": "2024-01-02T03:04:05Z",
        "game_type": "Holdem",
        "bet_limit": {"bet_type": limit, "bet_cap": rules.cap or 0},
        "currency": history.currency or "",
        "tournament": False,
        "small_blind_amount": rules.small_blind,
        "big_blind_amount": rules.big_blind,
        "ante_amount": rules.ante,
        "dealer_seat": history.button + 1,
        "players": [
            {"id": seat, "seat": seat + 1, "name": name, "starting_stack": stack}
            for seat, (name, stack) in seats
        ],
        "rounds": _ohh_rounds(history),
        "pots": [pot],
    }
    return json.dumps({"ohh": hand})


def _ohh_rounds(history):
    rounds, bets = [{"street": "Preflop", "actions": []}], {}
    for step in history.steps:
        cards, kind = [card and str(card) for card in step.cards], step.kind.value
        if kind == "board":
            street = ("Flop", "Turn", "River")[(len(rounds) - 1) % 3]
            rounds.append({"street": street, "cards": cards, "actions": []})
            bets = {}
        elif kind not in ("collect", "refund"):
            put_in = bets.get(step.player, 0)
            added = step.amount - put_in if kind in ("raise", "straddle") else step.amount
            bets[step.player] = put_in + (0 if kind in ("ante", "dead_post") else added)
            action = {"player_id": step.player, "action": _OHH_ACTIONS.get(kind, kind.title())}
            action |= {"amount": added, "cards": cards, "is_allin": step.all_in}
            rounds[-1]["actions"].append(action)
    return rounds
