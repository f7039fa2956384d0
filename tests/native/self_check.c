/* Checks the C back end with no Python, so that it can run under an emulator.
 *
 * It ranks every hand of five cards against the textbook counts, and with any argument every hand
 * of seven too. It compares Omaha's ranks and the odds with plain loops, and plays hands in a
 * batch. Then it prints digests of samples, shuffles and payoffs, which no platform may change. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hands/slot.h"
#include "odds/odds.h"

#define CHECK(claim)                                                                               \
    do {                                                                                           \
        if (!(claim)) {                                                                            \
            printf("line %d: not so: %s\n", __LINE__, #claim);                                     \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

#define DECK (((uint64_t)1 << CARDS) - 1)

enum { CATEGORIES = 9, ROWS = 1000, SEATS = 6, SLOTS = 64, FATES = 132 };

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
    unsigned value = pr_checked_value(pr_standard(), cards, 5);
    CHECK(value == pr_value(pr_standard(), pr_hand_of(mask)));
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
        unsigned one = pr_value(pr_standard(), pr_hand_of(board | first));
        unsigned other = pr_value(pr_standard(), pr_hand_of(board | second));
        boards_won_by[(one >= other) + 2 * (other >= one)]++;
    }
}

static double check_odds(void)
{
    const uint16_t combos[2] = {(uint16_t)pr_combo(50, 46), (uint16_t)pr_combo(43, 41)};
    const double weights[2] = {1, 1}, faint[2] = {0.3, 0.7};
    pr_spot spot = {pr_standard(), 0, DECK, 2, {0, 1, 2}, combos, weights, 2, ANY_NUMBER, 0, {0}};
    double counted[4] = {0}, swept[4] = {0}, sampled[10] = {0}, squares[4] = {0}, share;
    static double by_combo[COMBOS][2];
    uint64_t patience = 1;
    each_hand(5, 0, 0, visit_board);
    CHECK(pr_count_matchups(&spot, 16, 0, 1, counted) && pr_sweep_boards(&spot, swept));
    for (int winners = 1; winners < 4; winners++)
        CHECK(counted[winners] == boards_won_by[winners] && swept[winners] == counted[winners]);
    CHECK(pr_sample(&spot, 7, 0, 1000000, 1, &patience, sampled, NULL) == 1000000);
    share = sampled[1] / 1000000 - counted[1] / 1712304;
    CHECK(-0.002 < share && share < 0.002); /* four standard errors */
    CHECK(pr_sweep_combos(&spot, 0, 0, pr_ways[5][CARDS], by_combo[0]));
    share = by_combo[50 * 49 / 2 + 46][0] - (counted[1] + counted[3] / 2) / 1712304;
    CHECK(-1e-12 < share && share < 1e-12);
    CHECK(pr_sample(&spot, 7, 0, 10000, 26, &patience, sampled, NULL) == 10000);
    spot.weights = faint;
    CHECK(pr_sample(&spot, 7, 0, 10000, 1, &patience, sampled, squares) == 10000);
    return sampled[1] + sampled[8] + squares[2];
}

static unsigned next_byte(void)
{
    static uint64_t state;
    state = state * 6364136223846793005u + 1;
    return (unsigned)(state >> 56);
}

/* Omaha hands from shuffles, against the best of their sixty fives. */
static unsigned long check_omaha_ranks(void)
{
    unsigned long digest = 0;
    for (int deal = 0; deal < 20000; deal++) {
        uint8_t bytes[8], nine[9], five[9];
        pr_hand hands[9];
        unsigned best = 0;
        for (int i = 0; i < 8; i++)
            bytes[i] = (uint8_t)next_byte();
        if (!pr_draw(CARDS, 9, bytes, 8, nine))
            continue;
        for (unsigned chosen = 0; chosen < 512; chosen++) {
            size_t count = 0;
            for (int i = 0; i < 9; i++)
                if (chosen >> i & 1)
                    five[count++] = nine[i];
            if (count == 5 && pr_count_bits(chosen & 15) == 2)
                best = pr_larger(best, pr_checked_value(pr_standard(), five, 5));
        }
        for (int i = 0; i < 9; i++)
            hands[i] = pr_cards[nine[i]];
        CHECK(best && pr_best(pr_standard(), 0, hands, 4, 5, 2) == best);
        digest += best + pr_best(pr_standard(), 8, hands, 4, 5, 2);
    }
    return digest;
}

