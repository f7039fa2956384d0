"""Play a million hands at one table, and show that neither its memory nor its save grows."""

import gc
import sys

from poker_rules import Rules, Table


def main(hands=1_000_000):
    table = Table(Rules(), 6, rng=1)
    for name in "ann", "bob", "cy":
        table.sit(name, 10**6)
    samples = []
    for played in range(1, hands + 1):
        table.start_hand()
        while table.to_act:
            table.act(table.to_act, table.legal_actions.default)
        if played % (hands // 10) == 0:
            size = len(table.to_json())
            gc.collect()
            samples.append((sys.getallocatedblocks(), size))
            print(f"{played:>9,} hands: {samples[-1][0]:,} blocks, save of {size:,} bytes")
    blocks, sizes = zip(*samples, strict=True)
    return int(max(blocks) - blocks[0] > 1000 or max(sizes) - sizes[0] > 100)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
