"""A tournament of format 1 is a freezeout with no prizes."""

from __future__ import annotations

from dataclasses import asdict

from ..._saves import SaveField
from .._field import Record


def upgrade(save: SaveField) -> None:
    own = save["tournament"]
    for stage in own["schedule"].items():
        if stage["kind"].value == "level":
            stage.add(button_ante=0)
    record = asdict(Record(entries=1, level=own["level"].number()))
    record.update(knockouts=[], knocked_out_by=[])
    entrants = [{"name": line["name"].value, **record} for line in save["ledger"].items()]
    own.add(entrants=entrants, busts=[], prizes=[], deal=None, unclaimed=0)
    own.add(rebuys=None, reentries=0, late_registration=None, bounty=0, progressive=False)
    save.add(hands_at_level=own["clock"]["hands"].value, deserted=0)
    # Those who had left in mid-hand had no place yet, and the order of their leaving was not kept.
    leavers = [player for player in save["players"].items() if player["leaving"].flag()]
    leavers.sort(key=lambda player: player["chips"].number())
    placed = [tied.value for tied in own.take("eliminated").items()]
    own.add(eliminated=placed + [[player["name"].value] for player in leavers])
