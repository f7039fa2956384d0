/* What Python may call through cffi, which reads this file too, so it holds no preprocessor line.
 * Each folder has an api.h of its own. The calls for one hand are in direct/.
 *
 * A card is rank * 4 + suit. A value is a hand's place in its ranking, from 1; higher wins.
 * The value 0 means that the cards were not a hand: unknown, repeated or outside the deck. */

typedef struct pr_ranking pr_ranking;

/* Builds the shared tables. Call it before anything else. */
void pr_init(void);

const pr_ranking *pr_standard(void);
/* Five cards that have this value, from 1 to 7462, in the standard ranking. */
const uint8_t *pr_standard_example(unsigned value);

/* Fills pr_ranking_size() zeroed bytes from a deck (bit i is card i) and one five-card example
 * of each kind of hand in it. */
size_t pr_ranking_size(void);
void pr_compile(pr_ranking *ranking, uint64_t deck, const uint8_t *hands, const uint16_t *values,
                size_t count);

/* Whether hands with five of a suit take the slow way, as in lowball. */
int pr_flush_can_hurt(const pr_ranking *ranking);

/* Ranks rows of seven cards, each `width` bytes: 7 for a byte a card, 8 for a bit a card.
 * Returns the index of the first bad row, or `rows`. `vector` allows AVX2, if it is there. */
size_t pr_rank_many(const pr_ranking *ranking, const uint8_t *hands, size_t width, size_t rows,
                    uint16_t *values, int vector);
