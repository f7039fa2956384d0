"""What a file is, where it is in no format that is read."""

from __future__ import annotations

import re

#: Why a file that rooms export beside their hands is no history. It is no fault in a folder.
SUMMARY = "not a hand history: it is a tournament's summary, which holds no hands"

_SUMMARY = re.compile(r"\s*(?:PokerStars )?Tournament #\w+,", re.IGNORECASE)
_PACKED = {
    "PK\x03\x04": "it is a zip archive; unpack it first",
    "\x1f\u2039": "it is compressed with gzip; unpack it first",
    "{\\rtf": "it is rich text; save it as plain text",
}
#: How each room starts a hand. Where no room is given, the line itself names it.
_HEADERS = {
    r"(Winamax) Poker - ": "",
    r"\*{3,} (?:Cassava|Pacific) (?:Poker )?Hand History": "888poker",
    r"\*{3,} ([\w. ]{1,30}) Hand History [Ff]or Game": "",
    r"\*{3,} Hand History [Ff]or Game": "partypoker",
    r"(?:Game started at:|(?:Game )?Hand #\d+ - )": "the Winning Poker Network",
    r"(?:<session sessioncode=|GAME #\d+:? (?:Version:|Texas|Omaha))": "iPoker",
    r"([A-Z\d][\w.]{2,20}(?: (?!Hand|Game)[A-Z][\w.]{1,20}){0,2}) (?:Hand|Game) #\w*\d": "",
}


def why_no_history(head: str, formats: str) -> str:
    """``head`` is the top of the file, and ``formats`` lists those that are read."""
    if _SUMMARY.match(head):
        return SUMMARY
    for start, cause in _PACKED.items():
        if head.startswith(start):
            return f"not a hand history: {cause}"
    for pattern, room in _HEADERS.items():
        if header := re.search(rf"(?m)^[ \t>]{{0,50}}{pattern}", head[:10_000]):
            room = room or header[1]
            if not room.startswith("PokerStars"):
                return f"hands from {room} are not read; the formats that are read are {formats}"
    cause = (
        f"no hand in {formats.replace(' and ', ' or ')} form was found"
        if head.strip()
        else "it is empty"
    )
    return f"not a hand history: {cause}"
