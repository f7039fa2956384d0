"""These tests pin the behaviour of release 1.0.0: the expected values are its own, recorded."""

import pytest

from .recording import KINDS, digest, recorded


@pytest.mark.parametrize("kind", KINDS)
def test_seeded_cases_go_as_they_did(kind):
    digests = recorded(kind)
    assert len(digests) == KINDS[kind][1]
    changed = [number for number, old in enumerate(digests) if digest(kind, number) != old]
    assert not changed, (
        f"{len(changed)} cases differ. To see how, given a PYTHON with 1.0.0 installed: python -m "
        f"tests.compatibility.recording compare PYTHON {kind} --first {changed[0]} --count 1"
    )
