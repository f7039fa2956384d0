/* Monte Carlo odds. poker_rules/odds/_kernels/_python_sampler.py draws the very same cards.
 *
 * The generator is SplitMix64, which hashes a counter. Each trial sets 2^24 steps of the counter
 * aside, so a span of trials has its own stream whichever thread plays it.
 *
 * Trials are dealt a block at a time, in rounds. A draw that collides is simply not counted and
 * is overwritten by the next, because a mispredicted branch would cost half a trial. */
#include <string.h>

#include "odds.h"

#define STEP 0x9E3779B97F4A7C15u
#define ONE ((uint64_t)1 << 53)

enum {
    BLOCK = 128, /* a count of trials fits a byte */
    POT = 2520   /* any number of winners divides it, and 26 pots fit 16 bits */
};

/* Passed by value, so that constants in the commonest cases compile to loops of their own. */
typedef struct {
    int players;
    int ranged;   /* how many of them have combos */
    int weighted; /* whether any weight is below 1 */
    int variant;  /* whether the game is other than hold'em */
    int runs;     /* how many boards each deal of the hands is played on */
} shape;

typedef struct {
    const pr_spot *spot;
    pr_hand board, known[PLAYERS];
    int to_come;
    const uint16_t *combos[PLAYERS];
    const double *weights[PLAYERS];
    double mean_weights[PLAYERS];
    size_t sizes[PLAYERS], card_count, pair_count;
    pr_hand cards[CARDS];  /* the stub */
    pr_hand pairs[COMBOS]; /* every two cards of it: drawing two at once halves the work */
} sampler;

typedef struct {
    /* The sum of the cards dealt before each player's, before the board's, and after it. */
    pr_hand before[PLAYERS + 2][BLOCK];
    double weights[BLOCK];
    uint16_t outcomes[BLOCK], won[PLAYERS][BLOCK]; /* of the last run; over all the runs */
} block;

/* Uniform below ONE. Times a count below 2^11, the top bits pick and the rest are a fraction. */
static inline uint64_t next(uint64_t *counter)
{
    uint64_t z = *counter += STEP;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
    z = (z ^ z >> 27) * 0x94D049BB133111EBu;
    return z >> 11;
}

static inline double fraction(uint64_t bits)
{
    return (double)(int64_t)(bits % ONE) / (double)ONE;
}

/* Each player draws from their whole range, and a collision voids the deal. Drawing again for the
 * later player alone would favour the earlier. Returns whether the deal stands. */
SPECIALIZED int deal_at_once(const sampler *s, shape game, uint64_t *counter, block *b,
                             size_t trial)
{
    pr_hand dealt = {0, 0};
    uint64_t clashes = 0;
    for (int p = 0; p < game.ranged; p++) {
        uint64_t pick;
        pr_hand hole;
        do
            pick = next(counter) * s->sizes[p];
        while (game.weighted && fraction(pick) >= s->weights[p][pick / ONE]);
        hole = pr_combos[s->combos[p][pick / ONE]];
        clashes |= dealt.bits & hole.bits;
        if (game.ranged > 3 && clashes)
            break; /* most such deals are void, so here the branch pays */
        b->before[p + 1][trial] = dealt = pr_join(dealt, hole);
    }
    return !clashes;
}

/* For ranges that nearly always collide, each player draws from what is left of theirs.
 * Weighting the deal by how much was left to each undoes the bias. Every hand's chance is raised by
 * the range's mean weight, and the deal's weight lowered to match: otherwise a light hand, which
 * collisions may make the usual one, would hardly ever be tried. */
SPECIALIZED int deal_in_turn(const sampler *s, shape game, uint64_t *counter, block *b,
                             size_t trial)
{
    pr_hand dealt = {0, 0};
    b->weights[trial] = 1;
    for (int p = 0; p < game.ranged; p++) {
        double totals[COMBOS], total = 0, target;
        const double *weights = s->weights[p], mean = s->mean_weights[p];
        size_t i;
        for (i = 0; i < s->sizes[p]; i++) {
            total += !(pr_combos[s->combos[p][i]].bits & dealt.bits) * (weights[i] + mean);
            totals[i] = total;
        }
        target = fraction(next(counter)) * total;
        for (i = 0; i < s->sizes[p] && totals[i] <= target;)
            i++;
        if (i == s->sizes[p])
            return 0;
        b->before[p + 1][trial] = dealt = pr_join(dealt, pr_combos[s->combos[p][i]]);
        b->weights[trial] *= total * weights[i] / (weights[i] + mean);
    }
    return 1;
}

