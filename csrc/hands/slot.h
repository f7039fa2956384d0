/* What the batch kernel's files share. */
#ifndef PR_SLOT_H
#define PR_SLOT_H

#include "evaluator.h"

#include "hands/api.h"

enum { PREFLOP, FLOP, TURN, RIVER, STREETS };
enum { MASKED = -2, FOLD = -1, CHECK_OR_CALL = 0 };

static inline int64_t least(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t most(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline unsigned only(int seat)
{
    return 1u << seat;
}

static inline int has(unsigned seats, int seat)
{
    return seats >> seat & 1;
}

static inline int several(unsigned seats)
{
    return (seats & (seats - 1)) != 0;
}

static inline int lowest(unsigned seats)
{
#ifdef __GNUC__
    return __builtin_ctz(seats);
#else
    return (int)pr_count_bits(~seats & (seats - 1));
#endif
}

/* The first of these seats clockwise from a seat, which itself comes last. */
static inline int left_of(int seat, unsigned seats)
{
    unsigned later = seats & ~1u << seat;
    return lowest(later ? later : seats);
}

static inline int board_size(int street)
{
    return street == PREFLOP ? 0 : street + 2;
}

static inline pr_move *recent_move(const pr_batch *batch, size_t index, size_t step)
{
    return batch->recent + step % PR_RECENT * batch->row + index;
}

/* A slot's last move is 1 back. */
static inline pr_move move_back(const pr_batch *batch, size_t index, size_t back)
{
    const pr_slot *hand = &batch->slots[index];
    if (back > PR_RECENT)
        return hand->early[hand->moves - back];
    return *recent_move(batch, index, hand->steps - back);
}

/* Pays the pots into the stacks. */
void pr_settle(const pr_game *game, pr_slot *hand);

#endif
