"""Our quickly defined dataclasses are held to the standard library's."""

import inspect
from dataclasses import KW_ONLY, FrozenInstanceError, dataclass, field, replace

import pytest

from poker_rules._util import frozen


def defined_by(decorator):
    @decorator
    class Base:
        seat: int

    @decorator
    class Post(Base):
        chips: int = 5
        _: KW_ONLY
        notes: list = field(default_factory=list, hash=False)
        secret: str = field(default="", repr=False, compare=False)

        def __post_init__(self):
            if self.chips < 0:
                raise ValueError("negative")

    return Post


def refusal(call, *arguments):
    with pytest.raises((ValueError, FrozenInstanceError)) as caught:
        call(*arguments)
    return repr(caught.value)


@pytest.mark.parametrize(
    "question",
    [
        lambda kind: str(inspect.signature(kind)),
        lambda kind: repr(kind(1, secret="x")),
        lambda kind: hash(kind(1, 2, notes=[3])),
        lambda kind: [kind(1) == each for each in (kind(1, secret="x"), kind(1, 6), (1, 5, []))],
        lambda kind: repr(replace(kind(1), chips=7)),
        lambda kind: (kind.__match_args__, kind.__slots__),
        lambda kind: refusal(kind, 1, -1),
        lambda kind: refusal(setattr, kind(1), "seat", 2),
    ],
)
def test_whatever_is_asked_first_it_answers_as_a_dataclass_does(question):
    ours, ordinary = defined_by(frozen()), defined_by(dataclass(frozen=True, slots=True))
    assert question(ours) == question(ours) == question(ordinary)
