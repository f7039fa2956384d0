"""What ``bots`` lends to the command, besides its public names."""

from ._bot import ask
from ._match import fresh, numbered, seed_from, take_turn
from ._options import check_players, usual_stack

__all__ = ["ask", "check_players", "fresh", "numbered", "seed_from", "take_turn", "usual_stack"]
