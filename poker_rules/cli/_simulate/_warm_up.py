"""A round at a table, of which one hand is told, so that people can see how the bots play."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import partial

from ...bots import Bot
from ...bots._internal import fresh, take_turn
from ...cards import Card
from ...rules import Rules
from ...table import Table
from .._shared import card_faces, styled


def warm_up(bots: dict[str, Bot], rules: Rules, chips: int, seed: int, stop: bool) -> str:
    """Play a hand for each bot, stacks carried over, and tell the shortest that was shown down."""
    rules = rules.replace(seating=replace(rules.seating, min_buy_in=None, max_buy_in=None))
    table = Table(rules, len(bots), rng=seed, max_hands=len(bots))
    bots = {name: fresh(bot) for name, bot in bots.items()}
    for name in bots:
        table.sit(name, chips)
    played: list[tuple[bool, int, int, str]] = []
    while table.can_start_hand:
        table.start_hand()
        hand, nth = table.hand, len(played) + 1
        assert hand is not None
        while player := table.to_act:
            act, key = partial(table.act, player), ("table", seed, table.last_event)
            if fault := take_turn(hand, act, bots[player], player, nth, key):
                if stop:
                    raise fault
                table.time_out(player)
        story = _with_faces(hand.describe(table.names, hole_cards=True))
        played.append((len(hand.shown) < 2, len(hand.events), nth, story))
    *_, nth, story = min(played)
    title = (
        f"Hand {nth} of a warm-up round at a table, blinds {rules.small_blind}/{rules.big_blind}"
    )
    return f"{styled(title, 'bold')}\n{story}"


def _with_faces(story: str) -> str:
    """Cards as the terminal draws them. No bot's name is a word that reads as a card."""
    return re.sub(r"(?<= )[2-9TJQKA][cdhs](?!\S)", lambda card: card_faces([Card(card[0])]), story)
