"""Valid rules, awkward deals and legal play, drawn at random.

Each is written against ``pick``, which chooses one of some options. Hypothesis supplies it in the
tests, and shrinks toward the first option; the long runs pass ``random.Random(seed).choice``.
"""

from dataclasses import dataclass, replace
from functools import cache

from hypothesis import strategies as st

from poker_rules import Action, Hand, IllegalActionError, Phase, Rules, Setup, ShortDeck
from poker_rules.hand import HandError, Post
from poker_rules.rules import (
    BadBeat,
    Betting,
    BombPot,
    FixedLimit,
    JackpotDrop,
    Kill,
    MatchTheStack,
    NoLimit,
    NoRatholing,
    PotLimit,
    Rake,
    Rotation,
    RulesError,
    Seating,
    SevenDeuce,
    Showdown,
    SpreadLimit,
    StandardRanking,
    StandUp,
    Straddle,
    TimeRake,
    Variant,
)

NO_YES = (False, True)
SELDOM = (False, False, False, True)

# Boards on which many hands tie. All of them are in the short deck too.
BOARDS = (None, None, "As Ks Qs Js Ts", "6c 7d 8h 9s Tc", "9c 9d 9h 9s Kc")


def pick_limit(pick, big_blind):
    kind = pick((NoLimit, PotLimit, FixedLimit, SpreadLimit))
    if kind is PotLimit:
        blinds = pick(("full", "posted", "small_as_big"))
        return PotLimit(blinds=blinds, count_antes=not pick(NO_YES))
    if kind is FixedLimit:
        sizes = pick(((None, None), (None, 3 * big_blind), (2 * big_blind, None)))
        return FixedLimit(
            small_bet=sizes[0],
            big_bet=sizes[1],
            cap=pick((4, 1, 2, 5, None)),
            uncapped_heads_up=not pick(NO_YES),
        )
    if kind is SpreadLimit:
        least = big_blind * pick((1, 2))
        return SpreadLimit(least, least * pick((1, 2, 5)), cap=pick((None, 2, 4)))
    return NoLimit()


def pick_straddle(pick, button_blind):
    positions = ("under_the_gun", "either", "mississippi", "any", "button")
    position = pick(positions[:-1] if button_blind else positions)
    compulsory = position in ("under_the_gun", "button") and pick(NO_YES)
    return Straddle(
        position=position,
        compulsory=compulsory,
        big_blinds=pick((2, 3) if compulsory else (2, 3, None)),
        restraddles=pick((0, 1, None)),
        min_raise=pick(("double", "big_blind")),
    )


def pick_rake(pick, chip):
    return Rake(
        pick((0.05, 0.1, 0.025, 0.5, 0, 1)),
        cap=pick((None, chip, 6 * chip)),
        rounding=pick(("down", "nearest", "up")),
        no_flop_no_drop=not pick(NO_YES),
    )


def pick_plain_rules(pick):
    """Blinds, antes and a limit, with no house option."""
    small, big = pick(((1, 2), (2, 5), (5, 10), (3, 3)))
    antes = pick(({}, {"ante": 1}, {"ante": 3}, {"big_blind_ante": big}))
    return Rules(small, big, limit=pick((NoLimit(), PotLimit(), FixedLimit())), **antes)


def pick_rules(pick):
    """Any valid rules, with every option drawn independently of the others where it can be."""
    chip = pick((1, 1, 5))
    small, big = (chip * blind for blind in pick(((1, 2), (2, 5), (5, 10), (3, 3), (0, 2))))
    button_blind = not small and pick(NO_YES)
    short_deck = pick(SELDOM)
    bounty = not short_deck and pick(SELDOM)
    ante = chip * pick((0, 0, 1, 3))
    return Rules(
        small,
        big,
        ante=ante,
        live_antes=button_blind and ante <= big and pick(NO_YES),
        big_blind_ante=pick((0, 0, big)),
        ante_first=pick(NO_YES),
        button_blind=button_blind,
        limit=pick_limit(pick, big),
        min_bet=pick((None, None, None, chip, 2 * big)),
        smallest_chip=chip,
        cap=pick((None, None, None, 6 * big, 20 * big)),
        ranking=ShortDeck(trips_beat_straight=pick(NO_YES)) if short_deck else StandardRanking(),
        max_runs=pick((1, 1, 2, 3)),
        straddle=pick_straddle(pick, button_blind) if pick(NO_YES) else None,
        bomb_pot=BombPot(2 * big, boards=pick((1, 2)), every=pick((None, 2, 3)))
        if pick(SELDOM)
        else None,
        rake=pick_rake(pick, chip) if pick(NO_YES) else None,
        bonuses=[SevenDeuce(2 * big, offsuit_only=pick(NO_YES))] if bounty else [],
        betting=Betting(
            free_fold=not pick(SELDOM),
            uncallable_raise=pick(SELDOM),
            absent_all_in_folds=pick(SELDOM),
        ),
        showdown=Showdown(
            all_in_face_up=not pick(NO_YES),
            odd_chips=pick(("one_each", "all_to_first", "button_first")),
        ),
        seating=Seating(
            button="moving" if button_blind else pick(("moving", "dead")),
            entry=pick(("free", "post", "wait")),
            bust_order=pick(("start", "after_ante")),
            max_players=pick((Seating().max_players,) * 2 + (6, 2)),
        ),
    )


