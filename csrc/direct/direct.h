/* What Python's direct entries share: reading cards, and ranking them.
 *
 * There is one Card object for each card, so a card is known by its address and is never read. */
#ifndef PR_DIRECT_H
#define PR_DIRECT_H

#include <Python.h>
#include <string.h>

#include "evaluator.h"

enum { SLOTS = 1024, NO_CARD = 255, MOST_CARDS = 7 + 5 };

/* A hash table from a Card's address to its number. */
typedef struct {
    const PyObject *objects[CARDS];
    uint8_t slots[SLOTS];
} card_index;

static inline size_t find_slot(const card_index *index, const PyObject *object)
{
    size_t slot = (uintptr_t)object / 16 % SLOTS;
    while (index->slots[slot] != NO_CARD && index->objects[index->slots[slot]] != object)
        slot = (slot + 1) % SLOTS;
    return slot;
}

/* The caller keeps the tuple of the 52 cards alive. */
static inline int index_cards(card_index *index, PyObject *cards)
{
    memset(index->slots, NO_CARD, sizeof index->slots);
    for (int card = 0; card < CARDS; card++) {
        if (!(index->objects[card] = PyTuple_GetItem(cards, card)))
            return 0;
        index->slots[find_slot(index, index->objects[card])] = (uint8_t)card;
    }
    return 1;
}

/* A plain int from `least` to `most`, or else -1. */
static inline int small_int(PyObject *given, int least, int most)
{
    int overflow;
    long number = PyLong_CheckExact(given) ? PyLong_AsLongAndOverflow(given, &overflow) : -1;
    return least <= number && number <= most ? (int)number : -1;
}

/* As pr_read_cards. */
static inline int read_text(PyObject *given, uint8_t *numbers, int room)
{
    Py_ssize_t size;
    const char *text = PyUnicode_AsUTF8AndSize(given, &size);
    if (!text)
        PyErr_Clear();
    return text ? pr_read_cards(text, (size_t)size, numbers, room) : -1;
}

/* The number of a Card, of a plain int or of plain text; or NO_CARD. */
static inline uint8_t read_card(const card_index *index, PyObject *item)
{
    uint8_t number = index->slots[find_slot(index, item)];
    if (number != NO_CARD)
        return number;
    if (PyUnicode_CheckExact(item))
        return read_text(item, &number, 1) == 1 ? number : NO_CARD;
    return (uint8_t)small_int(item, 0, CARDS - 1);
}

static inline uint8_t read_from_list(const card_index *index, PyObject *list, Py_ssize_t place)
{
#ifdef Py_GIL_DISABLED /* another thread may change the list meanwhile */
    PyObject *item = PyList_GetItemRef(list, place);
    const uint8_t number = item ? read_card(index, item) : NO_CARD;
    if (!item)
        PyErr_Clear();
    Py_XDECREF(item);
    return number;
#else
    return read_card(index, PyList_GetItem(list, place));
#endif
}

/* Reads a list, a tuple or plain text into at most `room` numbers. Returns how many, or -1 for
 * anything else. */
static inline int read_cards(const card_index *index, PyObject *given, uint8_t *numbers, int room)
{
    const int is_list = PyList_CheckExact(given);
    Py_ssize_t size;
    if (PyUnicode_CheckExact(given))
        return read_text(given, numbers, room);
    if (!is_list && !PyTuple_CheckExact(given))
        return -1;
    size = is_list ? PyList_Size(given) : PyTuple_Size(given);
    if (size > room)
        return -1;
    for (Py_ssize_t i = 0; i < size; i++) {
        numbers[i] = is_list ? read_from_list(index, given, i)
                             : read_card(index, PyTuple_GetItem(given, i));
        if (numbers[i] == NO_CARD)
            return -1;
    }
    return (int)size;
}

/* The value of five to seven cards, or 0. */
static inline unsigned rank_cards(const pr_ranking *ranking, const card_index *index,
                                  PyObject *cards)
{
    uint8_t numbers[7];
    const int count = read_cards(index, cards, numbers, 7);
    return count < 5 ? 0 : pr_checked_value(ranking, numbers, (size_t)count);
}

/* As pr_best, or 0 if the cards cannot be dealt or the board has fewer than `least` of them. */
static inline unsigned rank_with_board(const pr_ranking *ranking, const card_index *index,
                                       int qualifier, PyObject *hole_cards, PyObject *board_cards,
                                       int least, PyObject *must_play)
{
    uint8_t numbers[MOST_CARDS];
    pr_hand cards[MOST_CARDS];
    uint64_t unseen = ranking->deck;
    const int hole = read_cards(index, hole_cards, numbers, 7);
    const int board = hole < 0 ? -1 : read_cards(index, board_cards, numbers + hole, 5);
    const int plays = must_play == Py_None ? ANY_NUMBER : small_int(must_play, 0, 5);
    if (board < least || (plays < 0 && must_play != Py_None))
        return 0;
    if (hole > MAX_HOLE && (board || plays != ANY_NUMBER)) /* seven are a whole hand */
        return 0;
    for (int i = 0; i < hole + board; i++) {
        cards[i] = pr_cards[numbers[i]];
        if (!(unseen & cards[i].bits))
            return 0;
        unseen -= cards[i].bits;
    }
    return pr_best(ranking, qualifier, cards, hole, board, plays);
}

/* evaluate_entry(evaluate in Python, the 52 cards, the standard ranks by value, their ranking) */
PyObject *pr_evaluate_entry(PyObject *module, PyObject *args);

#endif
