"""One seeded hand, with refusals and side trips, told as a stream of observations."""

import copy
import pickle

from poker_rules import Action, Card, Hand, Phase, PokerError, Setup
from poker_rules.hand import Post

from . import draws
from .fields import attempt, event_dicts, kept

_WRONG_SEATS = -1, 99, "0", 1.5, True, [0]
_WRONG_ARGUMENTS = [
    *(
        {"stacks": each}
        for each in ([9], [9, -1], [9, 1.5], [9, "9"], [9, True], [9] * 11, 9, None)
    ),
    {"stacks": [9, 10**200]},
    *({"button": each} for each in _WRONG_SEATS),
    *({"rng": each} for each in ("7", 1.5, [7])),
    *({"hole_cards": each} for each in (["AsAs"], ["AsKsQs"], ["As", "As"], {99: "AsKs"}, 7)),
    *({"board": each} for each in ("AsAs", "Xx", 1.5)),
    *({name: 1} for name in ("rules", "setup", "manual_deal", "manual_showdown")),
]


def play(number):
    draw = draws.Draw(f"hand {number}")
    arguments = _arguments(draw)
    if draw.one_in(10):
        yield "wrong argument", attempt(Hand, **arguments | draw(*_WRONG_ARGUMENTS))
    hand = attempt(Hand, **arguments)
    if isinstance(hand, PokerError):
        yield "refused", hand
        hand = Hand(**arguments | {"setup": None, "hole_cards": None, "board": None})
    seats = range(len(hand.stacks))
    while not hand.is_over:
        if draw.one_in(6):
            hand = yield from _side_trip(draw, hand)
        if not hand.is_over:
            yield from _step(draw, hand)
    if draw.one_in(4):
        seat = draw(*seats, *seats, *_WRONG_SEATS)
        yield "show", seat, attempt(hand.show, seat, draw(None, None, "7s", "As Kd"))
        yield "too late", attempt(hand.act, Action.check()), attempt(hand.forfeit, seat)
    events = hand.events
    yield from (("event", event.number, event) for event in events)
    yield "end", hand
    yield "key", hand.view(draw(*seats)).key
    if draw.one_in(8):
        view = hand.view(draw(None, *seats))
        yield "view's events", view.events, event_dicts(view.events)
        yield "view's dict", kept(view.to_dict(), "hand")


def _arguments(draw):
    rules = draws.rules(draw)
    players = draw(2, 2, 3, 3, 3, 4, 4, 5, 6, 7, 9, 10)
    stacks = [draws.stack(draw, rules) for _ in range(players)]
    if draw.one_in(4):
        stacks.insert(draw.below(players), 0)
    if draw.one_in(40):
        stacks = [stack * 10**20 for stack in stacks]
    button = draw.below(len(stacks))
    order = [at % len(stacks) for at in range(button + 1, button + 1 + len(stacks))]
    order = [seat for seat in order if stacks[seat]]
    arguments = {"rules": rules, "stacks": stacks, "button": button}
    arguments["manual_showdown"] = draw.one_in(4)
    if draw.one_in(2):
        arguments["setup"] = _setup(draw, rules, order, len(stacks))
    if rules.bonuses or draw.one_in(10):
        arguments["hole_cards"] = {draw(*order): draw("7s 2d", "7h 2h", "Ah Ad")}
    if draw.one_in(8):
        return arguments | {"manual_deal": True}
    board = draw(None, None, None, "As Ks Qs Js Ts", "6c 7d 8h 9s Tc", "9c 9d 9h")
    return arguments | {"rng": draw.below(2**32), "board": board}


