"""What ``bots`` lends to the command, besides its public names."""

from ._bot import ask
from ._options import check_players, seed_from, usual_stack
from ._turns import fresh, numbered, take_turn

__all__ = ["ask", "check_players", "fresh", "numbered", "seed_from", "take_turn", "usual_stack"]
