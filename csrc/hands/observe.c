/* The vector environment's observations and actions, exactly as Encoder makes them from a view. */
#include <math.h>
#include <string.h>

#include "hands/betting.h"

/* Where each part starts, up to the first whose size depends on the number of players. */
enum {
    HOLE_AT = 0,
    BOARD_AT = HOLE_AT + CARDS,
    STREET_AT = BOARD_AT + 3 * CARDS,
    PRICES_AT = STREET_AT + STREETS,
    SEATS_AT = PRICES_AT + 4,
    PER_SEAT = 7,
    KINDS = 5
};

static size_t per_move(const pr_game *game)
{
    return (size_t)game->seats + STREETS + KINDS + 1;
}

/* Seats are counted clockwise from the player to act. */
static int place_of(const pr_game *game, const pr_slot *hand, int seat)
{
    return seat - hand->seat + (seat < hand->seat) * game->seats;
}

static void write_cards(const pr_game *game, const pr_slot *hand, float *row)
{
    const uint8_t *hole = hand->deal.cards + 2 * hand->seat;
    const uint8_t *board = hand->deal.cards + 2 * game->seats;
    row[HOLE_AT + hole[0]] = row[HOLE_AT + hole[1]] = 1;
    for (int place = 0; place < board_size(hand->street); place++)
        row[BOARD_AT + most(place - 2, 0) * CARDS + board[place]] = 1;
    row[STREET_AT + hand->street] = 1;
}

static void write_chips(const pr_game *game, const pr_slot *hand, pr_choices choices, double unit,
                        float *row)
{
    int64_t prices[] = {hand->pot, choices.to_call, choices.min_to, choices.max_to};
    for (int i = 0; i < 4; i++)
        row[PRICES_AT + i] = (float)(prices[i] / unit);
    for (int seat = 0; seat < game->seats; seat++) {
        float *cells = row + SEATS_AT + PER_SEAT * place_of(game, hand, seat);
        cells[0] = (float)(hand->deal.stacks[seat] / unit);
        cells[1] = (float)(hand->stacks[seat] / unit);
        cells[2] = (float)(hand->bets[seat] / unit);
        cells[3] = (float)has(hand->live, seat);
        cells[4] = (float)has(hand->live & ~hand->active, seat);
        cells[5] = (float)(seat == hand->deal.button);
        cells[6] = (float)(seat == hand->seat);
    }
}

/* The latest action comes first. */
static void write_history(const pr_batch *batch, size_t index, size_t history, double unit,
                          float *cells)
{
    const pr_game *game = &batch->game;
    const pr_slot *hand = &batch->slots[index];
    for (size_t back = 1; back <= history && back <= hand->moves; back++) {
        pr_move move = move_back(batch, index, back);
        cells[place_of(game, hand, move.seat)] = 1;
        cells[game->seats + move.street] = 1;
        cells[game->seats + STREETS + move.kind] = 1;
        cells[game->seats + STREETS + KINDS] = (float)(move.chips / unit);
        cells += per_move(game);
    }
}

/* LegalActions.pot_wager. It rounds the exact product, a half going up, so a product that only
 * looks like a half in floating point is told by its rounding error. */
static int64_t pot_wager(const pr_slot *hand, pr_choices choices, double fraction)
{
    double pot = (double)(hand->pot + choices.to_call), product = pot * fraction;
    if (product >= (double)choices.max_to)
        return choices.max_to;
    int64_t chips = (int64_t)product;
    double rest = product - (double)chips;
    chips += rest > 0.5 || (rest == 0.5 && fma(pot, fraction, -product) >= 0);
    return least(most(hand->bet + chips, choices.min_to), choices.max_to);
}

/* A fold, the check or call, a wager for each fraction, and the largest wager. */
static void write_actions(const pr_game *game, const pr_slot *hand, pr_choices choices,
                          const pr_encoding *encoding, int64_t *actions)
{
    int64_t *wagers = actions + 2, as_largest = choices.max_to;
    if (encoding->merge)
        as_largest = least(as_largest, pr_deepest_opponent(game, hand));
    actions[0] = choices.to_call ? FOLD : MASKED;
    actions[1] = CHECK_OR_CALL;
    for (size_t size = 0; size < encoding->sizes; size++) {
        int64_t to = pot_wager(hand, choices, encoding->fractions[size]);
        int repeated = to >= as_largest;
        for (size_t earlier = 0; earlier < size; earlier++)
            repeated |= wagers[earlier] == to;
        wagers[size] = repeated ? MASKED : to;
    }
    wagers[encoding->sizes] = choices.max_to ? choices.max_to : MASKED;
}

void pr_batch_observe(const pr_batch *batch, size_t first, size_t stop, const pr_encoding *encoding,
                      float *observations, int64_t *actions)
{
    const pr_game *game = &batch->game;
    size_t history_at = SEATS_AT + PER_SEAT * (size_t)game->seats;
    size_t width = history_at + encoding->history * per_move(game);
    for (size_t index = first; index < stop; index++) {
        const pr_slot *hand = &batch->slots[index];
        pr_choices choices = pr_choices_of(game, hand);
        float *row = observations + index * width;
        int64_t largest_stack = 0;
        for (int seat = 0; seat < game->seats; seat++)
            largest_stack = most(largest_stack, hand->deal.stacks[seat]);
        memset(row, 0, width * sizeof *row);
        write_cards(game, hand, row);
        write_chips(game, hand, choices, (double)largest_stack, row);
        write_history(batch, index, encoding->history, (double)largest_stack, row + history_at);
        write_actions(game, hand, choices, encoding, actions + index * (encoding->sizes + 3));
    }
}