def _setup(draw, rules, order, size):
    big, facts = rules.big_blind, {}
    if draw.one_in(3):
        facts["runs"] = rules.max_runs
    if draw.one_in(4):
        facts["absent"] = sorted({draw(*order), draw(*order)})
    if rules.bomb_pot and draw.one_in(2):
        return Setup(bomb_pot=True, **facts)
    if draw.one_in(4):
        facts["posts"] = [Post(draw(*order), live=draw(0, big), dead=draw(0, rules.small_blind))]
    if draw.one_in(10):
        facts["antes"] = [draw(0, big) if seat in order else 0 for seat in range(size)]
    if draw.one_in(10):
        facts["blinds"] = draw(None, order[0]), order[-1]
    elif draw.one_in(6):
        facts["dead_small_blind"] = True
    if rules.straddle:
        first = draw(order[2 % len(order)], order[-1])
        opening = first if rules.straddle.big_blinds else (first, big * draw(2, 5))
        facts["straddles"] = [opening, draw(*order)][: draw(1, 1, 2)]
    return Setup(**facts)


def _step(draw, hand):
    seat, legal = hand.to_act, hand.legal_actions
    if hand.cards_due:
        unknown = hand.deal_to is not None and draw.one_in(5)
        cards = None if unknown else _fresh_cards(draw, hand, hand.cards_due)
        yield "deal", hand.deal_to, cards, hand.deal(cards)
        return
    if hand.phase is Phase.SHOWDOWN and not hand.hole_cards[seat] and draw.one_in(1.5):
        action = Action.show(_fresh_cards(draw, hand, 2))
    else:
        action = draws.action(draw, hand.phase, legal)
    terms = legal.can_fold, legal.to_call, legal.min_to, legal.max_to
    yield "act", seat, terms, str(action), hand.act(action)


def _fresh_cards(draw, hand, count):
    seen = {card for cards in hand.hole_cards + hand.boards for card in cards}
    deck = sorted(set(map(Card, hand.rules.ranking.deck)) - seen, key=int)
    return [deck.pop(draw.below(len(deck))) for _ in range(count)]


def _side_trip(draw, hand):
    """Look at the hand, or try something on it. Returns the hand to go on with."""
    legal, seats = hand.legal_actions, range(len(hand.stacks))
    viewer = draw(None, hand.to_act, hand.to_act, draw(*seats))
    match draw("doubt", "doubt", "doubt", "seat", "forfeit", "legal", "view", "sample", "copy"):
        case "doubt":
            for _ in range(2):
                action, twin = draws.doubtful_action(draw, legal), hand.copy()
                refusal = attempt(twin.act, action)
                yield "doubt", action in legal, refusal, getattr(refusal, "legal", None), twin.bets
        case "seat" if hand.phase is not Phase.CONSENT:  # later releases take those in any order
            seat = draw(*seats, *_WRONG_SEATS)
            yield "as seat", seat, attempt(hand.copy().act, Action.call(), seat)
            yield "view of", seat, type(attempt(hand.view, seat)).__name__
            yield "deal", attempt(hand.copy().deal, draw("As", "As As As", "Xx", 1.5, None))
        case "forfeit":
            seat = draw(*hand.live, *hand.live, *seats, "0")
            yield "forfeit", seat, attempt(hand.forfeit, seat)
        case "legal":
            yield "legal", legal, legal.choices(), kept(legal.to_dict(), "legal_actions")
            yield "default", attempt(getattr, legal, "default")
            yield "sizes", [attempt(legal.pot_wager, part) for part in (0.5, 1, 3, "1", -1)]
        case "view":
            view = hand.view(hand.to_act if hand.phase is Phase.CONSENT else viewer)
            yield "view", view, view.key
        case "sample":
            others = [seat for seat in hand.live if seat != viewer and not hand.shown]
            ranges = {draw(*others): "TT+, AK"} if others and draw.one_in(3) else None
            twin = attempt(hand.view(viewer).sample, rng=draw.below(100), ranges=ranges)
            while isinstance(twin, Hand) and not twin.is_over:
                twin.act(twin.legal_actions.check_or_call)
            yield "sample", twin
        case "copy":
            return draw(Hand.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it)))(hand)
    return hand
