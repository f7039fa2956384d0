"""Rank many hands in one call."""

from __future__ import annotations

import sys
from array import array
from typing import Any, TypeVar, overload

from ._card import cards_in_row, parse_cards
from ._errors import CardError, wrong_count
from ._evaluator import Evaluator, evaluator_for
from ._rankings import STANDARD, Ranking

Out = TypeVar("Out")

_NATIVE_ORDER = "@=" + ("<" if sys.byteorder == "little" else ">")


@overload
def evaluate_many(
    hands: object, *, out: None = None, ranking: Ranking = STANDARD
) -> array[int]: ...
@overload
def evaluate_many(hands: object, *, out: Out, ranking: Ranking = STANDARD) -> Out: ...
def evaluate_many(hands: object, *, out: object = None, ranking: Ranking = STANDARD) -> object:
    """``int(evaluate(hand))`` for each seven-card hand in a buffer, as an ``array("H")``.

    :param hands: ``bytes``, an ``array``, a NumPy array or any other buffer. It holds either seven
        bytes a hand, each the ``int`` of a card, flat or in rows; or one 64-bit integer a hand, in
        which bit *i* is card *i*.
    :param out: A buffer of one unsigned 16-bit integer a hand, to fill and return instead.
    :raises CardError: naming the first bad row, counted from 0; ``out`` is then as it was.
    """
    evaluator = evaluator_for(ranking)
    with _view(hands, "hands") as view:
        width = _row_width(view)
        rows = view.nbytes // width
        if out is not None:
            _check_out(out, rows)
        values = array("H", [0]) * rows
        if rows:
            with view.cast("B") if view.c_contiguous else memoryview(view.tobytes()) as flat:
                done = evaluator.tables.rank_many(flat, width, values)
                if done < rows:
                    raise _bad_row(evaluator, done, bytes(flat[done * width : (done + 1) * width]))
    if out is None:
        return values
    if rows:
        with _view(out, "out") as view:
            # Only a cast drops a byte-order mark such as ctypes puts in the format.
            (view.cast("B").cast("H") if view.c_contiguous else view)[:] = memoryview(values)
    return out


def _bad_buffer(message: str) -> CardError:
    return CardError(CardError.Code.BAD_BUFFER, message)


def _view(buffer: Any, name: str) -> memoryview:
    try:
        return memoryview(buffer)
    except (TypeError, ValueError, BufferError):
        kind = type(buffer).__name__
        message = f"{name} must be a buffer of integers, such as an array; this {kind} is not"
        raise _bad_buffer(message) from None


def _layout(view: memoryview) -> str:
    return f"{view.itemsize}-byte items of format {view.format!r} in the shape {view.shape}"


def _row_width(view: memoryview) -> int:
    kind, shape = view.format.lstrip(_NATIVE_ORDER), view.shape or ()
    if kind in ("B", "b", "c") and (shape[1:] == (7,) or (len(shape) == 1 and shape[0] % 7 == 0)):
        return 7
    if kind in ("Q", "q", "L", "l") and view.itemsize == 8 and len(shape) == 1:
        return 8
    wanted = "seven bytes (uint8) a hand, or one uint64 a hand in one dimension"
    raise _bad_buffer(f"hands must hold {wanted}, not {_layout(view)}")


def _check_out(out: object, rows: int) -> None:
    with _view(out, "out") as view:
        if view.readonly:
            raise _bad_buffer("out is read-only")
        kind = view.format.lstrip(_NATIVE_ORDER) if view.c_contiguous else view.format
        if kind != "H" or view.shape != (rows,):
            raise _bad_buffer(f"out must hold {rows} uint16 items, not {_layout(view)}")


def _bad_row(evaluator: Evaluator, row: int, content: bytes) -> CardError:
    try:
        count = len(evaluator.indexes(parse_cards(cards_in_row(content))))
    except CardError as error:
        return CardError(error.code, f"row {row}: {error}")
    return wrong_count(f"row {row}: a hand is seven cards, not {count}")
