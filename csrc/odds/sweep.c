/* Exact odds of two wide ranges. On each board every combo is ranked once and the combos are
 * sorted; a running total then tells each of the first player's how much of the second's range
 * it beats, less the combos that use one of its cards. */
#include <math.h>
#include <stdlib.h>

#include "odds.h"

typedef struct {
    pr_hand hand;
    double mine, theirs; /* its weight in the first range and in the second */
    uint16_t high, low;  /* its cards */
    uint16_t row;        /* for pr_sweep_combos */
} entry;

/* Of the second range's weight, what one combo beats, what it beats or ties, and what it meets. */
typedef struct {
    double beaten, held_off, met;
} showing;

typedef struct {
    const pr_spot *spot;
    int count, live;
    entry entries[COMBOS];
    /* The `live` entries that the board allows, worst first: a value above an index. */
    uint32_t order[COMBOS], spare[COMBOS];
    showing showings[COMBOS];      /* in that order */
    double weights[2][COMBO_IDS];  /* each range's, by combo */
    uint16_t rows[COMBO_IDS];      /* the row that gathers each combo's results */
    unsigned char twins[4][4];     /* whether two suits are alike; see find_twins */
} sweeper;

typedef struct {
    double total, by_card[CARDS];
} running;

static inline const entry *entry_at(const sweeper *s, int place)
{
    return &s->entries[(uint16_t)s->order[place]];
}

/* A radix sort of the live entries by value, in two digits of seven bits. */
static void sort(sweeper *s)
{
    const int live = s->live;
    int low[129] = {0}, high[129] = {0}; /* where the next entry with each digit goes */
    for (int i = 0; i < live; i++) {
        low[(s->order[i] >> 16 & 127) + 1]++;
        high[(s->order[i] >> 23) + 1]++;
    }
    for (int digit = 0; digit < 128; digit++) {
        low[digit + 1] += low[digit];
        high[digit + 1] += high[digit];
    }
    for (int i = 0; i < live; i++)
        s->spare[low[s->order[i] >> 16 & 127]++] = s->order[i];
    for (int i = 0; i < live; i++)
        s->order[high[s->spare[i] >> 23]++] = s->spare[i];
}

/* The weight passed so far that uses neither of the entry's cards. If the entry has been passed
 * itself it is taken away twice, and the caller puts one back. */
static inline double unblocked(const running *seen, const entry *e)
{
    return seen->total - (seen->by_card[e->high] + seen->by_card[e->low]);
}

/* Lists in `spare` the live entries of the second range; returns how many. */
static int list_theirs(sweeper *s)
{
    int count = 0;
    for (int i = 0; i < s->live; i++) {
        s->spare[count] = s->order[i];
        count += entry_at(s, i)->theirs > 0;
    }
    return count;
}

/* Where a combo blocks nearly all the weight, subtracting would leave only rounding errors. */
static void add_up_directly(sweeper *s, int place, const uint32_t *theirs, int count)
{
    const uint32_t value = s->order[place] >> 16;
    showing sum = {0, 0, 0};
    for (int i = 0; i < count; i++) {
        const entry *other = &s->entries[(uint16_t)theirs[i]];
        const double weight = other->hand.bits & entry_at(s, place)->hand.bits ? 0 : other->theirs;
        sum.beaten += theirs[i] >> 16 < value ? weight : 0;
        sum.held_off += theirs[i] >> 16 <= value ? weight : 0;
        sum.met += weight;
    }
    s->showings[place] = sum;
}

