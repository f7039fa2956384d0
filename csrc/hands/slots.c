/* A batch's slots: dealing, stepping, and keeping the buffers up to date. No rule is here. */
#include <stdlib.h>
#include <string.h>

#include "hands/betting.h"

enum { AHEAD = 8 }; /* slots: see prefetch */

/* SplitMix64. poker_rules/bots/_batch/_deals.py makes the same draws in the same order. */
static uint64_t draw(uint64_t *chance)
{
    uint64_t bits = *chance += 0x9E3779B97F4A7C15u;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
    return bits ^ bits >> 31;
}

/* One of up to 64, without a division. */
static int draw_one_of(uint64_t *chance, int count)
{
    return (int)((draw(chance) >> 6) * (uint64_t)count >> 58);
}

static void draw_deal(const pr_game *game, pr_deal *deal)
{
    uint64_t chance = deal->chance;
    uint8_t deck[CARDS];
    deal->button = game->button < 0 ? draw_one_of(&chance, game->seats) : game->button;
    for (int seat = 0; seat < game->seats; seat++) {
        pr_stack_range range = game->stacks[seat];
        int64_t steps = range.count > 1 ? (int64_t)(draw(&chance) % (uint64_t)range.count) : 0;
        deal->stacks[seat] = range.least + steps * range.step;
    }
    memcpy(deck, game->deck, sizeof deck);
    for (int dealt = 0, left = game->cards; dealt < 2 * game->seats + 5; dealt++) {
        int place = draw_one_of(&chance, left);
        deal->cards[dealt] = deck[place];
        deck[place] = deck[--left];
    }
    deal->chance = chance;
}

static void publish_deal(const pr_batch *batch, size_t index)
{
    const pr_deal *deal = &batch->slots[index].deal;
    size_t seats = (size_t)batch->game.seats;
    batch->button[index] = deal->button;
    memcpy(batch->starting_stacks + index * seats, deal->stacks, seats * sizeof(int64_t));
    memcpy(batch->hole_cards + index * 2 * seats, deal->cards, 2 * seats);
    memset(batch->live + index * seats, 1, seats);
    memset(batch->boards + index * 5, -1, 5);
    batch->street[index] = PREFLOP;
}

/* Streets come one at a time, so only the flop or the latest card can be new. */
static void publish_street(const pr_batch *batch, size_t index)
{
    const pr_slot *hand = &batch->slots[index];
    const uint8_t *board = hand->deal.cards + 2 * batch->game.seats;
    int latest = board_size(hand->street) - 1;
    batch->street[index] = hand->street;
    memcpy(batch->boards + index * 5, board, 3);
    batch->boards[index * 5 + latest] = (int8_t)board[latest];
}

SPECIALIZED void publish_turn(const pr_batch *batch, size_t index)
{
    const pr_slot *hand = &batch->slots[index];
    pr_choices choices = pr_choices_of(&batch->game, hand);
    batch->to_act[index] = hand->seat;
    batch->to_call[index] = choices.to_call;
    batch->min_to[index] = choices.min_to;
    batch->max_to[index] = choices.max_to;
    batch->pot[index] = hand->pot;
}

/* A deal in which the forced bets leave nobody a decision is passed over. */
static void deal_again(const pr_batch *batch, size_t index)
{
    pr_slot *hand = &batch->slots[index];
    if (hand->early)
        pr_batch_free(hand, 1);
    hand->moves = 0;
    do
        draw_deal(&batch->game, &hand->deal);
    while (!pr_begin_hand(&batch->game, hand));
    publish_deal(batch, index);
}

static pr_slot *attach(const pr_batch *batch, size_t index)
{
    pr_slot *hand = &batch->slots[index];
    hand->stacks = batch->stacks + index * batch->game.seats;
    hand->bets = batch->bets + index * batch->game.seats;
    return hand;
}

void pr_batch_deal(const pr_batch *batch, size_t index, uint64_t chance)
{
    attach(batch, index)->deal.chance = chance;
    deal_again(batch, index);
    publish_turn(batch, index);
}