/* Adds to each trial one of the choices whose cards it has not used. */
static inline void draw_one(const pr_hand *choices, uint64_t count, uint64_t *counter,
                            const pr_hand *before, pr_hand *after, size_t trials)
{
    for (size_t i = 0; i < trials;) {
        pr_hand dealt = before[i], drawn = choices[next(counter) * count / ONE];
        after[i] = pr_join(dealt, drawn);
        i += !(dealt.bits & drawn.bits);
    }
}

/* Adds random cards to each trial, two at a time. Draws pass between `after` and a spare. */
static inline void deal_cards(const sampler *s, int cards, uint64_t *counter,
                              const pr_hand *before, pr_hand *after, size_t trials)
{
    pr_hand spare[BLOCK];
    if (!cards)
        memcpy(after, before, trials * sizeof *after);
    for (; cards > 0; cards -= 2) {
        pr_hand *target = (cards + 1) / 2 % 2 ? after : spare;
        if (cards > 1)
            draw_one(s->pairs, s->pair_count, counter, before, target, trials);
        else
            draw_one(s->cards, s->card_count, counter, before, target, trials);
        before = target;
    }
}

/* What was dealt to a player; after the last player, to the board. */
static inline pr_hand dealt_to(const block *b, int player, size_t trial)
{
    pr_hand cards = b->before[player + 1][trial];
    cards.key -= b->before[player][trial].key;
    cards.bits -= b->before[player][trial].bits;
    return cards;
}

static void show_down_variant(const sampler *s, const block *b, size_t trials, double *tally,
                              double *squares)
{
    const int players = s->spot->players;
    for (size_t i = 0; i < trials; i++) {
        pr_hand holes[PLAYERS], board = pr_join(s->board, dealt_to(b, players, i));
        for (int p = 0; p < players; p++)
            holes[p] = pr_join(s->known[p], dealt_to(b, p, i));
        pr_show_down(s->spot, holes, board, squares ? b->weights[i] : 1, tally, squares);
    }
}

/* As pr_outcome, but a player at a time, so that the compiler compares many trials at once. */
SPECIALIZED void find_outcomes(const sampler *s, int players, block *b, size_t trials)
{
    const pr_ranking *ranking = s->spot->ranking;
    int16_t values[PLAYERS][BLOCK], best[BLOCK] = {0};
    for (size_t i = 0; i < trials; i++) {
        pr_hand board = pr_join(s->board, dealt_to(b, players, i));
        for (int p = 0; p < players; p++)
            values[p][i] = (int16_t)pr_value(ranking, pr_join(board, dealt_to(b, p, i)));
    }
    for (int p = 0; p < players; p++)
        for (size_t i = 0; i < trials; i++)
            best[i] = values[p][i] > best[i] ? values[p][i] : best[i];
    memset(b->outcomes, 0, sizeof b->outcomes);
    for (int p = 0; p < players; p++)
        for (size_t i = 0; i < trials; i++)
            b->outcomes[i] |= values[p][i] == best[i] ? (uint16_t)(1 << p) : 0;
    if (players == 1)
        memcpy(b->outcomes, best, sizeof best);
}

SPECIALIZED void show_down(const sampler *s, int players, block *b, size_t trials,
                           double *tally, double *squares)
{
    const uint16_t *outcomes = b->outcomes;
    find_outcomes(s, players, b, trials);
    if (players == 2 && !squares) {
        /* Heads-up, the counts fit the bytes of one register and need not wait on memory. */
        uint32_t counts = 0;
        for (size_t i = 0; i < trials; i++)
            counts += (uint32_t)1 << 8 * outcomes[i];
        for (int outcome = 1; outcome < 4; outcome++)
            tally[outcome] += counts >> 8 * outcome & 255;
        return;
    }
    for (size_t i = 0; i < trials; i++) {
        tally[outcomes[i]] += squares ? b->weights[i] : 1;
        if (squares)
            squares[outcomes[i]] += b->weights[i] * b->weights[i];
    }
}

/* Runs of the same hands are not independent, so their error is worked out from each player's
 * winnings over all the runs of a deal. */
static void add_winnings(block *b, int players, size_t trials)
{
    static const uint16_t shares[PLAYERS + 1] = {
        0, POT, POT / 2, POT / 3, POT / 4, POT / 5, POT / 6, POT / 7, POT / 8, POT / 9, POT / 10};
    uint16_t winners[BLOCK] = {0}, share[BLOCK];
    for (int p = 0; p < players; p++)
        for (size_t i = 0; i < trials; i++)
            winners[i] += (b->outcomes[i] & (uint16_t)(1 << p)) != 0;
    for (size_t i = 0; i < trials; i++)
        share[i] = shares[winners[i]];
    for (int p = 0; p < players; p++)
        for (size_t i = 0; i < trials; i++)
            b->won[p][i] += b->outcomes[i] & (uint16_t)(1 << p) ? share[i] : 0;
}

