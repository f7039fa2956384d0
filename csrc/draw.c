/* The unbiased draw of poker_rules/cards/_deck.py, which explains it, for one deck or less. */
#include <string.h>

#include "evaluator.h"

/* A number is 32-bit limbs, the lowest first. */
enum { LIMBS = MOST_RANDOM_BYTES / 4 + 2 };

static unsigned divide(uint32_t *number, int limbs, unsigned divisor)
{
    uint64_t rest = 0;
    while (limbs--) {
        rest = rest << 32 | number[limbs];
        number[limbs] = (uint32_t)(rest / divisor);
        rest %= divisor;
    }
    return (unsigned)rest;
}

/* Divides by each size of the deck in turn. Returns the quotient, which is known to be small. */
static uint32_t take_digits(uint32_t *number, int size, int count, uint8_t *digits)
{
    for (int i = 0, limbs = LIMBS; i < count;) {
        /* Five sizes multiply to less than 2^32, so one long division serves them all. */
        const int end = i + 5 < count ? i + 5 : count;
        unsigned base = 1, rest;
        for (int j = i; j < end; j++)
            base *= (unsigned)(size - j);
        while (limbs > 1 && !number[limbs - 1])
            limbs--;
        for (rest = divide(number, limbs, base); i < end; i++) {
            digits[i] = (uint8_t)(rest % (unsigned)(size - i));
            rest /= (unsigned)(size - i);
        }
    }
    return number[0];
}

/* Whether the number lies in the last, incomplete run. One more than the greatest number, a power
 * of two, then has the same quotient. */
static int in_last_run(uint32_t quotient, int length, int size, int count)
{
    uint32_t beyond[LIMBS] = {0};
    uint8_t unused[CARDS];
    beyond[length / 4] = (uint32_t)1 << 8 * (length % 4);
    return quotient == take_digits(beyond, size, count, unused);
}

int pr_draw(int size, int count, const uint8_t *bytes, int length, uint8_t *places)
{
    uint32_t number[LIMBS] = {0}, quotient;
    uint8_t deck[2 * CARDS] = {0};
    for (int i = 0; i < length; i++)
        number[i / 4] |= (uint32_t)bytes[length - 1 - i] << 8 * (i % 4);
    quotient = take_digits(number, size, count, places);
    /* The first byte is spare, so the last run lies among the numbers that begin with 255. */
    if (length && bytes[0] == 255 && in_last_run(quotient, length, size, count))
        return 0;
    for (int i = 0; i < CARDS; i++)
        deck[i] = (uint8_t)i;
    for (int i = 0; i < count; i++) {
        uint8_t *taken = deck + places[i];
        places[i] = *taken;
        memmove(taken, taken + 1, CARDS);
    }
    return 1;
}
