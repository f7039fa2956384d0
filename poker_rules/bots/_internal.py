"""What ``bots`` lends to the command, besides its public names."""

from ._bot import ask
from ._chunk import fresh, take_turn
from ._match import numbered, seed_from
from ._options import check_players, usual_stack

__all__ = ["ask", "check_players", "fresh", "numbered", "seed_from", "take_turn", "usual_stack"]