static void sweep(sweeper *s, pr_hand board)
{
    running seen = {0, {0}};
    int live = 0, theirs = -1;
    for (int i = 0; i < s->count; i++)
        if (!(s->entries[i].hand.bits & board.bits)) {
            unsigned value = pr_value(s->spot->ranking, pr_join(board, s->entries[i].hand));
            s->order[live++] = value << 16 | (unsigned)i;
        }
    s->live = live;
    sort(s);
    for (int start = 0, stop = 0; start < live; start = stop) {
        for (; stop < live && s->order[stop] >> 16 == s->order[start] >> 16; stop++)
            s->showings[stop].beaten = unblocked(&seen, entry_at(s, stop));
        for (int i = start; i < stop; i++) {
            const entry *e = entry_at(s, i);
            seen.total += e->theirs;
            seen.by_card[e->high] += e->theirs;
            seen.by_card[e->low] += e->theirs;
        }
        for (int i = start; i < stop; i++)
            s->showings[i].held_off = unblocked(&seen, entry_at(s, i)) + entry_at(s, i)->theirs;
    }
    for (int i = 0; i < live; i++) {
        s->showings[i].met = unblocked(&seen, entry_at(s, i)) + entry_at(s, i)->theirs;
        if (s->showings[i].met < seen.total * 1e-6 && entry_at(s, i)->mine > 0) {
            theirs = theirs < 0 ? list_theirs(s) : theirs;
            add_up_directly(s, i, s->spare, theirs);
        }
    }
}

static sweeper *new_sweeper(const pr_spot *spot)
{
    sweeper *s = calloc(1, sizeof *s);
    if (!s)
        return NULL;
    s->spot = spot;
    for (int p = 0; p < 2; p++)
        for (int i = spot->first[p]; i < spot->first[p + 1]; i++)
            s->weights[p][spot->combos[i]] = spot->weights[i];
    return s;
}

static void add_entry(sweeper *s, unsigned combo, double mine)
{
    const entry e = {pr_combos[combo], mine, s->weights[1][combo],
                     (uint16_t)pr_high_card(combo), (uint16_t)pr_low_card(combo), s->rows[combo]};
    if (e.mine > 0 || e.theirs > 0)
        s->entries[s->count++] = e;
}

int pr_sweep_boards(const pr_spot *spot, double *tally)
{
    pr_hand stub[CARDS];
    const int size = pr_list_cards(spot->stub, stub), to_come = pr_to_come(spot);
    const pr_hand board = pr_hand_of(spot->board);
    sweeper *s = new_sweeper(spot);
    if (!s)
        return 0;
    for (unsigned combo = 0; combo < COMBO_IDS; combo++)
        add_entry(s, combo, s->weights[0][combo]);
    for (uint64_t number = 0; number < pr_ways[to_come][size]; number++) {
        showing sum = {0, 0, 0};
        sweep(s, pr_join(board, pr_nth_draw(stub, size, to_come, number)));
        for (int i = 0; i < s->live; i++) {
            sum.beaten += entry_at(s, i)->mine * s->showings[i].beaten;
            sum.held_off += entry_at(s, i)->mine * s->showings[i].held_off;
            sum.met += entry_at(s, i)->mine * s->showings[i].met;
        }
        tally[1] += sum.beaten;
        tally[2] += sum.met - sum.held_off;
        tally[3] += sum.held_off - sum.beaten;
    }
    free(s);
    return 1;
}

static unsigned swap_suits(unsigned combo, unsigned a, unsigned b)
{
    unsigned one = pr_high_card(combo), other = pr_low_card(combo);
    one ^= one % 4 == a || one % 4 == b ? a ^ b : 0;
    other ^= other % 4 == a || other % 4 == b ? a ^ b : 0;
    return one > other ? pr_combo(one, other) : pr_combo(other, one);
}

/* Two suits are twins if swapping them changes neither the board, the stub nor the second range.
 * Run-outs that differ only by twins need one sweep between them, provided that combos which
 * differ only by twins pool their results. Before the flop that saves 19 sweeps in 20. */
static void find_twins(sweeper *s)
{
    const pr_spot *spot = s->spot;
    const pr_hand board = pr_hand_of(spot->board), stub = pr_hand_of(spot->stub);
    for (unsigned b = 1; b < 4; b++)
        for (unsigned a = 0; a < b; a++) {
            int alike = pr_suit_of(board, a) == pr_suit_of(board, b)
                        && pr_suit_of(stub, a) == pr_suit_of(stub, b);
            for (int i = spot->first[1]; alike && i < spot->first[2]; i++)
                alike = s->weights[1][swap_suits(spot->combos[i], a, b)] == spot->weights[i];
            s->twins[a][b] = (unsigned char)alike;
        }
}

