import pytest

from tests.programs.club import BOUNTY, ENTRY, evening


@pytest.mark.slow
def test_a_club_runs_27_players_from_their_screens_alone_through_restarts():
    club = evening(27, seed=1)
    event = club.event
    assert sum(event.winnings.values()) == 27 * (ENTRY + BOUNTY)
    for name, screen in club.screens.items():
        numbers = [each["number"] for each in screen.log]
        assert numbers == sorted(set(numbers))
        assert screen.log[-1]["winners"] == [event.winner]
        assert screen.view["tournament"]["entrant"]["place"] == event.entrants[name].place
        assert screen.knockouts == len(event.entrants[name].knockouts)
    refusals = {error["code"] for screen in club.screens.values() for error in screen.errors}
    assert "cannot_check" in refusals
    assert not refusals & {"stale_request", "out_of_turn"}