void pr_batch_load(const pr_batch *batch, size_t index, const pr_deal *deal, size_t moves)
{
    pr_slot *hand = attach(batch, index);
    hand->steps = 0 - moves;
    hand->deal = *deal;
    pr_begin_hand(&batch->game, hand);
    publish_deal(batch, index);
    publish_turn(batch, index);
}

pr_move pr_batch_move(const pr_batch *batch, size_t index, size_t number)
{
    return move_back(batch, index, batch->slots[index].moves - number);
}

void pr_batch_free(pr_slot *slots, size_t size)
{
    for (pr_slot *hand = slots; hand < slots + size; hand++) {
        free(hand->early);
        hand->early = NULL;
    }
}

size_t pr_batch_check(const pr_batch *batch, const int64_t *actions)
{
    size_t index = 0;
    for (; index < batch->size; index++) {
        int64_t action = actions[index];
        int folds = (action == FOLD) & (batch->game.free_fold | (batch->to_call[index] > 0));
        int wagers = (action >= batch->min_to[index]) & (action <= batch->max_to[index]);
        if (!(folds | wagers | (action == CHECK_OR_CALL)))
            break;
    }
    return index;
}

/* Keeps the move that the ring is about to lose. The room doubles whenever it is full. */
static int keep_early(pr_slot *hand, pr_move move)
{
    size_t kept = hand->moves - PR_RECENT;
    if ((kept & (kept - 1)) == 0) {
        pr_move *early = realloc(hand->early, (kept ? 2 * kept : 1) * sizeof move);
        if (!early)
            return 0;
        hand->early = early;
    }
    hand->early[kept] = move;
    return 1;
}

/* Few slots have any, and passing over the others keeps their payoffs out of the cache. */
static void clear_results(const pr_batch *batch, size_t first, size_t stop)
{
    size_t seats = (size_t)batch->game.seats;
    uint8_t *done = batch->done + first, *end = batch->done + stop;
    while ((done = memchr(done, 1, (size_t)(end - done)))) {
        memset(batch->payoffs + (size_t)(done - batch->done) * seats, 0, seats * sizeof(int64_t));
        *done++ = 0;
    }
}

static void end_hand(const pr_batch *batch, size_t index)
{
    pr_slot *hand = &batch->slots[index];
    int64_t *payoffs = batch->payoffs + index * batch->game.seats;
    pr_settle(&batch->game, hand);
    for (int seat = 0; seat < batch->game.seats; seat++)
        payoffs[seat] = hand->stacks[seat] - hand->deal.stacks[seat];
    batch->done[index] = 1;
}

/* A batch is larger than the cache, so a slot's memory is asked for before its turn. */
SPECIALIZED void prefetch(const pr_batch *batch, size_t index, const pr_move *record)
{
#ifdef __GNUC__
    const pr_slot *hand = &batch->slots[index];
    __builtin_prefetch(&hand->stacks);
    __builtin_prefetch(&hand->acted);
    __builtin_prefetch(&hand->early);
    __builtin_prefetch(batch->stacks + index * batch->game.seats);
    __builtin_prefetch(batch->bets + index * batch->game.seats);
    __builtin_prefetch(record);
#else
    (void)batch, (void)index, (void)record;
#endif
}

int pr_batch_step(const pr_batch *batch, size_t first, size_t stop, const int64_t *actions)
{
    size_t seats = (size_t)batch->game.seats;
    pr_move *records = recent_move(batch, 0, batch->slots[first].steps); /* a row for the step */
    clear_results(batch, first, stop);
    for (size_t index = first; index < stop; index++) {
        pr_slot *hand = &batch->slots[index];
        int64_t action = actions[index - first];
        int street = hand->street;
        if (index + AHEAD < stop)
            prefetch(batch, index + AHEAD, records + index + AHEAD);
        if (hand->moves >= PR_RECENT && !keep_early(hand, records[index]))
            return 0;
        hand->moves++;
        hand->steps++;
        if (action == FOLD)
            batch->live[index * seats + hand->seat] = 0;
        if (!pr_act(&batch->game, hand, action, records + index)) {
            end_hand(batch, index);
            deal_again(batch, index);
        } else if (hand->street != street) {
            publish_street(batch, index);
        }
        publish_turn(batch, index);
    }
    return 1;
}
