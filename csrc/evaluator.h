/* The evaluator's inside, shared by every file that ranks hands.
 *
 * Unless five cards share a suit, only the ranks matter. A hand counts them in base 5, as two
 * numbers: deuce to eight, and nine to ace. Two small tables turn the pair into a gapless index
 * of the 76,155 ways to hold at most seven ranks. One table would save a load but take 2 GB, and
 * a searched hash would need constants that nobody can check. */
#ifndef PR_EVALUATOR_H
#define PR_EVALUATOR_H

#include <stddef.h>
#include <stdint.h>

#include "api.h"

/* Compiled afresh for each caller, so that a constant such as the number of players folds in. */
#ifdef __GNUC__
#define SPECIALIZED static inline __attribute__((always_inline))
#else
#define SPECIALIZED static inline
#endif

enum {
    RANKS = 13,
    CARDS = 52,
    RANK_SETS = 1 << RANKS,
    LOW_RANKS = 7,
    LOW_KEYS = 78125,  /* 5^7 */
    HIGH_KEYS = 15625, /* 5^6 */
    HOLDINGS = 76155,
    BEST_LOW = 1287, /* 13 choose 5 */
    MAX_HOLE = 6,
    MOST_RANDOM_BYTES = 32, /* 52! takes 30, with the spare one */
    ANY_NUMBER = -1 /* of hole cards may play */
};

struct pr_ranking {
    uint64_t deck;               /* as pr_hand.bits */
    uint64_t deck_mask;          /* bit i is card i */
    int flush_can_hurt;          /* as in lowball, where five of a suit may best be broken up */
    uint16_t unsuited[HOLDINGS]; /* the best five of these ranks */
    uint16_t suited[RANK_SETS];  /* the best five of these ranks in one suit */
};

/* Some cards. Both fields of disjoint hands add, so a board is summed once for all players. */
typedef struct {
    uint64_t key;  /* low ranks in bits 0-31, high ranks in 32-47, a count a suit in 48-63 */
    uint64_t bits; /* bit 16 * suit + rank */
} pr_hand;

extern pr_hand pr_cards[256]; /* by byte; what is not a card has a bit that no deck has */
extern uint16_t pr_low_index[LOW_KEYS];
extern uint32_t pr_high_index[HIGH_KEYS];
extern uint16_t pr_lows[RANK_SETS]; /* the best low of these ranks, the ace being bit 0 */

static inline pr_hand pr_join(pr_hand a, pr_hand b)
{
    a.key += b.key;
    a.bits += b.bits;
    return a;
}

static inline uint32_t pr_holding(uint64_t key)
{
    return pr_low_index[(uint32_t)key] + pr_high_index[(uint16_t)(key >> 32)];
}

/* Adding three to each suit's count carries into its top bit from five cards up. */
static inline unsigned pr_flush_flags(uint64_t key)
{
    return ((unsigned)(key >> 48) + 0x3333) & 0x8888;
}

/* The ranks held in the suit that has five cards or more. */
static inline unsigned pr_flush_ranks(pr_hand hand)
{
    unsigned flags = pr_flush_flags(hand.key);
    int suit = (flags > 0x8) + (flags > 0x80) + (flags > 0x800);
    return (uint16_t)(hand.bits >> 16 * suit);
}

static inline unsigned pr_larger(unsigned a, unsigned b)
{
    return a > b ? a : b;
}

/* The value of the ranks in `key` when those in `suited` share a suit and the rest do not. */
unsigned pr_suited_value(const pr_ranking *ranking, uint64_t key, unsigned suited);

/* The value of five to seven cards that are known to be distinct. */
static inline unsigned pr_value(const pr_ranking *ranking, pr_hand hand)
{
    if (pr_flush_flags(hand.key))
        return pr_suited_value(ranking, hand.key, pr_flush_ranks(hand));
    return ranking->unsuited[pr_holding(hand.key)];
}

/* The value of five to seven bytes, or 0. A repeated card carries in the sum, not in the union. */
static inline unsigned pr_checked_value(const pr_ranking *ranking, const uint8_t *cards,
                                        size_t count)
{
    pr_hand hand = {0, 0};
    uint64_t seen = 0;
    for (size_t i = 0; i < count; i++) {
        pr_hand card = pr_cards[cards[i]];
        hand = pr_join(hand, card);
        seen |= card.bits;
    }
    return (seen ^ hand.bits) | (seen & ~ranking->deck) ? 0 : pr_value(ranking, hand);
}

/* The value of the best five different ranks up to the qualifier, the ace low; or 0. */
static inline unsigned pr_low_value(pr_hand hand, int qualifier)
{
    unsigned ranks = (unsigned)(hand.bits | hand.bits >> 32);
    ranks = (uint16_t)(ranks | ranks >> 16);
    return pr_lows[(ranks << 1 | ranks >> (RANKS - 1)) & ((1u << qualifier) - 1)];
}

/* The best high of distinct hole cards and the board that follows them in `cards`, or with a
 * qualifier the best low. It is 0 if no such five can be played. */
unsigned pr_best(const pr_ranking *ranking, int qualifier, const pr_hand *cards, int hole,
                 int board, int must_play);

/* Reads only the plainest spelling, "As Kd" or "AsKd", into at most `room` cards. Returns how
 * many, or -1 for any other text. */
int pr_read_cards(const char *text, size_t length, uint8_t *cards, int room);

/* The places in a deck of `size` of the first `count` cards of the shuffle that a big-endian random
 * number picks. Returns 0 if that number must be rejected. */
int pr_draw(int size, int count, const uint8_t *bytes, int length, uint8_t *places);

static inline unsigned pr_count_bits(uint64_t bits)
{
    bits -= bits >> 1 & 0x5555555555555555u;
    bits = (bits & 0x3333333333333333u) + (bits >> 2 & 0x3333333333333333u);
    return (unsigned)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0Fu) * 0x0101010101010101u >> 56);
}

/* The cards whose bits are set, bit i being card i. */
pr_hand pr_hand_of(uint64_t mask);

void pr_init_standard(void);
void pr_init_lows(void);
void pr_init_many(void);
void pr_init_odds(void);

#endif
