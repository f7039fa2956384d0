/* Exact hold'em odds for any number of players, without visiting each board.
 *
 * First suits are ignored: the 1.7 million boards shrink to 6,175 sets of ranks, each counted as
 * often as it can be dealt. That is wrong only where somebody has five of a suit, and a board
 * allows that in one suit at most; so each suit then corrects its own boards. A correction
 * depends only on which hole cards are of that suit, so all the deals that agree on it share it. */
#include <stdlib.h>
#include <string.h>

#include "odds.h"

enum { MAX_DRAWS = 6175, SLOTS = 1024 };

/* Some ranks to come, and the number of ways to draw them. */
typedef struct {
    uint64_t key;
    int32_t ways;
    uint32_t ranks;
} draw;

/* A correction that is owed. The pattern has two bits a player, set for a card of the suit, and
 * the suit below them. */
typedef struct {
    uint32_t pattern;
    double weight;
} debt;

typedef struct {
    const pr_spot *spot;
    double *tally;
    pr_hand board, stub;
    int to_come, outcomes;
    unsigned twin[4]; /* the first suit that the board and the stub cannot tell from each */
    int runs[PLAYERS], run_starts[PLAYERS][COMBOS + 1];

    const int *run[PLAYERS]; /* the matchup at hand: where each player's run starts and ends */
    uint64_t keys[PLAYERS];  /* each player's ranks with the board's */
    int left[RANKS];         /* cards of each rank that nobody holds */
    double weight;           /* of all its deals */
    debt debts[SLOTS];
    int owed[SLOTS], owed_count;

    draw draws[MAX_DRAWS], suited_draws[1287]; /* 13 choose 5 */
    int32_t counts[MAX_VALUE + 1];
} counter;

/* Lists each way to add `cards` cards of the ranks from `rank` up; returns the list's end. */
static draw *add_draws(draw *end, const int *left, int rank, int cards, draw so_far)
{
    static const int choose[5][5] = {{1}, {1, 1}, {1, 2, 1}, {1, 3, 3, 1}, {1, 4, 6, 4, 1}};
    for (; rank < RANKS; rank++) {
        draw more = {so_far.key, 0, so_far.ranks | 1u << rank};
        for (int copies = 1; copies <= left[rank] && copies <= cards; copies++) {
            more.key += pr_cards[4 * rank].key;
            more.ways = so_far.ways * choose[left[rank]][copies];
            if (copies == cards)
                *end++ = more;
            else
                end = add_draws(end, left, rank + 1, cards - copies, more);
        }
    }
    return end;
}

static draw *list_draws(draw *list, const int *left, int cards)
{
    const draw nothing = {0, 1, 0};
    list[0] = nothing;
    return cards ? add_draws(list, left, 0, cards, nothing) : list + 1;
}

static void pay(counter *c, double weight)
{
    for (int i = 0; i < c->outcomes; i++) {
        c->tally[i] += weight * c->counts[i];
        c->counts[i] = 0;
    }
}

SPECIALIZED void count_unsuited(counter *c, int players)
{
    const pr_ranking *ranking = c->spot->ranking;
    const draw *end = list_draws(c->draws, c->left, c->to_come);
    for (const draw *d = c->draws; d < end; d++) {
        unsigned values[PLAYERS];
        for (int p = 0; p < players; p++)
            values[p] = ranking->unsuited[pr_holding(c->keys[p] + d->key)];
        c->counts[pr_outcome(values, players)] += d->ways;
    }
}

/* Moves the boards made of `flush` and each of c->draws from the wrong outcome to the right. */
SPECIALIZED void recount(counter *c, const unsigned *held, draw flush, const draw *end, int players)
{
    const pr_ranking *ranking = c->spot->ranking;
    const int flush_can_hurt = ranking->flush_can_hurt;
    unsigned suited[PLAYERS], wrong[PLAYERS], right[PLAYERS];
    for (int p = 0; p < players; p++)
        suited[p] = ranking->suited[held[p] | flush.ranks];
    for (const draw *d = c->draws; d < end; d++) {
        int32_t ways = d->ways;
        for (int p = 0; p < players; p++) {
            uint64_t key = c->keys[p] + flush.key + d->key;
            wrong[p] = ranking->unsuited[pr_holding(key)];
            right[p] = flush_can_hurt ? pr_suited_value(ranking, key, held[p] | flush.ranks)
                                      : pr_larger(wrong[p], suited[p]);
        }
        c->counts[pr_outcome(wrong, players)] -= ways;
        c->counts[pr_outcome(right, players)] += ways;
    }
}

static void correct(counter *c, debt owed)
{
    const int players = c->spot->players;
    unsigned suit = owed.pattern & 3, unseen = pr_suit_of(c->stub, suit), most = 0, held[PLAYERS];
    int in_suit[RANKS], off_suit[RANKS];
    for (int p = 0; p < players; p++) {
        unsigned combo = c->spot->combos[c->run[p][0]], flags = owed.pattern >> (2 + 2 * p);
        held[p] = pr_suit_of(c->board, suit) | (flags & 1) << (combo >> 8)
                  | (flags >> 1 & 1) << (combo >> 4 & 15);
        unseen &= ~held[p];
        most = pr_larger(most, pr_count_bits(held[p]));
    }
    if ((int)most + c->to_come < 5)
        return;
    for (int rank = 0; rank < RANKS; rank++) {
        in_suit[rank] = unseen >> rank & 1;
        off_suit[rank] = c->left[rank] - in_suit[rank];
    }
    for (int cards = most < 5 ? 5 - (int)most : 0; cards <= c->to_come; cards++) {
        const draw *flushes_end = list_draws(c->suited_draws, in_suit, cards);
        const draw *end = list_draws(c->draws, off_suit, c->to_come - cards);
        for (const draw *flush = c->suited_draws; flush < flushes_end; flush++) {
            if (players == 2)
                recount(c, held, *flush, end, 2);
            else
                recount(c, held, *flush, end, players);
        }
    }
    pay(c, owed.weight);
}

