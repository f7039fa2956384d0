/* What the ways to work out odds share. */
#ifndef PR_ODDS_H
#define PR_ODDS_H

#include "evaluator.h"
#include "odds/api.h"

enum { PLAYERS = 10, COMBOS = 1326, COMBO_IDS = RANKS << 8, MAX_VALUE = 7462 };

/* A combo is two cards: their ranks in four bits each, higher first, then their suits in two. */
extern pr_hand pr_combos[COMBO_IDS];

static inline unsigned pr_combo(unsigned high, unsigned low)
{
    return high >> 2 << 8 | low >> 2 << 4 | (high & 3) << 2 | (low & 3);
}

static inline unsigned pr_high_card(unsigned combo)
{
    return combo >> 8 << 2 | (combo >> 2 & 3);
}

static inline unsigned pr_low_card(unsigned combo)
{
    return (combo >> 4 & 15) << 2 | (combo & 3);
}

/* The ranks that some cards have in one suit. */
static inline unsigned pr_suit_of(pr_hand hand, unsigned suit)
{
    return (uint16_t)(hand.bits >> 16 * suit);
}

static inline int pr_to_come(const pr_spot *spot)
{
    return 5 - (int)pr_count_bits(spot->board);
}

/* Lists the cards whose bits are set; returns how many. */
int pr_list_cards(uint64_t mask, pr_hand *cards);

/* There are pr_ways[count][size] ways to draw `count` cards of `size`, numbered from 0. */
extern uint64_t pr_ways[MAX_HOLE + 1][CARDS + 1];
pr_hand pr_nth_draw(const pr_hand *cards, int size, int count, uint64_t number);

/* Tallies one deal of a game other than hold'em, and its weight's square if that is wanted. */
void pr_show_down(const pr_spot *spot, const pr_hand *holes, pr_hand board, double weight,
                  double *tally, double *squares);

/* The tally's entry for a showdown in hold'em. It has no branch, since none could be predicted. */
static inline unsigned pr_outcome(const unsigned *values, int players)
{
    unsigned best = 0, winners = 0;
    for (int p = 0; p < players; p++)
        best = pr_larger(best, values[p]);
    for (int p = 0; p < players; p++)
        winners |= (unsigned)(values[p] == best) << p;
    return players == 1 ? best : winners;
}

#endif
