"""One hand as a PettingZoo AEC environment. :func:`holdem_env` has checked its arguments."""

from __future__ import annotations

from typing import Any, ClassVar, final

from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from ..._util import quoted, whole
from ...hand import Action, Hand, View
from .._errors import MatchError
from .._options import big_blind
from ._encoder import Encoder
from ._episodes import Episodes
from ._gymnasium import observation_space, rendered

Code = MatchError.Code


@final
class HoldemEnv(AECEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "poker_rules_holdem_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, encoder: Encoder, episodes: Episodes, render_mode: str | None) -> None:
        super().__init__()
        self.encoder, self.render_mode, self._episodes = encoder, render_mode, episodes
        self.possible_agents = agents = [f"player_{seat}" for seat in range(episodes.players)]
        self.agents: list[str] = []
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(encoder.action_count) for agent in agents
        }
        self.observation_spaces = {agent: observation_space(encoder) for agent in agents}
        self._hand: Hand | None = None

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[self.possible_agents[self._seat(agent)]]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[self.possible_agents[self._seat(agent)]]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal a hand. ``options`` may fix its button, hole_cards, board and stacks."""
        self._hand = self._episodes.deal(seed, options)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._pass_turn(self._hand)

    def step(self, action: Any) -> None:
        """Play the selected agent's action. One that is masked is refused, and changes nothing."""
        hand = self._dealt()
        if not self.agents:
            raise MatchError(Code.NEEDS_RESET, "the episode is over: call reset()")
        if not hand.is_over:
            hand.act(self._chosen(action))
            self._pass_turn(hand)
        elif action is None:
            self._was_dead_step(None)
        else:
            message = f"the hand is over, so the only action is None, not {quoted(action)}"
            raise MatchError(Code.MASKED_ACTION, message)

    def _chosen(self, action: object) -> Action:
        actions = enumerate(self.actions(self.agent_selection))
        allowed = {index: each for index, each in actions if each is not None}
        index = whole(action)
        if index is None or index not in allowed:
            listing = ", ".join(f"{index} ({each})" for index, each in allowed.items())
            message = f"{quoted(action)} is not open to {self.agent_selection}; choose {listing}"
            raise MatchError(Code.MASKED_ACTION, message)
        return allowed[index]

    def _pass_turn(self, hand: Hand) -> None:
        self.agent_selection = self.possible_agents[hand.to_act or 0]
        if hand.is_over:
            for agent, payoff in zip(self.agents, hand.payoffs, strict=True):
                self.rewards[agent] = payoff / big_blind(hand.rules)
                self.terminations[agent] = True
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        self._dealt()  # or a loop before the first reset would silently do nothing
        return super().agent_iter(max_iter)

    def last(self, observe: bool = True) -> Any:
        self._dealt()
        return super().last(observe)

    def observe(self, agent: str) -> dict[str, Any]:
        return self.encoder.observe(self.view(agent))

    def view(self, agent: str) -> View:
        """What this agent may know, as a bot would be given it."""
        return self._dealt().view(self._seat(agent))

    def actions(self, agent: str) -> list[Action | None]:
        """What each action number means to this agent now; ``None`` where it is masked."""
        return self.encoder.actions(self.view(agent))

    def parts(self, observation: Any) -> dict[str, Any]:
        """The flat array of an observation, cut into its named parts."""
        return self.encoder.parts(observation)

    def render(self) -> str | None:
        """The hand as a spectator sees it."""
        return rendered(self._dealt().describe(self.possible_agents), self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

    def _dealt(self) -> Hand:
        if self._hand is None:
            raise MatchError(Code.NEEDS_RESET, "no hand has been dealt: call reset()")
        return self._hand

    def _seat(self, agent: str) -> int:
        if agent not in self.possible_agents:
            message = f"the agents are player_0 to {self.possible_agents[-1]}, not {quoted(agent)}"
            raise MatchError(Code.UNKNOWN_AGENT, message)
        return self.possible_agents.index(agent)