def with_each(rules, changes):
    """The rules with each of these changes that does not conflict with the rest."""
    for change in changes:
        try:
            rules = rules.replace(**change)
        except RulesError:
            continue
    return rules


def pick_variant(pick):
    cards = pick((4, 2, 3, 4, 5, 6))
    discards = min(pick((0, 0, 1, 2)), cards - 2)
    return Variant(
        cards,
        must_play=pick((2, None, 2, None, 1, min(3, cards - discards))),
        discards=discards,
        discard_street=pick(("preflop", "flop")) if discards else "preflop",
        low=pick((None, 8, 8, None, 9, 13)),
        boards=pick((1, 1, 1, 2)),
    )


def pick_variant_rules(pick):
    """``pick_rules`` for other flop games, in ordinary hands and in bomb pots."""
    rules = pick_rules(pick)
    changes = [{"variant": pick_variant(pick), "bonuses": []}]
    if rules.bomb_pot and pick(NO_YES):
        changes.append({"bomb_pot": replace(rules.bomb_pot, variant=pick_variant(pick))})
    return with_each(rules, changes)


@dataclass(frozen=True)
class NoCheckRaise:
    def restrict(self, round, options):
        if any(move.seat == round.seat and move.kind == "check" for move in round.actions):
            return options.without("wagers", reason="no check-raise")
        return options


@dataclass(frozen=True)
class LeastOrMost:
    """It leaves a gap between the wagers."""

    def restrict(self, round, options):
        ends = [total for span in options.wagers for total in span]
        return options.only_wagers(*ends, reason="the least or the most")


#: What ``from_toml`` and ``from_json`` need for rules from ``pick_club_rules``.
PLUGINS = {"NoCheckRaise": NoCheckRaise, "LeastOrMost": LeastOrMost}


def pick_club_rules(pick):
    """Any game, with more forced bets, finer rakes, drops, restrictions, chops and rabbit hunts."""
    rules = pick((pick_rules, pick_variant_rules))(pick)
    chip, big = rules.smallest_chip, rules.big_blind
    antes_only = {
        **dict.fromkeys(("small_blind", "big_blind", "big_blind_ante", "third_blind"), 0),
        "ante": big,
        "button_blind": False,
        "live_antes": False,
        "straddle": None,
        "seating": Seating(),
    }
    rake = Rake(0.1, cap=6 * chip, short_caps=[(2, 0), (4, chip)], step=pick((None, 10 * chip)))
    changes = [
        {"button_ante": big, "big_blind_ante": 0},
        {"third_blind": pick((chip, big))},
        antes_only,
        {"rake": rake},
        {"drops": [JackpotDrop(chip, at=[big, 10 * big], no_flop_no_drop=pick(NO_YES))]},
        {
            "restrictions": pick(
                ([NoCheckRaise()], [LeastOrMost()], [LeastOrMost(), NoCheckRaise()])
            )
        },
        {"betting": replace(rules.betting, chop=True)},
        {"showdown": replace(rules.showdown, rabbit_hunt=True)},
    ]
    return with_each(rules, [change for change in changes if pick(SELDOM)])


def pick_evening_rules(pick):
    """``pick_club_rules`` with built-in table rules, and buying the button."""
    rules = pick_club_rules(pick)
    unit = rules.big_blind or rules.smallest_bet
    games = pick((["holdem", "omaha"], ["pineapple", Variant(4, must_play=2, low=8), "holdem"]))
    for rule in (
        Rotation(games, hands=pick((None, 1, 3))),
        Kill(half=pick(NO_YES)),
        StandUp(unit),
        TimeRake(unit, minutes=30),
        BadBeat(),
        NoRatholing(),
        MatchTheStack(),
    ):
        if pick((False, False, True)):
            rules = with_each(rules, [{"table_rules": [*rules.table_rules, rule]}])
    return with_each(rules, [{"seating": replace(rules.seating, buy_button=pick(NO_YES))}])


@dataclass(frozen=True)
class Deal:
    """The arguments of one ``Hand``. ``seed`` shuffles it and steers the play."""

    rules: Rules
    stacks: tuple
    button: int
    seed: int
    setup: Setup | None = None
    hole_cards: dict | None = None
    board: str | None = None
    manual_showdown: bool = False

    def hand(self):
        return Hand(
            self.rules,
            self.stacks,
            button=self.button,
            rng=self.seed,
            setup=self.setup,
            hole_cards=self.hole_cards,
            board=self.board,
            manual_showdown=self.manual_showdown,
        )


