/* Ranks many hands in one call: a portable path, and an AVX2 path chosen at run time. */
#include <string.h>

#include "evaluator.h"

static pr_hand mask_bytes[7][256]; /* the cards that each byte of a mask stands for */

static unsigned mask_value(const pr_ranking *ranking, uint64_t mask)
{
    pr_hand hand = {0, 0};
    if (pr_count_bits(mask) != 7 || mask & ~ranking->deck_mask)
        return 0;
    for (int i = 0; i < 7; i++)
        hand = pr_join(hand, mask_bytes[i][(uint8_t)(mask >> 8 * i)]);
    return pr_value(ranking, hand);
}

static inline unsigned row_value(const pr_ranking *ranking, const uint8_t *row, size_t width)
{
    uint64_t mask;
    if (width == 7)
        return pr_checked_value(ranking, row, 7);
    memcpy(&mask, row, sizeof mask);
    return mask_value(ranking, mask);
}

#if defined(__x86_64__) && defined(__GNUC__) && !defined(_MSC_VER)
#include <immintrin.h>

/* Four hands a vector are checked and turned into the scalar path's keys. The look-ups stay
 * scalar, which is quicker than gathering and serves every ranking. */
#define AVX2 __attribute__((target("avx2")))
#define BY_NIBBLE(f)                                                                               \
    _mm256_broadcastsi128_si256(_mm_setr_epi8(f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7),      \
                                              f(8), f(9), f(10), f(11), f(12), f(13), f(14), f(15)))
#define COPIES(n) ((n & 1) + (n >> 1 & 1) + (n >> 2 & 1) + (n >> 3))
#define COPIES_TIMES_5(n) (5 * COPIES(n))
#define CLUBS_DIAMONDS(n) ((n & 1) + 16 * (n >> 1 & 1))
#define HEARTS_SPADES(n) ((n >> 2 & 1) + 16 * (n >> 3))

enum { BLOCK = 64 };

/* Reads 30 bytes. A byte of 64 or more shifts its bit out, which leaves too few cards. */
AVX2 static inline __m256i masks_of_bytes(const uint8_t *rows)
{
    const long long keep_lowest = (long long)0x8080808080808000u;
    __m256i bytes = _mm256_set_m128i(_mm_loadu_si128((const __m128i *)(rows + 14)),
                                     _mm_loadu_si128((const __m128i *)rows));
    __m256i masks = _mm256_setzero_si256();
    for (int i = 0; i < 7; i++) {
        long long even = keep_lowest + i, odd = even + 7;
        __m256i cards = _mm256_shuffle_epi8(bytes, _mm256_setr_epi64x(even, odd, even, odd));
        masks = _mm256_or_si256(masks, _mm256_sllv_epi64(_mm256_set1_epi64x(1), cards));
    }
    return masks;
}

/* Each nibble of a mask is one rank. This looks both of a byte's nibbles up, and adds. */
AVX2 static inline __m256i look_up(__m256i masks, __m256i low_table, __m256i high_table)
{
    __m256i nibble = _mm256_set1_epi8(15);
    __m256i low = _mm256_and_si256(masks, nibble);
    __m256i high = _mm256_and_si256(_mm256_srli_epi64(masks, 4), nibble);
    return _mm256_add_epi8(_mm256_shuffle_epi8(low_table, low),
                           _mm256_shuffle_epi8(high_table, high));
}

AVX2 static inline __m256i sum_nibbles(__m256i masks, __m256i table)
{
    return _mm256_sad_epu8(look_up(masks, table, table), _mm256_setzero_si256());
}

/* The low ranks in base 5, and above them the high ranks. */
AVX2 static inline __m256i keys_of(__m256i masks)
{
    __m256i pairs = look_up(masks, BY_NIBBLE(COPIES), BY_NIBBLE(COPIES_TIMES_5));
    __m256i fours = _mm256_maddubs_epi16(pairs, _mm256_set1_epi16(25 << 8 | 1));
    return _mm256_madd_epi16(fours, _mm256_set1_epi32(625 << 16 | 1));
}

