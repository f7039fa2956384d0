/* What Python may call for odds. cffi reads this file too, so it holds no preprocessor line. */

/* A question of odds. The caller vouches for it: poker_rules/odds/_spot.py describes the parts.
 *
 * The answer is added to a tally. In hold'em that has an entry for each set of winners, bit p being
 * player p. In the other games it has 132 entries a player, one for each way that they may fare:
 * see variants.c. For a player alone, in any game, it has an entry for each value. */
typedef struct {
    const pr_ranking *ranking;
    uint64_t board, stub; /* bit i is card i */
    int players;
    int first[11]; /* each player's first entry in the next two arrays, then their end */
    const uint16_t *combos;
    const double *weights;
    int hole_cards, must_play, qualifier; /* in hold'em 2, -1 for any number, and 0 for no low */
    uint64_t known[10]; /* in the other games, each player's cards if they are known */
} pr_spot;

/* Hold'em: counts every deal of some matchups. A matchup is one run of combos for each player,
 * numbered with the last player's run as the lowest digit. A run is at most `run_limit` combos of
 * the same two ranks. Returns 0 if memory ran out. */
int pr_count_matchups(const pr_spot *spot, int run_limit, uint64_t start, uint64_t stop,
                      double *tally);

/* Hold'em: counts every deal of two ranges, board by board. Returns 0 if memory ran out. */
int pr_sweep_boards(const pr_spot *spot, double *tally);

/* Hold'em: the same for each combo of the first range, over the run-outs from `start` to `stop`.
 * `rows` has one for each of the 1,326 pairs of cards: the weight of each of `bins` spans of
 * equity, or with no bins the weight won and the weight lost. After the last run-out each row is
 * scaled to add up to 1, or is NaN if the pair cannot be dealt. Returns 0 if memory ran out. */
int pr_sweep_combos(const pr_spot *spot, int bins, uint64_t start, uint64_t stop, double *rows);

/* Other games: counts the deals from `start` to `stop`. A deal's number has a digit for the run-out
 * and then one for each player, whose hand is a combo, is known, or is any cards of the stub. */
void pr_count_deals(const pr_spot *spot, uint64_t start, uint64_t stop, double *tally);

/* Other games: counts every run-out of three cards or more, where all hands are known and two
 * hole cards must play. Returns 0 if memory ran out. */
int pr_count_by_triples(const pr_spot *spot, double *tally);

/* Plays the trials from `start` to `stop`. Players with combos come first. With `squares`, hands
 * are dealt in turn and trials are weighted; it gets the squared weights. Stops early when
 * `*patience` failed deals are used up; returns the trials played.
 *
 * In hold'em without `squares`, each trial's hands may play up to 26 boards. With more than one
 * run, twice the tally's length on from its start is an entry for each player. It gets the square
 * of their winnings in each trial, a board's pot being 2,520. */
uint64_t pr_sample(const pr_spot *spot, uint64_t seed, uint64_t start, uint64_t stop, int runs,
                   uint64_t *patience, double *tally, double *squares);
