/* Odds in the flop games other than hold'em.
 *
 * A pot may be halved, so a set of winners no longer says who gets what. Each player's fate is
 * tallied instead: how many share the high with them, or 0 if they lose it; likewise the low. */
#include <stdlib.h>

#include "odds.h"

enum { NO_LOW = PLAYERS + 1, LOW_FATES = PLAYERS + 2, FATES = (PLAYERS + 1) * LOW_FATES };

SPECIALIZED void add_fates(const unsigned *highs, const unsigned *lows, int players, double weight,
                           double *tally)
{
    unsigned high = 0, low = 0, high_ways = 0, low_ways = 0;
    for (int p = 0; p < players; p++) {
        high = pr_larger(high, highs[p]);
        low = pr_larger(low, lows[p]);
    }
    for (int p = 0; p < players; p++) {
        high_ways += highs[p] == high;
        low_ways += lows[p] == low;
    }
    for (int p = 0; p < players; p++) {
        unsigned low_fate = low ? (lows[p] == low) * low_ways : (unsigned)NO_LOW;
        unsigned fate = (highs[p] == high) * high_ways * LOW_FATES + low_fate;
        tally[players == 1 ? high : (unsigned)p * FATES + fate] += weight;
    }
}

static void split(pr_hand hand, pr_hand *cards)
{
    for (uint64_t bits = hand.bits; bits; bits &= bits - 1) {
        unsigned place = pr_count_bits(~bits & (bits - 1));
        *cards++ = pr_cards[place % 16 * 4 + place / 16];
    }
}

void pr_show_down(const pr_spot *spot, const pr_hand *holes, pr_hand board, double weight,
                  double *tally, double *squares)
{
    const int hole = spot->hole_cards;
    unsigned highs[PLAYERS], lows[PLAYERS] = {0};
    pr_hand cards[MAX_HOLE + 5];
    split(board, cards + hole);
    for (int p = 0; p < spot->players; p++) {
        split(holes[p], cards);
        highs[p] = pr_best(spot->ranking, 0, cards, hole, 5, spot->must_play);
        if (spot->qualifier && pr_low_value(pr_join(holes[p], board), spot->qualifier))
            lows[p] = pr_best(spot->ranking, spot->qualifier, cards, hole, 5, spot->must_play);
    }
    add_fates(highs, lows, spot->players, weight, tally);
    if (squares)
        add_fates(highs, lows, spot->players, weight * weight, squares);
}

void pr_count_deals(const pr_spot *spot, uint64_t start, uint64_t stop, double *tally)
{
    pr_hand stub[CARDS], holes[PLAYERS];
    const int size = pr_list_cards(spot->stub, stub), to_come = pr_to_come(spot);
    const pr_hand board = pr_hand_of(spot->board);
    for (int p = 0; p < spot->players; p++)
        holes[p] = pr_hand_of(spot->known[p]);
    for (uint64_t number = start; number < stop; number++) {
        uint64_t digits = number, used = 0, clashes = 0;
        double weight = 1;
        pr_hand run_out;
        for (int p = spot->players - 1; p >= 0; p--) {
            const uint64_t combos = (uint64_t)(spot->first[p + 1] - spot->first[p]);
            const uint64_t hands = combos ? combos : pr_ways[spot->hole_cards][size];
            if (spot->known[p])
                continue;
            if (combos) {
                holes[p] = pr_combos[(spot->combos + spot->first[p])[digits % hands]];
                weight *= (spot->weights + spot->first[p])[digits % hands];
            } else {
                holes[p] = pr_nth_draw(stub, size, spot->hole_cards, digits % hands);
            }
            digits /= hands;
            clashes |= used & holes[p].bits;
            used |= holes[p].bits;
        }
        run_out = pr_nth_draw(stub, size, to_come, digits);
        if (!(clashes | (used & run_out.bits)))
            pr_show_down(spot, holes, pr_join(board, run_out), weight, tally, NULL);
    }
}

/* Where two hole cards must play, a hand is the best of what it makes with each three cards of the
 * board. Triples are a hundred times fewer than boards, so each is ranked once, in advance. */
typedef struct {
    const pr_spot *spot;
    double *tally;
    int size, on_board;
    pr_hand cards[CARDS]; /* the board's, then the stub's */
    /* For each half and each player, by places a < b < c in `cards`: [b * (b - 1) / 2 + a][c]. */
    uint16_t values[2][PLAYERS][COMBOS][CARDS];
} triples;

static void rank_triples(triples *t, int half, int player)
{
    const pr_spot *spot = t->spot;
    pr_hand cards[MAX_HOLE + 3], *three = cards + pr_list_cards(spot->known[player], cards);
    for (int c = 2; c < t->size; c++)
        for (int b = 1; b < c; b++)
            for (int a = 0; a < b; a++) {
                three[0] = t->cards[a], three[1] = t->cards[b], three[2] = t->cards[c];
                t->values[half][player][b * (b - 1) / 2 + a][c] = (uint16_t)pr_best(
                    spot->ranking, half * spot->qualifier, cards, spot->hole_cards, 3, 2);
            }
}

/* `before` is each player's best, for each half, on the `dealt` cards at `places`. */
SPECIALIZED void add_card(const triples *t, const int *places, int dealt, int players,
                          unsigned (*before)[PLAYERS], unsigned (*after)[PLAYERS])
{
    for (int half = 0; half <= (t->spot->qualifier > 0); half++)
        for (int p = 0; p < players; p++) {
            unsigned best = before[half][p];
            for (int j = 1; j < dealt; j++)
                for (int i = 0; i < j; i++) {
                    const int pair = places[j] * (places[j] - 1) / 2 + places[i];
                    best = pr_larger(best, t->values[half][p][pair][places[dealt]]);
                }
            after[half][p] = best;
        }
}

static void deal_board(const triples *t, int *places, int dealt, unsigned (*before)[PLAYERS])
{
    const int players = t->spot->players, end = dealt < t->on_board ? dealt + 1 : t->size;
    unsigned after[2][PLAYERS] = {{0}};
    for (int place = dealt ? places[dealt - 1] + 1 : 0; place < end; place++) {
        places[dealt] = place;
        if (dealt < 4) {
            add_card(t, places, dealt, players, before, after);
            deal_board(t, places, dealt + 1, after);
        } else if (players == 2) {
            add_card(t, places, 4, 2, before, after);
            add_fates(after[0], after[1], 2, 1, t->tally);
        } else {
            add_card(t, places, 4, players, before, after);
            add_fates(after[0], after[1], players, 1, t->tally);
        }
    }
}

int pr_count_by_triples(const pr_spot *spot, double *tally)
{
    unsigned nothing[2][PLAYERS] = {{0}};
    int places[5];
    triples *t = malloc(sizeof *t);
    if (!t)
        return 0;
    t->spot = spot;
    t->tally = tally;
    t->on_board = pr_list_cards(spot->board, t->cards);
    t->size = t->on_board + pr_list_cards(spot->stub, t->cards + t->on_board);
    for (int half = 0; half <= (spot->qualifier > 0); half++)
        for (int p = 0; p < spot->players; p++)
            rank_triples(t, half, p);
    deal_board(t, places, 0, nothing);
    free(t);
    return 1;
}