/* High-low, with a deuce on the board: both ways of counting must agree. */
static double check_omaha_odds(void)
{
    static double by_deals[2 * FATES], by_triples[2 * FATES], sampled[2 * FATES];
    const uint64_t one = first | 0x22, other = second | 0x404;
    const uint16_t combos[1] = {0};
    const double weights[1] = {0};
    const pr_spot spot = {
        pr_standard(), 1, DECK ^ (one | other | 1), 2, {0}, combos, weights, 4, 2, 8, {one, other}};
    uint64_t patience = 1;
    double digest = 0;
    pr_count_deals(&spot, 0, pr_ways[4][CARDS - 9], by_deals);
    CHECK(pr_count_by_triples(&spot, by_triples));
    CHECK(!memcmp(by_deals, by_triples, sizeof by_deals));
    CHECK(pr_sample(&spot, 7, 0, 10000, 1, &patience, sampled, NULL) == 10000);
    for (int fate = 0; fate < 2 * FATES; fate++)
        digest += fate * (by_deals[fate] + sampled[fate]);
    return digest;
}

/* Random legal play with unequal stacks: no hand may make or lose a chip. */
static unsigned long check_hands(int limit)
{
    static int64_t each[7][SLOTS], by_seat[4][SLOTS * SEATS], actions[SLOTS];
    static uint8_t done[SLOTS], live[SLOTS * SEATS];
    static int8_t holes[SLOTS * SEATS * 2], boards[SLOTS * 5];
    static pr_move recent[PR_RECENT * SLOTS];
    pr_slot slots[SLOTS] = {{0}};
    pr_batch batch = {
        .game = {.ranking = pr_standard(), .cards = CARDS, .seats = SEATS, .button = -1,
                 .small_blind = 1, .big_blind = 2, .ante = 1, .min_bet = 2, .free_fold = 1,
                 .limit = limit, .small_bet = 2, .big_bet = 4, .cap = 4},
        .size = SLOTS, .slots = slots, .recent = recent, .row = SLOTS,
        .to_act = each[0], .to_call = each[1], .min_to = each[2],
        .max_to = each[3], .pot = each[4], .street = each[5], .button = each[6],
        .starting_stacks = by_seat[0], .stacks = by_seat[1], .bets = by_seat[2],
        .payoffs = by_seat[3], .done = done, .live = live, .hole_cards = holes, .boards = boards};
    unsigned long digest = 0;
    for (int card = 0; card < CARDS; card++)
        batch.game.deck[card] = (uint8_t)card;
    for (int seat = 0; seat < SEATS; seat++)
        batch.game.stacks[seat] = (pr_stack_range){1, 1, 200};
    for (size_t slot = 0; slot < SLOTS; slot++)
        pr_batch_deal(&batch, slot, slot);
    for (int step = 0; step < 2000; step++) {
        for (int slot = 0; slot < SLOTS; slot++) {
            const int64_t choices[6] = {-1, 0, 0, 0, batch.min_to[slot], batch.max_to[slot]};
            actions[slot] = choices[next_byte() % 6];
        }
        CHECK(pr_batch_check(&batch, actions) == SLOTS && pr_batch_step(&batch, 0, SLOTS, actions));
        for (int slot = 0; slot < SLOTS; slot++) {
            int64_t sum = 0;
            for (int seat = 0; seat < SEATS; seat++)
                sum += batch.payoffs[slot * SEATS + seat];
            CHECK(sum == 0);
            digest += (unsigned long)llabs(batch.payoffs[slot * SEATS]);
        }
    }
    pr_batch_free(slots, SLOTS);
    CHECK(digest);
    return digest;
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
    CHECK(pr_read_cards("As Ks Qs Js Ts", 14, cards, 7) == 5);
    CHECK(pr_checked_value(pr_standard(), cards, 5) == MAX_VALUE);
    CHECK(pr_read_cards("As Ks Qs Js T\xe9", 14, cards, 7) == -1);
    printf("%.17g", check_odds());
    printf(" %.17g", check_omaha_odds());
    printf(" %lu", check_omaha_ranks());
    for (int limit = PR_NO_LIMIT; limit <= PR_FIXED_LIMIT; limit++)
        printf(" %lu", check_hands(limit));
    printf("\n");
    return 0;
}
