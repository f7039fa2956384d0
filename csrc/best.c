/* The best five of a player's hole cards and a board, high or low, in any flop game. */
#include "evaluator.h"

enum { SEVENS_OF_ELEVEN = 330, THREES_OF_SIX = 20, TWOS_OF_SIX = 15 };

uint16_t pr_lows[RANK_SETS];

/* Among sets of five ranks the smaller number is the better low. Any other set is worth what it
 * is without its top rank. */
void pr_init_lows(void)
{
    unsigned value = BEST_LOW;
    for (unsigned ranks = 1, top = 1; ranks < RANK_SETS; ranks++) {
        top = ranks == 2 * top ? ranks : top;
        pr_lows[ranks] = (uint16_t)(pr_count_bits(ranks) == 5 ? value-- : pr_lows[ranks - top]);
    }
}

/* Lists each way to add `count` of the cards to `so_far`; returns the list's end. */
static pr_hand *choose(pr_hand *end, const pr_hand *cards, int size, int count, pr_hand so_far)
{
    if (!count)
        *end++ = so_far;
    else if (count == 1)
        for (int i = 0; i < size; i++)
            *end++ = pr_join(so_far, cards[i]);
    else
        for (int i = count - 1; i < size; i++)
            end = choose(end, cards, i, count - 1, pr_join(so_far, cards[i]));
    return end;
}

static pr_hand all_of(const pr_hand *cards, int size)
{
    pr_hand hand = {0, 0};
    for (int i = 0; i < size; i++)
        hand = pr_join(hand, cards[i]);
    return hand;
}

static inline unsigned value_of(const pr_ranking *ranking, int qualifier, pr_hand hand)
{
    return qualifier ? pr_low_value(hand, qualifier) : pr_value(ranking, hand);
}

/* The tables know the best five of up to seven cards, so more than that are tried in sevens. */
static unsigned best_of_any(const pr_ranking *ranking, int qualifier, const pr_hand *cards,
                            int size)
{
    pr_hand none = {0, 0}, sevens[SEVENS_OF_ELEVEN], *end;
    unsigned best = 0;
    if (size <= 7 || qualifier)
        return size < 5 ? 0 : value_of(ranking, qualifier, all_of(cards, size));
    for (end = choose(sevens, cards, size, 7, none); end > sevens;)
        best = pr_larger(best, pr_value(ranking, *--end));
    return best;
}

/* Whether some suit has two of the hole cards and three of the board: see pr_flush_flags. */
static int omaha_flush(const pr_hand *cards, int hole, int board)
{
    const uint64_t own = all_of(cards, hole).key >> 48;
    const uint64_t shared = all_of(cards + hole, board).key >> 48;
    return ((own + 0x6666) & (shared + 0x5555) & 0x8888) != 0;
}

/* Omaha's usual case has loops of its own, which look only at ranks. */
static inline unsigned omaha_without_flush(const pr_ranking *ranking, const pr_hand *cards,
                                           int hole, int board)
{
    const pr_hand *shared = cards + hole;
    uint64_t twos[TWOS_OF_SIX];
    unsigned best = 0;
    int count = 0;
    for (int b = 1; b < hole; b++)
        for (int a = 0; a < b; a++)
            twos[count++] = cards[a].key + cards[b].key;
    for (int c = 2; c < board; c++)
        for (int b = 1; b < c; b++)
            for (int a = 0; a < b; a++) {
                const uint64_t three = shared[a].key + shared[b].key + shared[c].key;
                for (int i = 0; i < count; i++)
                    best = pr_larger(best, ranking->unsuited[pr_holding(three + twos[i])]);
            }
    return best;
}

unsigned pr_best(const pr_ranking *ranking, int qualifier, const pr_hand *cards, int hole,
                 int board, int must_play)
{
    pr_hand none = {0, 0}, own[THREES_OF_SIX], shared[THREES_OF_SIX], *own_end, *shared_end;
    unsigned best = 0;
    if (must_play == ANY_NUMBER)
        return best_of_any(ranking, qualifier, cards, hole + board);
    if (must_play == 2 && !qualifier && !omaha_flush(cards, hole, board))
        return hole == 4 ? omaha_without_flush(ranking, cards, 4, board)
                         : omaha_without_flush(ranking, cards, hole, board);
    own_end = choose(own, cards, hole, must_play, none);
    shared_end = choose(shared, cards + hole, board, 5 - must_play, none);
    for (const pr_hand *common = shared; common < shared_end; common++)
        for (const pr_hand *mine = own; mine < own_end; mine++)
            best = pr_larger(best, value_of(ranking, qualifier, pr_join(*mine, *common)));
    return best;
}
