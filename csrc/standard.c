/* The standard ranking, listed here from worst to best so that importing costs a millisecond.
 * A set of ranks is a 13-bit number; among sets of one size, the larger number is the better. */
#include "evaluator.h"

enum { VALUES = 7462, WHEEL = 0x100F };

static pr_ranking standard;
static uint8_t examples[VALUES][5];
static size_t listed;
static uint8_t rank_of_letter[256], suit_of_letter[256]; /* from 1; 0 for any other byte */

/* The next larger number with as many bits set. */
static unsigned next_set(unsigned ranks)
{
    unsigned lowest = ranks & (0 - ranks), carried = ranks + lowest;
    return ranks ? carried | ((ranks ^ carried) >> 2) / lowest : RANK_SETS;
}

static void list_hand(unsigned major, int major_copies, unsigned minor, int minor_copies,
                      int suited)
{
    uint8_t *cards = examples[listed++];
    for (int rank = 0, place = 0; rank < RANKS; rank++) {
        int copies = major >> rank & 1 ? major_copies : minor >> rank & 1 ? minor_copies : 0;
        for (; copies; copies--, place++)
            cards[place] = (uint8_t)(rank * 4 + (suited ? 0 : place % 4));
    }
}

/* Hands of `majors` ranks held `copies` times each, with `minors` other ranks to break ties. */
static void list_groups(int majors, int copies, int minors, int minor_copies)
{
    for (unsigned major = (1u << majors) - 1; major < RANK_SETS; major = next_set(major))
        for (unsigned minor = (1u << minors) - 1; minor < RANK_SETS; minor = next_set(minor))
            if (!(major & minor))
                list_hand(major, copies, minor, minor_copies, 0);
}

static void list_unconnected(int suited)
{
    for (unsigned ranks = 31; ranks < RANK_SETS; ranks = next_set(ranks))
        if (ranks != WHEEL && ranks != 31 * (ranks & (0 - ranks)))
            list_hand(ranks, 1, 0, 0, suited);
}

static void list_straights(int suited)
{
    list_hand(WHEEL, 1, 0, 0, suited);
    for (unsigned ranks = 31; ranks < RANK_SETS; ranks <<= 1)
        list_hand(ranks, 1, 0, 0, suited);
}

static void number_letters(uint8_t *numbers, const char *letters, int count)
{
    for (int i = 0; letters[i]; i++)
        numbers[(uint8_t)letters[i]] = (uint8_t)(1 + i % count);
}

void pr_init_standard(void)
{
    static uint16_t values[VALUES];
    list_unconnected(0);     /* high card */
    list_groups(1, 2, 3, 1); /* one pair */
    list_groups(2, 2, 1, 1); /* two pair */
    list_groups(1, 3, 2, 1); /* three of a kind */
    list_straights(0);
    list_unconnected(1);     /* flush */
    list_groups(1, 3, 1, 2); /* full house */
    list_groups(1, 4, 1, 1); /* four of a kind */
    list_straights(1);
    for (int i = 0; i < VALUES; i++)
        values[i] = (uint16_t)(i + 1);
    pr_compile(&standard, ((uint64_t)1 << CARDS) - 1, (const uint8_t *)examples, values, VALUES);
    number_letters(rank_of_letter, "23456789TJQKA23456789tjqka", RANKS);
    number_letters(suit_of_letter, "cdhsCDHS", 4);
}

const pr_ranking *pr_standard(void)
{
    return &standard;
}

const uint8_t *pr_standard_example(unsigned value)
{
    return examples[(value - 1) % VALUES];
}

int pr_read_cards(const char *text, size_t length, uint8_t *cards, int room)
{
    int count = 0;
    for (size_t at = 0; at < length; at++) {
        int rank, suit;
        if (text[at] == ' ')
            continue;
        if (count == room || at + 1 == length)
            return -1;
        rank = rank_of_letter[(uint8_t)text[at]];
        suit = suit_of_letter[(uint8_t)text[++at]];
        if (!rank || !suit)
            return -1;
        cards[count++] = (uint8_t)((rank - 1) * 4 + suit - 1);
    }
    return count;
}
