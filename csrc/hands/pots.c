/* The end of a hand: the showdown, the main and side pots, and the odd chips. */
#include "hands/slot.h"

/* The value of each live hand on the whole board. */
static void rank_hands(const pr_game *game, const pr_slot *hand, unsigned *values)
{
    const uint8_t *cards = hand->deal.cards;
    pr_hand board = {0, 0};
    for (int place = 0; place < 5; place++)
        board = pr_join(board, pr_cards[cards[2 * game->seats + place]]);
    for (unsigned live = hand->live; live; live &= live - 1) {
        int seat = lowest(live);
        pr_hand hole = pr_join(pr_cards[cards[2 * seat]], pr_cards[cards[2 * seat + 1]]);
        values[seat] = pr_value(game->ranking, pr_join(board, hole));
    }
}

static unsigned best_of(const pr_game *game, unsigned eligible, const unsigned *values)
{
    unsigned best = 0, winners = 0;
    for (int seat = 0; seat < game->seats; seat++)
        best = pr_larger(best, has(eligible, seat) * values[seat]);
    for (int seat = 0; seat < game->seats; seat++)
        winners |= (unsigned)(values[seat] == best) << seat;
    return winners & eligible;
}

/* TDA 2024 rule 20-A: odd chips go one each to the winners nearest the button's left. */
static void award(pr_slot *hand, int64_t pot, unsigned winners)
{
    int64_t ways = pr_count_bits(winners);
    int seat = hand->deal.button;
    for (int64_t place = 0; place < ways; place++) {
        seat = left_of(seat, winners);
        hand->stacks[seat] += pot / ways + (place < pot % ways);
    }
}

/* Pots are cut only at the totals of live players, and each is split by itself (TDA 2024 rule 21).
 * An uncalled bet is the last of them, which only its owner can win. */
static void award_each_pot(const pr_game *game, pr_slot *hand, const unsigned *values)
{
    int64_t unawarded[PR_SEATS] = {0};
    for (int seat = 0; seat < game->seats; seat++)
        unawarded[seat] = hand->deal.stacks[seat] - hand->stacks[seat];
    /* The big-blind ante is in the main pot, and is no part of that player's total. */
    int64_t pot = hand->dead;
    unawarded[hand->big_blind] -= hand->dead;

    for (unsigned eligible = hand->live; eligible; pot = 0) {
        unsigned winners = best_of(game, eligible, values);
        int64_t layer = INT64_MAX;
        for (int seat = 0; seat < game->seats; seat++)
            layer = least(layer, has(eligible, seat) ? unawarded[seat] : layer);
        for (int seat = 0; seat < game->seats; seat++) {
            int64_t chips = least(layer, unawarded[seat]);
            pot += chips;
            unawarded[seat] -= chips;
            eligible &= ~((unsigned)!unawarded[seat] << seat);
        }
        award(hand, pot, winners);
    }
}

void pr_settle(const pr_game *game, pr_slot *hand)
{
    unsigned values[PR_SEATS] = {0};
    if (several(hand->live))
        rank_hands(game, hand, values);
    if (hand->live == hand->active) /* nobody is all-in */
        award(hand, hand->pot, best_of(game, hand->live, values));
    else
        award_each_pot(game, hand, values);
}