static unsigned own_row(unsigned combo)
{
    return pr_high_card(combo) * (pr_high_card(combo) - 1) / 2 + pr_low_card(combo);
}

/* Each pool uses the row of its first combo. A pool is swept if the first range has any of it. */
static void pool_combos(sweeper *s)
{
    unsigned char wanted[COMBOS] = {0};
    for (unsigned combo = 0; combo < COMBO_IDS; combo++) {
        if (!pr_combos[combo].bits)
            continue;
        s->rows[combo] = (uint16_t)own_row(combo);
        for (unsigned b = 1; b < 4; b++)
            for (unsigned a = 0; a < b; a++)
                if (s->twins[a][b] && swap_suits(combo, a, b) < combo)
                    s->rows[combo] = s->rows[swap_suits(combo, a, b)];
        wanted[s->rows[combo]] |= s->weights[0][combo] > 0;
    }
    for (unsigned combo = 0; combo < COMBO_IDS; combo++)
        if (pr_combos[combo].bits)
            add_entry(s, combo, wanted[s->rows[combo]]);
}

/* How many run-outs this one stands for: 0 unless its twin suits are in falling order. */
static unsigned copies_of(const sweeper *s, pr_hand run_out)
{
    unsigned copies = 1;
    for (unsigned b = 1; b < 4; b++) {
        unsigned twins = 1, equals = 1;
        for (unsigned a = 0; a < b; a++) {
            if (s->twins[a][b] && pr_suit_of(run_out, a) < pr_suit_of(run_out, b))
                return 0;
            twins += s->twins[a][b];
            equals += s->twins[a][b] && pr_suit_of(run_out, a) == pr_suit_of(run_out, b);
        }
        copies = copies * twins / equals;
    }
    return copies;
}

static void add_to_rows(const sweeper *s, int bins, double copies, double *rows)
{
    for (int i = 0; i < s->live; i++) {
        const entry *e = entry_at(s, i);
        const double met = s->showings[i].met;
        double won = (s->showings[i].beaten + s->showings[i].held_off) / 2;
        if (e->mine == 0 || met == 0)
            continue;
        won = won < 0 ? 0 : won > met ? met : won;
        if (bins) {
            /* An equity on the edge of two bins goes in the upper, however it was rounded. */
            const int bin = (int)(won / met * bins + 1e-7);
            rows[e->row * bins + (bin < bins ? bin : bins - 1)] += copies * met;
        } else {
            rows[e->row * 2] += copies * won;
            rows[e->row * 2 + 1] += copies * (met - won);
        }
    }
}

/* Backwards, so that the row of a pool is the last of it to be overwritten. */
static void finish_rows(const sweeper *s, unsigned width, double *rows)
{
    for (unsigned combo = COMBO_IDS; combo--;) {
        const double *pool = rows + s->rows[combo] * width;
        double total = 0;
        if (!pr_combos[combo].bits)
            continue;
        for (unsigned i = 0; i < width && s->weights[0][combo] > 0; i++)
            total += pool[i];
        for (unsigned i = 0; i < width; i++)
            rows[own_row(combo) * width + i] = total > 0 ? pool[i] / total : (double)NAN;
    }
}

int pr_sweep_combos(const pr_spot *spot, int bins, uint64_t start, uint64_t stop, double *rows)
{
    pr_hand stub[CARDS];
    const int size = pr_list_cards(spot->stub, stub), to_come = pr_to_come(spot);
    const pr_hand board = pr_hand_of(spot->board);
    sweeper *s = new_sweeper(spot);
    if (!s)
        return 0;
    if (to_come)
        find_twins(s);
    pool_combos(s);
    for (uint64_t number = start; number < stop; number++) {
        const pr_hand run_out = pr_nth_draw(stub, size, to_come, number);
        const unsigned copies = copies_of(s, run_out);
        if (copies) {
            sweep(s, pr_join(board, run_out));
            add_to_rows(s, bins, copies, rows);
        }
    }
    if (stop == pr_ways[to_come][size])
        finish_rows(s, bins ? (unsigned)bins : 2, rows);
    free(s);
    return 1;
}