/* Moves the high ranks up to bit 32. */
AVX2 static inline __m256i split(__m256i masks)
{
    __m256i low = _mm256_and_si256(masks, _mm256_set1_epi64x((1 << 4 * LOW_RANKS) - 1));
    return _mm256_blend_epi32(low, _mm256_slli_epi64(masks, 32 - 4 * LOW_RANKS), 0xAA);
}

/* One bit for each hand that has five of a suit; see pr_flush_flags. */
AVX2 static inline unsigned flushes_in(__m256i masks)
{
    __m256i threes = _mm256_set1_epi64x(0x33);
    __m256i flags = _mm256_or_si256(
        _mm256_add_epi64(sum_nibbles(masks, BY_NIBBLE(CLUBS_DIAMONDS)), threes),
        _mm256_add_epi64(sum_nibbles(masks, BY_NIBBLE(HEARTS_SPADES)), threes));
    flags = _mm256_or_si256(_mm256_slli_epi64(flags, 56), _mm256_slli_epi64(flags, 60));
    return (unsigned)_mm256_movemask_pd(_mm256_castsi256_pd(flags));
}

/* Returns 0 if any of the BLOCK rows is bad. */
AVX2 static inline int rank_block(const pr_ranking *ranking, const uint8_t *rows, size_t width,
                                  uint16_t *values)
{
    uint32_t keys[BLOCK][2];
    uint64_t flushes = 0;
    __m256i deck = _mm256_set1_epi64x((long long)ranking->deck_mask);
    __m256i faults = _mm256_setzero_si256();
    for (size_t i = 0; i < BLOCK; i += 4) {
        __m256i masks = width == 7 ? masks_of_bytes(rows + 7 * i)
                                   : _mm256_loadu_si256((const __m256i *)(rows + 8 * i));
        __m256i halves = split(masks);
        __m256i counts = sum_nibbles(halves, BY_NIBBLE(COPIES));
        faults = _mm256_or_si256(faults, _mm256_andnot_si256(deck, masks));
        faults = _mm256_or_si256(faults, _mm256_xor_si256(counts, _mm256_set1_epi64x(7)));
        flushes |= (uint64_t)flushes_in(halves) << i;
        _mm256_storeu_si256((__m256i *)keys[i], keys_of(halves));
    }
    if (!_mm256_testz_si256(faults, faults))
        return 0;
    for (size_t i = 0; i < BLOCK; i++)
        values[i] = ranking->unsuited[pr_low_index[keys[i][0]] + pr_high_index[keys[i][1]]];
    for (; flushes; flushes &= flushes - 1) {
        size_t i = (size_t)__builtin_ctzll(flushes);
        values[i] = (uint16_t)row_value(ranking, rows + width * i, width);
    }
    return 1;
}

/* Leaves a bad block to the scalar path, and always the last row, since loads read past theirs. */
AVX2 static size_t rank_blocks(const pr_ranking *ranking, const uint8_t *hands, size_t width,
                               size_t rows, uint16_t *values)
{
    size_t row = 0;
    while (row + BLOCK < rows
           && (width == 7 ? rank_block(ranking, hands + 7 * row, 7, values + row)
                          : rank_block(ranking, hands + 8 * row, 8, values + row)))
        row += BLOCK;
    return row;
}

#endif

void pr_init_many(void)
{
    for (int i = 0; i < 7; i++)
        for (unsigned byte = 0; byte < 256; byte++)
            mask_bytes[i][byte] = pr_hand_of((uint64_t)byte << 8 * i);
}

size_t pr_rank_many(const pr_ranking *ranking, const uint8_t *hands, size_t width, size_t rows,
                    uint16_t *values, int vector)
{
    size_t row = 0;
#ifdef AVX2
    if (vector && __builtin_cpu_supports("avx2"))
        row = rank_blocks(ranking, hands, width, rows, values);
#else
    (void)vector;
#endif
    for (; row < rows; row++) {
        unsigned value = row_value(ranking, hands + width * row, width);
        if (!value)
            break;
        values[row] = (uint16_t)value;
    }
    return row;
}
