"""Short runs of the two searches. Their modules give the commands for long ones."""

import pytest

from .fields import play_field
from .machine import Machine


@pytest.mark.parametrize("seed", range(10))
def test_any_requests_keep_chips_points_places_balance_and_secrets(seed):
    Machine(seed).run(100)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_a_field_ends_with_one_winner(seed):
    play_field(seed)
