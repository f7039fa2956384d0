/* The rules of betting: the forced bets, whose turn it is, and what that player may wager.
 * They are in a header so that the compiler can fold them into the loop over the slots. */
#ifndef PR_BETTING_H
#define PR_BETTING_H

#include "hands/slot.h"

/* What the player to act may do. Both totals are 0 if no wager is open. */
typedef struct {
    int64_t to_call, min_to, max_to;
} pr_choices;

/* Moves chips to the pot. A short player pays what they have (WSOP live-action rule 154). */
static inline int64_t pay(pr_slot *hand, int seat, int64_t chips)
{
    chips = least(chips, hand->stacks[seat]);
    hand->stacks[seat] -= chips;
    hand->pot += chips;
    if (!hand->stacks[seat])
        hand->active &= ~only(seat);
    return chips;
}

/* Nobody antes more than an opponent can match. */
static inline void post_antes(const pr_game *game, pr_slot *hand)
{
    int64_t largest = 0, second = 0;
    for (int seat = 0; seat < game->seats; seat++) {
        second = most(second, least(largest, hand->stacks[seat]));
        largest = most(largest, hand->stacks[seat]);
    }
    for (int seat = 0; seat < game->seats; seat++)
        pay(hand, seat, least(game->ante, second));
}

static inline void post_blinds(const pr_game *game, pr_slot *hand)
{
    /* TDA 2024 rule 34-B: heads-up, the button posts the small blind. */
    int button = hand->deal.button;
    int small = hand->small_blind = game->seats == 2 ? button : left_of(button, hand->live);
    int big = hand->big_blind = left_of(small, hand->live);
    hand->bets[small] = pay(hand, small, game->small_blind);
    /* TDA 2024 procedure RP-11 has a short player pay the blind before the ante. */
    if (game->ante_first)
        hand->dead = pay(hand, big, game->big_blind_ante);
    hand->bets[big] = pay(hand, big, game->big_blind);
    if (!game->ante_first)
        hand->dead = pay(hand, big, game->big_blind_ante);
}

/* Starts a street with nothing to call. The turn passes from this seat. */
static inline void open_street(const pr_game *game, pr_slot *hand, int street, int seat)
{
    hand->street = street;
    hand->seat = seat;
    hand->bet = hand->full_bet = hand->wagers = 0;
    hand->step = game->min_bet;
    hand->acted = 0;
    hand->waiting = hand->active;
    hand->began_heads_up = pr_count_bits(hand->live) == 2;
}

/* The largest total that a live opponent of the player to act could match. */
static inline int64_t pr_deepest_opponent(const pr_game *game, const pr_slot *hand)
{
    unsigned opponents = hand->live & ~only(hand->seat);
    int64_t deepest = 0;
    for (int seat = 0; seat < game->seats; seat++)
        deepest = most(deepest, has(opponents, seat) * (hand->stacks[seat] + hand->bets[seat]));
    return deepest;
}

/* Returns 0 if the street's betting is over. */
static inline int pass_turn(const pr_game *game, pr_slot *hand)
{
    if (!hand->waiting)
        return 0;
    hand->seat = left_of(hand->seat, hand->waiting);
    hand->waiting &= ~only(hand->seat);
    if (several(hand->active))
        return 1;
    /* The only player with chips owes no more than the largest live wager against them. */
    hand->bet = least(hand->bet, pr_deepest_opponent(game, hand));
    return hand->bets[hand->seat] < hand->bet;
}

/* Passes the turn, on the next street if need be. Returns 0 once no more betting is possible. */
static inline int carry_on(const pr_game *game, pr_slot *hand)
{
    if (pass_turn(game, hand))
        return 1;
    if (hand->street == RIVER || !several(hand->active))
        return 0;
    for (int seat = 0; seat < game->seats; seat++)
        hand->bets[seat] = 0;
    open_street(game, hand, hand->street + 1, hand->deal.button);
    return pass_turn(game, hand);
}

/* Returns whether a player is to act. */
static inline int pr_begin_hand(const pr_game *game, pr_slot *hand)
{
    for (int seat = 0; seat < game->seats; seat++) {
        hand->stacks[seat] = hand->deal.stacks[seat];
        hand->bets[seat] = 0;
    }
    hand->live = hand->active = only(game->seats) - 1;
    hand->pot = 0;
    if (game->ante)
        post_antes(game, hand);
    post_blinds(game, hand);
    open_street(game, hand, PREFLOP, hand->big_blind);
    /* The big blind is the first bet, and is called in full however little of it was posted. */
    hand->bet = hand->full_bet = game->big_blind;
    hand->wagers = 1;
    hand->step = most(game->min_bet, game->big_blind);
    return carry_on(game, hand);
}

