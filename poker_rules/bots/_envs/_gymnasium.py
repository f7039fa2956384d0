"""One learner against bots, as a Gymnasium environment."""

from __future__ import annotations

from typing import Any, final

import numpy as np
from gymnasium import Env, logger, spaces

from ..._util import quoted, whole
from ...cards._internal import below
from ...hand import Action, Hand, View
from .._bot import Bot
from .._errors import BotError, MatchError
from .._options import big_blind
from .._turns import show_hand, take_turn
from ._encoder import Encoder
from ._episodes import Episodes

Code = MatchError.Code

_LEARNER, _CHECK_OR_CALL = 0, 1


def observation_space(encoder: Encoder) -> spaces.Space[Any]:
    numbers = spaces.Box(0, encoder._players, (encoder.size,), np.float32)
    mask = spaces.Box(0, 1, (encoder.action_count,), np.int8)
    return spaces.Dict({"observation": numbers, "action_mask": mask})


def rendered(text: str, mode: str | None) -> str | None:
    if mode == "human":
        print(text, end="\n\n")
    elif mode is None:
        logger.warn("render() does nothing unless the environment is given a render_mode")
    return text if mode == "ansi" else None


@final
class HoldemGymEnv(Env[dict[str, Any], Any]):
    metadata = {"render_modes": ["ansi", "human"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self, encoder: Encoder, episodes: Episodes, bots: dict[str, Bot], render_mode: str | None
    ) -> None:
        self.encoder, self.render_mode = encoder, render_mode
        self.observation_space = observation_space(encoder)
        self.action_space = spaces.Discrete(encoder.action_count)
        self._episodes, self._opponents = episodes, dict(enumerate(bots.items(), 1))
        self._hand: Hand | None = None
        self._playing = False
        self._number = 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        """Deal a new hand, and let the bots play up to the learner's turn."""
        self._hand = hand = self._episodes.deal(seed, options)
        # Gymnasium's checker wants its own generator seeded, though nothing here draws from it.
        super().reset(seed=None if (number := whole(seed)) is None else abs(number))
        self._number += 1
        self._let_bots_play(hand)
        return self._observe(), {}

    def step(self, action: Any) -> tuple[dict[str, Any], float, bool, bool, dict[str, Any]]:
        """Play the learner's action, or the nearest open one, and then the bots' answers."""
        hand, number = self._dealt(), whole(action)
        if not self._playing:
            raise MatchError(Code.NEEDS_RESET, "the episode is over: call reset()")
        if number is None or not 0 <= number < self.encoder.action_count:
            message = f"the actions are 0 to {self.encoder.action_count - 1}, not {quoted(action)}"
            raise MatchError(Code.MASKED_ACTION, message)
        if not hand.is_over:
            hand.act(self.encoder._nearest(self.view(), number))
            self._let_bots_play(hand)
        self._playing = not hand.is_over
        reward = hand.payoffs[_LEARNER] / big_blind(hand.rules) if hand.is_over else 0.0
        return self._observe(), reward, hand.is_over, False, {}

    def _let_bots_play(self, hand: Hand) -> None:
        self._playing = False  # and so it stays, if a bot is at fault
        while (seat := hand.to_act) is not None and seat != _LEARNER:
            name, bot = self._opponents[seat]
            _raise_any(take_turn(hand, hand.act, bot, name, self._number, self._key()))
        if hand.is_over:
            for seat, (name, bot) in self._opponents.items():
                _raise_any(show_hand(hand, seat, bot, name, self._number, self._key()))
        self._playing = True
        if self.render_mode == "human":
            self.render()

    def _key(self) -> tuple[str, int]:
        return "environment", below(2**64, self._episodes.rng)

    def _observe(self) -> dict[str, Any]:
        seen = self.encoder.observe(self.view())
        # A hand can end before the learner's turn. Its reward still needs a step to come with.
        seen["action_mask"][_CHECK_OR_CALL] |= self._dealt().is_over
        return seen

    def action_masks(self) -> Any:
        """The mask as booleans, where Stable-Baselines3's ``MaskablePPO`` looks for it."""
        return self._observe()["action_mask"].astype(bool)

    def view(self) -> View:
        """What the learner may know, as a bot would be given it."""
        return self._dealt().view(_LEARNER)

    def actions(self) -> list[Action | None]:
        """What each action number means now; ``None`` where it is masked."""
        return self.encoder.actions(self.view())

    def render(self) -> Any:
        """The hand as the learner sees it."""
        names = ["learner", *(name for name, _ in self._opponents.values())]
        return rendered(self.view().describe(names), self.render_mode)

    def _dealt(self) -> Hand:
        if self._hand is None:
            raise MatchError(Code.NEEDS_RESET, "no hand has been dealt: call reset()")
        return self._hand


def _raise_any(fault: BotError | None) -> None:
    if fault:
        raise fault
