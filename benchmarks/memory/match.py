"""Show that a match's memory is flat: ``python -m benchmarks.memory.match [HANDS]``."""

import resource
import sys

from poker_rules.bots import play_match, random_bot

#: The most that the peak may grow after the first tenth of the match.
ALLOWED = 1.05


def main(hands):
    peaks = []

    def measure(done):
        if int(done * 10) > len(peaks):
            peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
            print(f"{done * hands:>12,.0f} hands: peak resident size {peaks[-1]:,}", flush=True)

    print(play_match([random_bot, random_bot], hands, rng=1, progress=measure))
    return int(peaks[-1] > peaks[0] * ALLOWED)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 1_000_000))
