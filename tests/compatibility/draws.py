"""Seeded rules and actions, in the names of 1.0.0.

The recordings depend on every draw here, so nothing is shared with ``tests.strategies``, which
grows with the rules.
"""

import random

from poker_rules import Action, Phase, Rules, ShortDeck
from poker_rules import rules as r


class Draw:
    """Only ``random()`` is promised to give the same numbers on every Python."""

    def __init__(self, seed):
        self.random = random.Random(seed).random

    def __call__(self, *options):
        return options[self.below(len(options))]

    def below(self, limit):
        return int(self.random() * limit)

    def one_in(self, times):
        return self.random() * times < 1


def rules(draw):
    chip = draw(1, 1, 1, 5)
    small, big = (chip * each for each in draw((1, 2), (1, 2), (2, 5), (5, 10), (3, 3), (0, 2)))
    on_button, ante = not small and draw.one_in(2), chip * draw(0, 0, 1, 2)
    fields = {"ante": ante, "smallest_chip": chip, "button_blind": on_button}
    fields["live_antes"] = on_button and draw.one_in(2)
    fields["limit"] = _limit(draw, big)
    extras = {
        "big_blind_ante": big,
        "ante_first": draw(True, False),
        "min_bet": draw(chip, 2 * big),
        "cap": big * draw(6, 20),
        "ranking": ShortDeck(trips_beat_straight=draw.one_in(2)),
        "max_runs": draw(2, 3),
        "straddle": _straddle(draw, on_button),
        "bomb_pot": r.BombPot(2 * big, boards=draw(1, 2)),
        "rake": r.Rake(
            draw(0.025, 0.05, 0.1, 0.5),
            cap=draw(None, 6 * chip),
            rounding=draw("down", "nearest", "up"),
            no_flop_no_drop=draw.one_in(2),
        ),
        "bonuses": [r.SevenDeuce(2 * big, offsuit_only=draw.one_in(2))],
        "betting": r.Betting(
            free_fold=draw.one_in(2),
            uncallable_raise=draw.one_in(2),
            absent_all_in_folds=draw.one_in(2),
        ),
        "showdown": r.Showdown(
            all_in_face_up=draw.one_in(2),
            odd_chips=draw("one_each", "all_to_first", "button_first"),
        ),
        "seating": r.Seating(
            button="moving" if on_button else draw("moving", "dead", "dead"),
            bust_order=draw("start", "after_ante"),
        ),
    }
    fields |= {name: value for name, value in extras.items() if draw.one_in(3)}
    if "bonuses" in fields:
        fields.pop("ranking", None)  # a short deck has no deuce
    return Rules(small, big, **fields)


def _limit(draw, big):
    cap = draw(4, 4, 1, 2, None)
    return draw(
        r.NoLimit(),
        r.NoLimit(),
        r.PotLimit(blinds=draw("full", "posted", "small_as_big"), count_antes=draw.one_in(2)),
        r.FixedLimit(big_bet=draw(None, 3 * big), cap=cap, uncapped_heads_up=draw.one_in(2)),
        r.SpreadLimit(2 * big, big * draw(2, 10), cap=cap),
    )


def _straddle(draw, on_button):
    position = draw(
        "under_the_gun", "either", "mississippi", "any", "any" if on_button else "button"
    )
    compulsory = position in ("under_the_gun", "button") and draw.one_in(2)
    return r.Straddle(
        position=position,
        compulsory=compulsory,
        big_blinds=draw(2, 3, 2 if compulsory else None),
        restraddles=draw(0, 1, None),
        min_raise=draw("double", "big_blind"),
    )


def stack(draw, rules):
    big = rules.big_blind
    return max(1, big * draw(0, 1, 2, 3, 5, 8, 12, 30, 30, 100) + draw.below(big))


def action(draw, phase, legal):
    if phase is not Phase.BETTING:
        return draw(*legal.choices())
    mood = draw.below(20)
    if mood < 5 and legal.can_raise:
        near = min(legal.min_to + legal.step * draw(1, 3), legal.max_to)
        return draw(*map(legal.bet_or_raise, (legal.min_to, near, legal.max_to)), legal.pot_wager())
    if mood == 5 and Action.all_in() in legal:
        return Action.all_in()
    if mood < 10 and legal.can_fold and (legal.to_call or mood == 9):
        return Action.fold()
    return legal.check_or_call


def doubtful_action(draw, legal):
    """Something that is most often illegal, or no action at all."""
    if draw.one_in(2):
        edge = draw(legal.min_to - 1, legal.min_to + 1, legal.max_to + 1, 1, 10**30)
        return draw(Action.bet, Action.raise_to)(max(edge, 1))
    plain = Action.check(), Action.call(), Action.fold(), Action.all_in(), Action.muck()
    others = Action.show(), Action.show("As Kd"), Action.run(1), Action.run(4)
    return draw(*plain, *others, None, "call", 2, 2.5, ("raise", 4), Action, Action.call)
