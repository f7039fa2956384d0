/* Builds the tables of any ranking. evaluator.h explains the index. */
#include "evaluator.h"

pr_hand pr_cards[256];
uint16_t pr_low_index[LOW_KEYS];
uint32_t pr_high_index[HIGH_KEYS];

static void init_cards(void)
{
    uint64_t digit = 1;
    for (int rank = 0; rank < RANKS; rank++, digit *= 5) {
        if (rank == LOW_RANKS)
            digit = (uint64_t)1 << 32;
        for (int suit = 0; suit < 4; suit++) {
            pr_cards[rank * 4 + suit].key = digit + ((uint64_t)1 << (48 + 4 * suit));
            pr_cards[rank * 4 + suit].bits = (uint64_t)1 << (16 * suit + rank);
        }
    }
    for (int byte = CARDS; byte < 256; byte++)
        pr_cards[byte].bits = (uint64_t)1 << RANKS;
}

static unsigned digit_sum(unsigned digits)
{
    unsigned sum = 0;
    for (; digits; digits /= 5)
        sum += digits % 5;
    return sum;
}

/* Numbers every way to add `cards` low cards of the ranks from `digit` up; returns the next. */
static unsigned number_low_keys(unsigned key, unsigned digit, int cards, unsigned next)
{
    if (!cards) {
        pr_low_index[key] = (uint16_t)next;
        return next + 1;
    }
    for (int copies = 0; digit < LOW_KEYS && copies <= 4 && copies <= cards; copies++)
        next = number_low_keys(key + (unsigned)copies * digit, digit * 5, cards - copies, next);
    return next;
}

/* Low keys are numbered fewest cards first, so those that fit beside a high key form one run. */
static void init_index(void)
{
    unsigned at_most[8], next = 0;
    for (int cards = 0; cards <= 7; cards++)
        at_most[cards] = next = number_low_keys(0, 1, cards, next);
    next = 0;
    for (unsigned key = 0; key < HIGH_KEYS; key++) {
        unsigned cards = digit_sum(key);
        if (cards <= 7) {
            pr_high_index[key] = next;
            next += at_most[7 - cards];
        }
    }
}

void pr_init(void)
{
    static int done;
    if (done)
        return;
    init_cards();
    init_index();
    pr_init_standard();
    pr_init_lows();
    pr_init_many();
    pr_init_odds();
    done = 1;
}

/* Visits every holding of `size` ranks, in `held`: each is worth its best with one card less. */
static void extend_unsuited(pr_ranking *ranking, int *held, int count, int size, uint64_t key)
{
    if (count == size) {
        unsigned best = 0;
        for (int i = 0; i < size; i++)
            best = pr_larger(best, ranking->unsuited[pr_holding(key - pr_cards[4 * held[i]].key)]);
        ranking->unsuited[pr_holding(key)] = (uint16_t)best;
        return;
    }
    for (int rank = count ? held[count - 1] : 0; rank < RANKS; rank++) {
        held[count] = rank;
        if (count < 4 || held[count - 4] != rank)
            extend_unsuited(ranking, held, count + 1, size, key + pr_cards[4 * rank].key);
    }
}

static void extend_suited(pr_ranking *ranking)
{
    for (unsigned ranks = 0; ranks < RANK_SETS; ranks++) {
        unsigned best = ranking->suited[ranks];
        for (unsigned rest = ranks; rest; rest &= rest - 1)
            best = pr_larger(best, ranking->suited[ranks ^ (rest & (0 - rest))]);
        ranking->suited[ranks] = (uint16_t)best;
    }
}

static pr_hand five_cards(const uint8_t *cards)
{
    pr_hand hand = {0, 0};
    for (int i = 0; i < 5; i++)
        hand = pr_join(hand, pr_cards[cards[i]]);
    return hand;
}

pr_hand pr_hand_of(uint64_t mask)
{
    pr_hand hand = {0, 0};
    for (int card = 0; mask; card++, mask >>= 1)
        if (mask & 1)
            hand = pr_join(hand, pr_cards[card]);
    return hand;
}

size_t pr_ranking_size(void)
{
    return sizeof(pr_ranking);
}

void pr_compile(pr_ranking *ranking, uint64_t deck, const uint8_t *hands, const uint16_t *values,
                size_t count)
{
    int held[7];
    for (size_t i = 0; i < count; i++) {
        pr_hand hand = five_cards(hands + 5 * i);
        if (pr_flush_flags(hand.key))
            ranking->suited[pr_flush_ranks(hand)] = values[i];
        else
            ranking->unsuited[pr_holding(hand.key)] = values[i];
    }
    for (size_t i = 0; i < count; i++)
        if (ranking->unsuited[pr_holding(five_cards(hands + 5 * i).key)] > values[i])
            ranking->flush_can_hurt = 1;
    extend_unsuited(ranking, held, 0, 6, 0);
    extend_unsuited(ranking, held, 0, 7, 0);
    extend_suited(ranking);
    ranking->deck = pr_hand_of(deck).bits;
    ranking->deck_mask = deck;
}

int pr_flush_can_hurt(const pr_ranking *ranking)
{
    return ranking->flush_can_hurt;
}

/* The slow, sure way: the best hand that is left when any one card is dropped. */
static unsigned best_without_one(const pr_ranking *ranking, uint64_t key, unsigned suited)
{
    unsigned best = 0, digits = (uint32_t)key + (uint16_t)(key >> 32) * (unsigned)LOW_KEYS;
    for (int rank = 0; rank < RANKS; rank++, digits /= 5) {
        uint64_t rest = key - pr_cards[4 * rank].key;
        unsigned in_suit = suited >> rank & 1;
        if (in_suit)
            best = pr_larger(best, pr_suited_value(ranking, rest, suited ^ 1u << rank));
        if (digits % 5 > in_suit)
            best = pr_larger(best, pr_suited_value(ranking, rest, suited));
    }
    return best;
}

static unsigned count_cards(uint64_t key)
{
    return digit_sum((uint32_t)key) + digit_sum((uint16_t)(key >> 32));
}

unsigned pr_suited_value(const pr_ranking *ranking, uint64_t key, unsigned suited)
{
    if (!ranking->flush_can_hurt || pr_count_bits(suited) < 5)
        return pr_larger(ranking->suited[suited], ranking->unsuited[pr_holding(key)]);
    return count_cards(key) == 5 ? ranking->suited[suited] : best_without_one(ranking, key, suited);
}
