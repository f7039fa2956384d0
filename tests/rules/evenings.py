"""Play an evening at a real table, a line of actions a hand."""

from poker_rules import Action, Table

NAMES = "ann", "bob", "cy", "di"
#: No straight or flush can be made with it and a pocket pair.
DRY = "2c 7d 9h Js 3c"
PAIRS = dict(zip(NAMES, ("Ks Kd", "Qs Qd", "Ts Td", "8s 8d"), strict=True))


def seated(rules, *stacks):
    """Ann has the first button, Bob the small blind and Cy the big one."""
    table = Table(rules, seats=6, button=0, rng=1)
    for name, chips in zip(NAMES, stacks or [100] * 3, strict=False):
        table.sit(name, chips)
    return table


def act(table, line):
    for text in filter(None, line.split(",")):
        table.act(table.to_act, Action.parse(text))


def check_down(table):
    while table.to_act:
        table.act(table.to_act, table.legal_actions.check_or_call)


def play(table, line="", *, board=DRY, **cards):
    """A hand in which the line is played, and the rest is checked and called."""
    table.start_hand(hole_cards=cards or None, board=board)
    act(table, line)
    check_down(table)


def win(table, *winners, line=""):
    """A hand that one or two players win with aces."""
    ready = {name: PAIRS[name] for name in table.stacks if name not in sitting_out(table)}
    play(table, line, **ready | dict(zip(winners, ("As Ad", "Ah Ac"), strict=False)))


def sitting_out(table):
    return [seat.name for seat in table.view().seats if seat and seat.sitting_out]


def nets(table):
    """Each player's result, once the ledger is seen to balance."""
    results = {name: account.net for name, account in table.ledger.items()}
    assert sum(results.values()) + table.rake + sum(table.accounts.values()) == 0
    return tuple(results.values())


def restored(table, plugins=None):
    return Table.from_json(table.to_json(plugins=plugins), plugins=plugins)


class Restarting:
    """A table that is saved and restored after every request."""

    def __init__(self, table, plugins=None):
        self.table, self.plugins = table, plugins

    def __getattr__(self, name):
        found = getattr(self.table, name)
        if not callable(found):
            return found

        def request(*arguments, **named):
            answer = found(*arguments, **named)
            self.table = restored(self.table, self.plugins)
            return answer

        return request
