"""Many tables of self-play on a :class:`HandBatch`. It needs NumPy alone."""

from __future__ import annotations

from typing import Any, SupportsIndex, final

import numpy as np
from numpy.typing import NDArray

from ...cards._internal import generator
from ...hand import Hand
from .._batch import HandBatch, code_of, kernel_of, read_actions
from .._errors import MatchError
from .._options import big_blind
from ._encoder import Encoder
from ._episodes import Episodes, checked_options

Code = MatchError.Code
Arrays = dict[str, NDArray[Any]]

#: In the table of what each action number stands for, one that is masked.
_MASKED = -2
#: Up to here, the kernel's floating point gives exactly the encoder's numbers.
_EXACT_CHIPS = 2**50


@final
class HoldemVectorEnv:
    def __init__(self, encoder: Encoder, episodes: Episodes, size: int, threads: int) -> None:
        self.encoder, self.num_envs = encoder, size
        self._episodes, self._threads = episodes, threads
        self._batch: HandBatch | None = None
        self._codes = np.full((size, encoder.action_count), _MASKED, np.int64)
        self._exact = True

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Arrays, Arrays]:
        """Deal every table a new hand. ``options`` may give the ``stacks`` until the next reset."""
        episodes, given = self._episodes, checked_options(options, "stacks")
        stacks = episodes.checked_stacks(given["stacks"]) if "stacks" in given else episodes.stacks
        rng = episodes.rng if seed is None else generator(seed)
        self._batch = batch = HandBatch(
            episodes.rules, stacks, self.num_envs, rng=rng, button="random", threads=self._threads
        )
        episodes.rng, self._exact = rng, sum(each[-1] for each in stacks) < _EXACT_CHIPS
        return self._observe(batch), {"to_act": np.array(batch.to_act)}

    def step(self, actions: Any) -> tuple[Arrays, NDArray[Any], NDArray[Any], NDArray[Any], Arrays]:
        """Play an action number at every table. If one is masked, no table changes."""
        batch = self._dealt()
        batch.step(self._decoded(np.asarray(read_actions(actions, self.num_envs))))
        rewards = np.asarray(batch.payoffs) / float(big_blind(batch.rules))
        truncated, info = np.zeros(self.num_envs, bool), {"to_act": np.array(batch.to_act)}
        return self._observe(batch), rewards, np.array(batch.done), truncated, info

    def hand(self, table: SupportsIndex) -> Hand:
        """A copy of this table's hand, with everyone's cards."""
        return self._dealt().hand(table)

    def close(self) -> None:
        """There is nothing to release."""

    def __repr__(self) -> str:
        return f"<HoldemVectorEnv: {self.num_envs:,} tables of {self._episodes.players} players>"

    def _decoded(self, numbers: NDArray[np.int64]) -> NDArray[np.int64]:
        known = numbers.clip(0, self.encoder.action_count - 1)
        codes: NDArray[np.int64] = self._codes[np.arange(self.num_envs), known]
        if (refused := (codes == _MASKED) | (known != numbers)).any():
            table = int(refused.argmax())
            choices = ", ".join(map(str, np.flatnonzero(self._codes[table] != _MASKED)))
            message = f"{numbers[table]} is not open at table {table}; choose {choices}"
            raise MatchError(Code.MASKED_ACTION, message, table=table)
        return codes

    def _observe(self, batch: HandBatch) -> Arrays:
        encoder, kernel = self.encoder, kernel_of(batch)
        observations = np.empty((self.num_envs, encoder.size), np.float32)
        if kernel and self._exact:
            kernel.observe(
                encoder._history, encoder._sizes, encoder._merge, observations, self._codes
            )
        else:
            for table, seat in enumerate(batch.to_act):
                view = batch.hand(table).view(seat)
                observations[table] = encoder._array(view)
                actions = encoder.actions(view)
                self._codes[table] = [_MASKED if a is None else code_of(a, view) for a in actions]
        return {"observation": observations, "action_mask": (self._codes != _MASKED).view(np.int8)}

    def _dealt(self) -> HandBatch:
        if self._batch is None:
            raise MatchError(Code.NEEDS_RESET, "no hand has been dealt: call reset()")
        return self._batch
