/* The batch kernel: many hands of hold'em, each advanced by one action in a call.
 *
 * It is a second reading of the rule book, which tests/bots/lock_step.py holds equal to Hand.
 * The caller vouches for the game, whose stacks add up to at most 10^18. cffi reads this file, so
 * it holds no preprocessor line. */

enum { PR_SEATS = 10, PR_RECENT = 64 };
enum { PR_NO_LIMIT, PR_POT_LIMIT, PR_FIXED_LIMIT };
enum { PR_FOLD, PR_CHECK, PR_CALL, PR_BET, PR_RAISE };

/* A seat starts each deal with least + k * step chips, for a random k under count. */
typedef struct {
    int64_t least, step, count;
} pr_stack_range;

typedef struct {
    const pr_ranking *ranking;
    int cards; /* in the deck */
    uint8_t deck[52];
    int seats, button; /* a button of -1 is drawn for each deal */
    pr_stack_range stacks[PR_SEATS];
    int64_t small_blind, big_blind, ante, big_blind_ante, min_bet;
    int ante_first, free_fold, limit;
    int64_t small_bet, big_bet, cap; /* of fixed limit; a cap of 0 is none */
    int uncapped_heads_up;
} pr_game;

/* What chance settles about a hand. */
typedef struct {
    uint64_t chance; /* the state of the slot's generator, ready for the next deal */
    int button;
    uint8_t cards[2 * PR_SEATS + 5]; /* two for each seat in turn, then the board */
    int64_t stacks[PR_SEATS];
} pr_deal;

typedef struct {
    int64_t chips; /* added to the pot */
    uint8_t seat, street, kind;
} pr_move;

/* One hand. A set of seats has bit s for seat s. */
typedef struct {
    int64_t *stacks, *bets; /* this slot's rows of the batch's buffers */
    int64_t pot;            /* every chip put in, the bets included */
    int64_t bet;            /* the amount to match */
    int64_t step;           /* what a player must face to have the betting re-opened */
    int64_t full_bet;       /* the last full wager, from which fixed limit measures the next */
    int64_t wagers;         /* the full ones of this street, for the cap */
    unsigned live, active;  /* who holds cards, and who of them has chips */
    unsigned acted, waiting; /* on this street: who has had a turn, and who is owed one */
    int seat, street, began_heads_up;
    int small_blind, big_blind; /* their seats */
    int64_t dead;               /* the big-blind ante, as paid */
    size_t moves, steps;        /* the slot's actions: in this hand, and ever */
    pr_move *early;             /* those of a long hand that are no longer recent */
    pr_deal deal;
} pr_slot;

/* The buffers are HandBatch's, which says what each holds. */
typedef struct {
    pr_game game;
    size_t size;
    pr_slot *slots; /* zeroed at first */
    /* The last PR_RECENT steps, in a ring of rows, so that a step writes to one run of memory. */
    pr_move *recent;
    size_t row; /* its length: the size, or more */
    int64_t *to_act, *to_call, *min_to, *max_to, *pot, *street, *button;
    int64_t *starting_stacks, *stacks, *bets, *payoffs;
    uint8_t *done, *live;
    int8_t *hole_cards, *boards;
} pr_batch;

/* Deals a slot its first hand from this state of its generator; or gives it a known deal, in
 * which so many moves are to be played before the next step of the whole batch. */
void pr_batch_deal(const pr_batch *batch, size_t index, uint64_t chance);
void pr_batch_load(const pr_batch *batch, size_t index, const pr_deal *deal, size_t moves);
/* A move of the slot's hand, counted from 0. */
pr_move pr_batch_move(const pr_batch *batch, size_t index, size_t number);
/* Frees what long hands hold. */
void pr_batch_free(pr_slot *slots, size_t size);

/* An action of -1 folds, 0 checks or calls, and n wagers to n. Returns the first slot whose action
 * is illegal, or the batch's size. */
size_t pr_batch_check(const pr_batch *batch, const int64_t *actions);

/* Plays legal actions, the first of them in slot `first`, and deals again where a hand ends.
 * The slots, one at least, have made equally many steps. Threads may play different slots at once.
 * Returns 0 if memory ran out. */
int pr_batch_step(const pr_batch *batch, size_t first, size_t stop, const int64_t *actions);

/* The options of poker_rules.bots.Encoder. */
typedef struct {
    size_t history, sizes;
    const double *fractions;
    int merge;
} pr_encoding;

/* For the player to act in each of these slots, fills that slot's row of both arrays: the
 * observation, and the action that each number stands for, -2 where it is masked. It is exact
 * while the chips are under 2^50. */
void pr_batch_observe(const pr_batch *batch, size_t first, size_t stop, const pr_encoding *encoding,
                      float *observations, int64_t *actions);
