"""One hand as a PettingZoo AEC environment. :func:`holdem_env` has checked its arguments."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar, final

import numpy as np
from gymnasium import logger, spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from .._util import quoted, whole
from ..cards._internal import below, generator
from ..hand import Action, Hand, Setup, View
from ..rules import Rules
from ._errors import MatchError
from ._observation import Array, Layout
from ._options import bad_option, big_blind

Code = MatchError.Code


@final
class HoldemEnv(AECEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "poker_rules_holdem_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        rules: Rules,
        stacks: tuple[int, ...],
        sizes: tuple[float, ...],
        history: int,
        render_mode: str | None,
    ) -> None:
        super().__init__()
        self._rules, self._stacks, self._sizes = rules, stacks, sizes
        self._check_someone_acts()
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(len(stacks))]
        self.agents: list[str] = []
        self._layout = Layout(len(stacks), rules.bomb_pot.boards if rules.bomb_pot else 1, history)
        self.action_spaces = {agent: self._new_action_space() for agent in self.possible_agents}
        self.observation_spaces = {
            agent: self._new_observation_space() for agent in self.possible_agents
        }
        # Seeded from the system's source, which itself could not be copied or pickled.
        self._rng = generator(below(2**128, None))
        self._hand: Hand | None = None

    def _new_action_space(self) -> spaces.Space[Any]:
        return spaces.Discrete(len(self._sizes) + 3)

    def _new_observation_space(self) -> spaces.Space[Any]:
        # No amount can exceed all the stacks together.
        numbers = spaces.Box(0, len(self._stacks), (self._layout.size,), np.float32)
        mask = spaces.Box(0, 1, (len(self._sizes) + 3,), np.int8)
        return spaces.Dict({"observation": numbers, "action_mask": mask})

    def _check_someone_acts(self) -> None:
        """PettingZoo does not allow an episode to be over when it starts."""
        for button in range(len(self._stacks)):
            for bomb_pot in {False, bool(self._bomb_pot_every)}:
                if self._deal(button, bomb_pot, rng=0).is_over:
                    raise bad_option("stacks", "larger than the forced bets", self._stacks)

    @property
    def _bomb_pot_every(self) -> int | None:
        return self._rules.bomb_pot.every if self._rules.bomb_pot else None

    def _deal(self, button: int, bomb_pot: bool, **cards: Any) -> Hand:
        # Running it twice leaves the expected rewards as they are, so agents are not asked.
        setup = Setup(bomb_pot=bomb_pot, runs=1)
        return Hand(self._rules, self._stacks, button=button, setup=setup, **cards)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[self.possible_agents[self._seat(agent)]]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[self.possible_agents[self._seat(agent)]]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal a new hand. ``options`` may fix the ``button``, ``hole_cards`` and ``board``."""
        rng = self._rng if seed is None else generator(seed)
        given = {} if options is None else options
        if not isinstance(given, Mapping):
            raise bad_option("options", "a mapping", options)
        button, every = below(len(self._stacks), rng), self._bomb_pot_every
        self._hand = self._deal(
            given.get("button", button),
            bomb_pot=every is not None and not below(every, rng),
            rng=rng,
            hole_cards=given.get("hole_cards"),
            board=given.get("board"),
        )
        self._rng = rng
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
                self.rewards[agent] = payoff / big_blind(self._rules)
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
        mask = [action is not None for action in self.actions(agent)]
        return {
            "observation": self._layout.encode(self.view(agent), self._seat(agent)),
            "action_mask": np.array(mask, np.int8),
        }

    def view(self, agent: str) -> View:
        """What this agent may know, as a bot would be given it."""
        return self._dealt().view(self._seat(agent))

    def actions(self, agent: str) -> list[Action | None]:
        """What each action number means to this agent now; ``None`` where it is masked."""
        legal = self.view(agent).legal_actions
        actions: list[Action | None] = [None] * (len(self._sizes) + 3)
        if legal:
            actions[:2] = None if legal.can_check else Action.fold(), legal.check_or_call
        if legal.can_raise:
            actions[-1] = legal.bet_or_raise(legal.max_to)
            for index, size in enumerate(self._sizes, 2):
                if (wager := legal.pot_wager(size)) not in actions:
                    actions[index] = wager
        return actions

    def parts(self, observation: Array) -> dict[str, Array]:
        """The flat array of an observation, cut into its named parts."""
        if np.shape(observation) != (self._layout.size,):
            raise bad_option("observation", f"an array of {self._layout.size} numbers", observation)
        return self._layout.split(np.asarray(observation))

    def render(self) -> str | None:
        """The hand as a spectator sees it."""
        text = self._dealt().describe(self.possible_agents)
        if self.render_mode == "ansi":
            return text
        if self.render_mode == "human":
            print(text, end="\n\n")
        else:
            logger.warn("render() does nothing without holdem_env(render_mode=...)")
        return None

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
