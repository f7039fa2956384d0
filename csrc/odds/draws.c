/* The tables of combos, and the numbering of the ways to draw from the stub. */
#include "odds.h"

pr_hand pr_combos[COMBO_IDS];
uint64_t pr_ways[MAX_HOLE + 1][CARDS + 1];

void pr_init_odds(void)
{
    for (unsigned high = 0; high < CARDS; high++)
        for (unsigned low = 0; low < high; low++)
            pr_combos[pr_combo(high, low)] = pr_join(pr_cards[high], pr_cards[low]);
    for (int size = 0; size <= CARDS; size++) {
        pr_ways[0][size] = 1;
        for (int count = 1; size && count <= MAX_HOLE; count++)
            pr_ways[count][size] = pr_ways[count][size - 1] + pr_ways[count - 1][size - 1];
    }
}

int pr_list_cards(uint64_t mask, pr_hand *cards)
{
    int size = 0;
    for (int card = 0; card < CARDS; card++)
        if (mask >> card & 1)
            cards[size++] = pr_cards[card];
    return size;
}

pr_hand pr_nth_draw(const pr_hand *cards, int size, int count, uint64_t number)
{
    pr_hand drawn = {0, 0};
    for (; count; count--) {
        while (pr_ways[count][--size] > number)
            continue;
        number -= pr_ways[count][size];
        drawn = pr_join(drawn, cards[size]);
    }
    return drawn;
}
