"""Room text with one payment changed, and more or less of its summary."""

import re
from decimal import Decimal

from poker_rules.history import HistoryError, parse, to_phh, to_pokerstars
from poker_rules.validation import audit

PAYMENT = re.compile(r"(?m)^(.*) collected (\D*)(\d[\d,.]*) from")


def summaries(text):
    """The hand whole, and then without each part of its summary."""
    play, heading, summary = text.partition("*** SUMMARY ***")
    yield text
    for part in r"Total pot.*", r"\|.*", r"Seat \d.*", r"(?:\w+ )?Board.*", r"(?s:.+)":
        yield play + heading + re.sub(part, "", summary) + "\n"
    yield play


def changed_payments(text, rng):
    """One payment goes to a player who won nothing, or is more than the whole pot."""
    payments = list(PAYMENT.finditer(text))
    winners = {each[1] for each in payments}
    losers = set(re.findall(r"(?m)^Seat \d+: (.*) \(\D*[\d,.]+ in chips", text)) - winners
    pot = Decimal(re.search(r"Total pot \D*([\d,.]*\d)", text)[1].replace(",", ""))
    for paid in rng.sample(payments, min(len(payments), 1)):
        lines = [f"{paid[1]} collected {paid[2]}{pot + 1} from"]
        lines += [f"{name} collected {paid[2]}{paid[3]} from" for name in sorted(losers)[:2]]
        for line in lines:
            yield from summaries(text[: paid.start()] + line + text[paid.end() :])


def is_caught(fake):
    (history,) = parse(fake)
    for writer in to_phh, to_pokerstars:
        try:
            writer(history)
        except HistoryError:
            continue
        return False
    return audit(history).status == "violation"