/* Up to four players each pattern has its own slot; with more, a clash settles the older debt. */
static void owe(counter *c, uint32_t pattern, double weight)
{
    int slot = (int)((pattern ^ (pattern / SLOTS) * 613) % SLOTS);
    debt *owed = &c->debts[slot];
    if (owed->weight == 0) {
        c->owed[c->owed_count++] = slot;
    } else if (owed->pattern != pattern) {
        correct(c, *owed);
        owed->weight = 0;
    }
    owed->pattern = pattern;
    owed->weight += weight;
}

/* Visits each deal of the matchup's hole cards. */
static void deal(counter *c, int player, uint64_t used, const uint32_t *patterns, double weight)
{
    if (player == c->spot->players) {
        c->weight += weight;
        for (int suit = 0; suit < 4; suit++)
            owe(c, patterns[suit], weight);
        return;
    }
    for (int i = c->run[player][0]; i < c->run[player][1]; i++) {
        unsigned combo = c->spot->combos[i];
        uint64_t bits = pr_combos[combo].bits;
        uint32_t more[4];
        if (used & bits)
            continue;
        memcpy(more, patterns, sizeof more);
        more[combo >> 2 & 3] |= 4u << 2 * player;
        /* A pair's two cards are alike, so they use one flag. */
        more[combo & 3] |= (combo >> 8 == (combo >> 4 & 15) ? 4u : 8u) << 2 * player;
        deal(c, player + 1, used | bits, more, weight * c->spot->weights[i]);
    }
}

/* Returns 0 if the players would need more cards of a rank than there are. */
static int choose_matchup(counter *c, uint64_t number)
{
    for (int rank = 0; rank < RANKS; rank++)
        c->left[rank] = (int)pr_count_bits(c->spot->stub >> 4 * rank & 15);
    for (int p = c->spot->players - 1; p >= 0; p--) {
        unsigned combo;
        c->run[p] = &c->run_starts[p][number % (unsigned)c->runs[p]];
        number /= (unsigned)c->runs[p];
        combo = c->spot->combos[c->run[p][0]];
        c->keys[p] = c->board.key + pr_combos[combo].key;
        if (--c->left[combo >> 8] < 0 || --c->left[combo >> 4 & 15] < 0)
            return 0;
    }
    return 1;
}

static void count_matchup(counter *c)
{
    const uint32_t patterns[4] = {c->twin[0], c->twin[1], c->twin[2], c->twin[3]};
    c->weight = 0;
    deal(c, 0, 0, patterns, 1);
    if (c->weight == 0)
        return;
    if (c->spot->players == 2)
        count_unsuited(c, 2);
    else
        count_unsuited(c, c->spot->players);
    pay(c, c->weight);
    while (c->owed_count) {
        debt *owed = &c->debts[c->owed[--c->owed_count]];
        correct(c, *owed);
        owed->weight = 0;
    }
}

static void find_runs(counter *c, int player, int limit)
{
    const pr_spot *spot = c->spot;
    int *starts = c->run_starts[player], runs = 0;
    for (int i = spot->first[player]; i < spot->first[player + 1]; i++)
        if (!runs || i - starts[runs - 1] == limit
            || spot->combos[i] >> 4 != spot->combos[i - 1] >> 4)
            starts[runs++] = i;
    starts[runs] = spot->first[player + 1];
    c->runs[player] = runs;
}

static unsigned find_twin(const counter *c, unsigned suit)
{
    unsigned twin = 0;
    while (pr_suit_of(c->board, twin) != pr_suit_of(c->board, suit)
           || pr_suit_of(c->stub, twin) != pr_suit_of(c->stub, suit))
        twin++;
    return twin;
}

int pr_count_matchups(const pr_spot *spot, int run_limit, uint64_t start, uint64_t stop,
                      double *tally)
{
    counter *c = malloc(sizeof *c);
    if (!c)
        return 0;
    c->spot = spot;
    c->tally = tally;
    c->board = pr_hand_of(spot->board);
    c->stub = pr_hand_of(spot->stub);
    c->to_come = pr_to_come(spot);
    c->outcomes = spot->players == 1 ? MAX_VALUE + 1 : 1 << spot->players;
    c->owed_count = 0;
    memset(c->debts, 0, sizeof c->debts);
    memset(c->counts, 0, (size_t)c->outcomes * sizeof *c->counts);
    for (unsigned suit = 0; suit < 4; suit++)
        c->twin[suit] = find_twin(c, suit);
    for (int p = 0; p < spot->players; p++)
        find_runs(c, p, run_limit);
    for (uint64_t number = start; number < stop; number++)
        if (choose_matchup(c, number))
            count_matchup(c);
    free(c);
    return 1;
}