static inline int64_t fixed_size(const pr_game *game, const pr_slot *hand)
{
    return hand->street < TURN ? game->small_bet : game->big_bet;
}

/* WSOP live-action rule 131 lifts the cap on a street that began heads-up. */
static inline int is_capped(const pr_game *game, const pr_slot *hand)
{
    int lifted = game->uncapped_heads_up && hand->began_heads_up;
    return game->cap && hand->wagers >= game->cap && !lifted;
}

/* TDA 2024 rule 47-A: re-opening is judged player by player, from what each last matched. Posting
 * is not acting, so a blind keeps the option (WSOP live-action rule 159). */
static inline int is_open(const pr_slot *hand)
{
    return !has(hand->acted, hand->seat) | (hand->bet - hand->bets[hand->seat] >= hand->step);
}

/* A raise is offered only if some opponent can put in more than the bet. */
static inline int can_be_called(const pr_slot *hand)
{
    for (unsigned others = hand->active & ~only(hand->seat); others; others &= others - 1)
        if (hand->stacks[lowest(others)] + hand->bets[lowest(others)] > hand->bet)
            return 1;
    return 0;
}

/* TDA 2024 rule 54-B: before the flop both blinds count as posted in full. */
static inline int64_t pot_after_call(const pr_game *game, const pr_slot *hand)
{
    int64_t pot = hand->pot + hand->bet - hand->bets[hand->seat];
    if (hand->street == PREFLOP && hand->seat != hand->small_blind)
        pot += most(0, game->small_blind - hand->bets[hand->small_blind]);
    if (hand->street == PREFLOP && hand->seat != hand->big_blind)
        pot += most(0, game->big_blind - hand->bets[hand->big_blind]);
    return pot;
}

static inline pr_choices pr_choices_of(const pr_game *game, const pr_slot *hand)
{
    int64_t put_in = hand->bets[hand->seat], all_in = put_in + hand->stacks[hand->seat];
    pr_choices choices = {least(hand->bet, all_in) - put_in, 0, 0};
    if (all_in <= hand->bet || !can_be_called(hand) || !is_open(hand) || is_capped(game, hand))
        return choices;

    /* TDA 2024 rule 43-A: a raise is at least the largest full bet or raise before it. */
    int64_t min_to = hand->bet + hand->step, max_to = all_in;
    if (game->limit == PR_POT_LIMIT)
        max_to = most(min_to, hand->bet + pot_after_call(game, hand));
    /* Measured from the last full wager, so that an all-in under half a bet is only completed. */
    if (game->limit == PR_FIXED_LIMIT)
        min_to = max_to = hand->full_bet + fixed_size(game, hand);
    choices.min_to = least(min_to, all_in);
    choices.max_to = least(max_to, all_in);
    return choices;
}

/* Any wager must be matched by everyone, but only a full one sets a new step or nears the cap. */
static inline void lift_bet(const pr_game *game, pr_slot *hand, int64_t to)
{
    if (game->limit == PR_FIXED_LIMIT) {
        /* TDA 2024 rule 47-B: half a bet or more counts as a whole one. */
        hand->step = (fixed_size(game, hand) + 1) / 2;
        if (to - hand->full_bet >= hand->step) {
            hand->full_bet = to;
            hand->wagers++;
        }
    } else {
        hand->step = most(hand->step, to - hand->bet);
    }
    hand->bet = to;
    hand->waiting = hand->active & ~only(hand->seat);
}

/* Plays a legal action and records it. Returns 0 if the hand is ready to settle. */
static inline int pr_act(const pr_game *game, pr_slot *hand, int64_t action, pr_move *record)
{
    int seat = hand->seat;
    pr_move move = {0, (uint8_t)seat, (uint8_t)hand->street, PR_FOLD};
    if (action == FOLD) {
        hand->live &= ~only(seat);
        hand->active &= ~only(seat);
    } else {
        move.kind = hand->bet > hand->bets[seat] ? PR_CALL : PR_CHECK;
        if (action != CHECK_OR_CALL) {
            move.kind = hand->bet ? PR_RAISE : PR_BET;
            lift_bet(game, hand, action);
        }
        move.chips = pay(hand, seat, hand->bet - hand->bets[seat]);
        hand->bets[seat] += move.chips;
    }
    hand->acted |= only(seat);
    *record = move;
    return carry_on(game, hand);
}

#endif