def pick_stack(pick, big_blind):
    """Often short, and seldom a round number."""
    return big_blind * pick((30, 0, 1, 2, 3, 5, 8, 12)) + pick(range(big_blind)) or 1


def pick_setup(pick, rules, seats):
    """``seats`` are those dealt in, from the button's left."""
    big = rules.big_blind
    facts = {"runs": pick((None, None, rules.max_runs))}
    if pick(SELDOM):
        facts["absent"] = sorted({pick(seats), pick(seats)})
    if rules.drops and pick(NO_YES):
        facts["splash"] = {"house": pick((1, 7)) * rules.smallest_chip}
    if rules.bomb_pot and pick(NO_YES):
        return Setup(bomb_pot=True, **facts)
    if pick(SELDOM):
        facts["posts"] = [Post(pick(seats), live=pick((big, 0)), dead=pick((0, rules.small_blind)))]
    if rules.straddle and pick(NO_YES):
        first = pick((seats[2 % len(seats)], seats[-1], pick(seats)))
        opening = first if rules.straddle.big_blinds else (first, big * pick((2, 3, 5)))
        more = rules.straddle.restraddles != 0 and pick(NO_YES)
        facts["straddles"] = [opening, pick(seats)] if more else [opening]
    return Setup(dead_small_blind=pick(SELDOM) and len(seats) > 2, **facts)


def pick_deal(pick, rules):
    players = min(pick((2, 3, 3, 4, 4, 5, 6, 7, 8, 9, 10)), rules.max_players)
    stacks = [pick_stack(pick, rules.big_blind or rules.smallest_bet) for _ in range(players)]
    if pick(SELDOM):
        stacks.insert(pick(range(players)), 0)
    button = pick(range(len(stacks)))
    clockwise = [*range(button + 1, len(stacks)), *range(button + 1)]
    seats = [seat for seat in clockwise if stacks[seat]]
    deal = Deal(
        rules,
        tuple(stacks),
        button,
        seed=pick(range(2**32)),
        setup=pick_setup(pick, rules, seats) if pick((False, True, True)) else None,
        hole_cards={pick(seats): pick(("7s 2d", "7h 2h"))} if rules.bonuses else None,
        board=pick(BOARDS),
        manual_showdown=pick(SELDOM),
    )
    if rules.variant_of(bool(deal.setup and deal.setup.bomb_pot)).hole_cards > 2:
        deal = replace(deal, hole_cards=None)
    return _without_refused_straddles(deal)


def _without_refused_straddles(deal):
    if deal.setup and deal.setup.straddles:
        try:
            deal.hand()
        except HandError as error:
            if error.code != "bad_straddle":
                raise
            return replace(deal, setup=replace(deal.setup, straddles=()))
    return deal


def pick_action(pick, legal):
    """A legal action: mostly calls, with wagers at and near both ends of their range."""
    mood = pick(range(10))
    if not legal.can_check and not legal.to_call:
        return pick(list(legal))
    if mood < 3 and legal.can_raise:
        larger = min(legal.min_to + legal.step * pick((1, 2, 7)), legal.max_to)
        larger = larger if legal.bet_or_raise(larger) in legal else legal.min_to
        return legal.bet_or_raise(pick((legal.min_to, legal.min_to, larger, legal.max_to)))
    if mood == 3 and Action.all_in() in legal:
        return Action.all_in()
    if mood == 4 and legal.can_fold and (legal.to_call or pick(SELDOM)):
        return Action.fold()
    return legal.check_or_call


def play_one_step(pick, hand):
    """Play a legal action or, now and then, fold a seat out of turn. Return the one or other."""
    if pick(range(30 if hand.phase is Phase.BETTING else 6)) == 1:
        seat = pick(hand.live)
        try:
            hand.forfeit(seat)
        except IllegalActionError as error:
            if error.code != "cannot_fold":
                raise
        else:
            return seat
    action = pick_action(pick, hand.legal_actions)
    hand.act(action)
    return action


@cache
def _index_below(count):
    return st.integers(0, count - 1)


def _picker(draw):
    return lambda options: options[draw(_index_below(len(options)))]


@st.composite
def plain_rules(draw):
    return pick_plain_rules(_picker(draw))


@st.composite
def valid_rules(draw):
    return pick_rules(_picker(draw))


@st.composite
def variant_rules(draw):
    return pick_variant_rules(_picker(draw))


@st.composite
def club_rules(draw):
    return pick_club_rules(_picker(draw))


@st.composite
def evening_rules(draw):
    return pick_evening_rules(_picker(draw))


@st.composite
def deals(draw, rules):
    """Deals under rules drawn from this strategy."""
    return pick_deal(_picker(draw), draw(rules))
