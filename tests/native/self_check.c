/* Checks the C back end with no Python, so that it can run under an emulator.
 *
 * It ranks every hand of five cards against the textbook counts, and with any argument every hand
 * of seven too. It compares the odds with a plain loop. Then it prints a digest of a sample, which
 * no platform may change. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "odds.h"

#define CHECK(claim)                                                                               \
    do {                                                                                           \
        if (!(claim)) {                                                                            \
            printf("line %d: not so: %s\n", __LINE__, #claim);                                     \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

enum { CATEGORIES = 9, ROWS = 1000 };

/* From high card to straight flush: the distinct values, and the hands that have them. */
static const int values_in[CATEGORIES] = {1277, 2860, 858, 858, 10, 1277, 156, 156, 10};
static const long of_five[CATEGORIES] = {1302540, 1098240, 123552, 54912, 10200,
                                         5108,    3744,    624,    40};
static const long of_seven[CATEGORIES] = {23294460, 58627800, 31433400, 6461620, 6180020,
                                          4047644,  3473184,  224848,   41584};

static long hands_with[MAX_VALUE + 1];
static uint8_t cards[7], rows[ROWS][7];
static uint64_t masks[ROWS];
static size_t waiting;

/* The two forms of a batch must agree, on the vector path and off it. */
static void rank_batch(void)
{
    static uint16_t values[ROWS], others[ROWS];
    static int vector;
    vector = !vector;
    CHECK(pr_rank_many(pr_standard(), (uint8_t *)rows, 7, waiting, values, vector) == waiting);
    CHECK(pr_rank_many(pr_standard(), (uint8_t *)masks, 8, waiting, others, !vector) == waiting);
    CHECK(!memcmp(values, others, waiting * sizeof *values));
    while (waiting)
        hands_with[values[--waiting]]++;
}

static void visit_five(uint64_t mask)
{
    int value = pr_rank_one(pr_standard(), cards, 5);
    CHECK(value == pr_standard_rank_bits((double)mask, 5));
    hands_with[value]++;
}

static void visit_seven(uint64_t mask)
{
    memcpy(rows[waiting], cards, 7);
    masks[waiting++] = mask;
    if (waiting == ROWS)
        rank_batch();
}

static void each_hand(int size, int card, uint64_t mask, void (*visit)(uint64_t))
{
    for (; card < CARDS; card++) {
        cards[size - 1] = (uint8_t)card;
        if (size == 1)
            visit(mask | (uint64_t)1 << card);
        else
            each_hand(size - 1, card + 1, mask | (uint64_t)1 << card, visit);
    }
}

static void check_counts(const long *expected, int distinct)
{
    for (int category = 0, value = 1; category < CATEGORIES; category++) {
        long hands = 0;
        for (int i = 0; i < values_in[category]; i++, value++) {
            hands += hands_with[value];
            distinct -= hands_with[value] > 0;
            hands_with[value] = 0;
        }
        CHECK(hands == expected[category]);
    }
    CHECK(distinct == 0);
}

/* Ah Kh against Qs Qd. */
static const uint64_t first = (uint64_t)1 << 50 | (uint64_t)1 << 46;
static const uint64_t second = (uint64_t)1 << 43 | (uint64_t)1 << 41;
static double boards_won_by[4];

static void visit_board(uint64_t board)
{
    if (!(board & (first | second))) {
        int one = pr_standard_rank_seven_bits((double)(board | first));
        int other = pr_standard_rank_seven_bits((double)(board | second));
        boards_won_by[(one >= other) + 2 * (other >= one)]++;
    }
}

static double check_odds(void)
{
    const uint16_t combos[2] = {(uint16_t)pr_combo(50, 46), (uint16_t)pr_combo(43, 41)};
    const double weights[2] = {1, 1}, faint[2] = {0.3, 0.7};
    pr_spot spot = {pr_standard(), 0, ((uint64_t)1 << CARDS) - 1, 2, {0, 1, 2}, combos, weights};
    double counted[4] = {0}, swept[4] = {0}, sampled[4] = {0}, squares[4] = {0}, share;
    uint64_t patience = 1;
    each_hand(5, 0, 0, visit_board);
    CHECK(pr_count_matchups(&spot, 16, 0, 1, counted) && pr_sweep_boards(&spot, swept));
    for (int winners = 1; winners < 4; winners++)
        CHECK(counted[winners] == boards_won_by[winners] && swept[winners] == counted[winners]);
    CHECK(pr_sample(&spot, 7, 0, 1000000, &patience, sampled, NULL) == 1000000);
    share = sampled[1] / 1000000 - counted[1] / 1712304;
    CHECK(-0.002 < share && share < 0.002); /* four standard errors */
    spot.weights = faint;
    CHECK(pr_sample(&spot, 7, 0, 10000, &patience, sampled, squares) == 10000);
    return sampled[1] + squares[2];
}

int main(int count, char **arguments)
{
    const int every_hand = count > 1 && *arguments[1];
    pr_init();
    each_hand(5, 0, 0, visit_five);
    check_counts(of_five, 7462);
    each_hand(7, every_hand ? 0 : CARDS / 2, 0, visit_seven);
    rank_batch();
    if (every_hand)
        check_counts(of_seven, 4824);
    CHECK(pr_standard_rank_text("As Ks Qs Js Ts", 14) == MAX_VALUE);
    CHECK(pr_standard_rank_text("As Ks Qs Js T\xe9", 14) == 0);
    printf("%.17g\n", check_odds());
    return 0;
}