static void square_winnings(block *b, int players, size_t trials, double *sums)
{
    for (int p = 0; p < players; p++) {
        uint64_t sum = 0;
        for (size_t i = 0; i < trials; i++)
            sum += (uint32_t)b->won[p][i] * b->won[p][i];
        sums[p] += (double)sum;
    }
    memset(b->won, 0, sizeof b->won);
}

SPECIALIZED uint64_t play(const sampler *s, shape game, uint64_t counter, uint64_t wanted,
                          uint64_t *patience, double *tally, double *squares)
{
    uint64_t played = 0, failures_left = *patience;
    block b;
    memset(b.before[0], 0, sizeof b.before[0]);
    memset(b.won, 0, sizeof b.won);
    while (played < wanted && failures_left) {
        size_t trials = 0, room = wanted - played < BLOCK ? (size_t)(wanted - played) : BLOCK;
        while (trials < room && failures_left) {
            size_t stands = (size_t)(squares ? deal_in_turn(s, game, &counter, &b, trials)
                                             : deal_at_once(s, game, &counter, &b, trials));
            trials += stands;
            failures_left -= 1 - stands;
        }
        for (int p = game.ranged; p < game.players; p++) {
            const int cards = s->known[p].bits ? 0 : s->spot->hole_cards;
            deal_cards(s, cards, &counter, b.before[p], b.before[p + 1], trials);
        }
        for (int run = 0; run < game.runs; run++) {
            deal_cards(s, s->to_come, &counter, b.before[game.players], b.before[game.players + 1],
                       trials);
            if (game.variant)
                show_down_variant(s, &b, trials, tally, squares);
            else
                show_down(s, game.players, &b, trials, tally, squares);
            if (game.runs > 1)
                add_winnings(&b, game.players, trials);
        }
        if (game.runs > 1)
            square_winnings(&b, game.players, trials, tally + (2 << game.players));
        played += trials;
    }
    *patience = failures_left;
    return played;
}

static shape prepare(sampler *s, const pr_spot *spot, int runs)
{
    shape game = {spot->players, 0, 0, 0, runs};
    game.variant = spot->hole_cards != 2 || spot->must_play != ANY_NUMBER || spot->qualifier;
    s->spot = spot;
    s->board = pr_hand_of(spot->board);
    s->to_come = pr_to_come(spot);
    for (int p = 0; p < spot->players; p++) {
        s->known[p] = pr_hand_of(spot->known[p]);
        s->combos[p] = spot->combos + spot->first[p];
        s->weights[p] = spot->weights + spot->first[p];
        s->sizes[p] = (size_t)(spot->first[p + 1] - spot->first[p]);
        game.ranged += s->sizes[p] > 0;
        for (size_t i = 0; i < s->sizes[p]; i++) {
            game.weighted |= s->weights[p][i] < 1;
            s->mean_weights[p] += s->weights[p][i];
        }
        if (s->sizes[p])
            s->mean_weights[p] /= (double)s->sizes[p];
    }
    for (int card = 0; card < CARDS; card++)
        if (spot->stub >> card & 1) {
            for (size_t i = 0; i < s->card_count; i++)
                s->pairs[s->pair_count++] = pr_join(pr_cards[card], s->cards[i]);
            s->cards[s->card_count++] = pr_cards[card];
        }
    return game;
}

uint64_t pr_sample(const pr_spot *spot, uint64_t seed, uint64_t start, uint64_t stop, int runs,
                   uint64_t *patience, double *tally, double *squares)
{
    const uint64_t counter = seed + (start << 24) * STEP, wanted = stop - start;
    sampler s = {0};
    const shape game = prepare(&s, spot, runs);
    const shape two_ranges = {2, 2, 0, 0, 1}, against_random = {2, 1, 0, 0, 1};
    const shape all_ranges = {game.players, game.players, 0, 0, runs};
    if (squares)
        return play(&s, game, counter, wanted, patience, tally, squares);
    if (!memcmp(&game, &two_ranges, sizeof game))
        return play(&s, two_ranges, counter, wanted, patience, tally, NULL);
    if (!memcmp(&game, &against_random, sizeof game))
        return play(&s, against_random, counter, wanted, patience, tally, NULL);
    if (!memcmp(&game, &all_ranges, sizeof game))
        return play(&s, all_ranges, counter, wanted, patience, tally, NULL);
    return play(&s, game, counter, wanted, patience, tally, NULL);
}
