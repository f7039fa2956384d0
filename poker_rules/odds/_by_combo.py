"""The equity of each of the 1,326 combinations, for solvers."""

from __future__ import annotations

import math
from array import array

from .._util import checked_count
from ..cards import CardsLike, Range, Ranking
from ..cards._internal import COMBOS, STANDARD, RangeLike, relative_weights
from . import _kernels
from ._errors import refuse_option
from ._exact import sweep_time
from ._spot import check_enough, spot_of

_JOB_TIME = 5e7  # nanoseconds; Ctrl-C must wait for it, but each job sets the ranges up anew


def equities_by_combo(
    hands: RangeLike,
    against: RangeLike,
    board: CardsLike = "",
    *,
    dead: CardsLike = "",
    ranking: Ranking = STANDARD,
) -> array[float]:
    """The exact hold'em equity of each combination in ``hands`` against one range.

    The result is an ``array("d")`` in the order of ``COMBOS``. It holds NaN for a combination
    that is not in ``hands``, that the board or the dead cards rule out, or that leaves the other
    range no hand.

    :raises CardError: if a card or a range cannot be read, or a card appears twice.
    """
    return _rows(hands, against, board, dead, ranking, bins=0)[::2]


def equity_histograms(
    hands: RangeLike,
    against: RangeLike,
    board: CardsLike = "",
    *,
    bins: int = 10,
    dead: CardsLike = "",
    ranking: Ranking = STANDARD,
) -> tuple[array[float], ...]:
    """How each combination's equity on the river is spread over the run-outs.

    The result has an ``array("d")`` for each of ``COMBOS``, of NaN where
    :func:`equities_by_combo` has NaN. Item *i* is the chance that the equity against the range ends
    from ``i / bins`` up to ``(i + 1) / bins``; the last item includes 1.

    :param bins: From 1 to 1,000.
    :raises CardError: as :func:`equities_by_combo` does.
    """
    bins = checked_count(bins, "bins", refuse_option, 1, 1000)
    rows = _rows(hands, against, board, dead, ranking, bins)
    return tuple([rows[start : start + bins] for start in range(0, len(rows), bins)])


def _rows(
    hands: RangeLike,
    against: RangeLike,
    board: CardsLike,
    dead: CardsLike,
    ranking: Ranking,
    bins: int,
) -> array[float]:
    # The ranges are added afterwards: here one that cannot be dealt is no error, but a row of NaN.
    spot = spot_of([], board, dead, ranking)
    check_enough(spot.stub, 4 + spot.to_come)
    spot = spot._replace(ranges=relative_weights([Range(hands), Range(against)], spot.stub))
    kernel = _kernels.Kernel(spot)
    rows = array("d", [0.0]) * (len(COMBOS) * (bins or 2))
    span = math.ceil(_JOB_TIME / sweep_time(spot))
    for start in range(0, spot.run_outs, span):
        kernel.sweep_combos(bins, start, min(start + span, spot.run_outs), rows)
    return rows
