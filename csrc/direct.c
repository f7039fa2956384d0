/* Python's direct entries for one hand. A call through cffi would cost more than the work.
 *
 * This is a second extension module in cffi's library; poker_rules/cards/_backends/_c.py loads it.
 * There is one Card object for each card, so a card is known by its address and is never read.
 * Nothing here changes once it is made, so free-threaded Python needs no lock. */
#include <Python.h>
#include <string.h>
#include <structmember.h>

#include "evaluator.h"

#ifndef Py_TPFLAGS_HAVE_VECTORCALL /* 3.11 has it too, but the limited API names it from 3.12 */
#define Py_TPFLAGS_HAVE_VECTORCALL (1UL << 11)
#endif
#define ARGUMENT_COUNT(flagged) ((Py_ssize_t)((flagged) << 1 >> 1))

enum { SLOTS = 1024, NO_CARD = 255, MOST_CARDS = 7 + 5 };

/* A hash table from a Card's address to its number. */
typedef struct {
    const PyObject *objects[CARDS];
    uint8_t slots[SLOTS];
} card_index;

static size_t find_slot(const card_index *index, const PyObject *object)
{
    size_t slot = (uintptr_t)object / 16 % SLOTS;
    while (index->slots[slot] != NO_CARD && index->objects[index->slots[slot]] != object)
        slot = (slot + 1) % SLOTS;
    return slot;
}

/* The caller keeps the tuple of the 52 cards alive. */
static int index_cards(card_index *index, PyObject *cards)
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
static int small_int(PyObject *given, int least, int most)
{
    int overflow;
    long number = PyLong_CheckExact(given) ? PyLong_AsLongAndOverflow(given, &overflow) : -1;
    return least <= number && number <= most ? (int)number : -1;
}

/* As pr_read_cards. */
static int read_text(PyObject *given, uint8_t *numbers, int room)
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
static int read_cards(const card_index *index, PyObject *given, uint8_t *numbers, int room)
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
static unsigned rank_cards(const pr_ranking *ranking, const card_index *index, PyObject *cards)
{
    uint8_t numbers[7];
    const int count = read_cards(index, cards, numbers, 7);
    return count < 5 ? 0 : pr_checked_value(ranking, numbers, (size_t)count);
}

/* As pr_best, or 0 if the cards cannot be dealt or the board has fewer than `least` of them. */
static unsigned rank_with_board(const pr_ranking *ranking, const card_index *index, int qualifier,
                                PyObject *hole_cards, PyObject *board_cards, int least,
                                PyObject *must_play)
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

/* Evaluator.high and Evaluator.low: built-in functions whose `self` is a capsule of this. */

typedef struct {
    const pr_ranking *ranking;
    PyObject *kept; /* whatever owns the ranking and the cards */
    card_index index;
} ranker;

static PyObject *high(PyObject *self, PyObject *const *args, Py_ssize_t count)
{
    const ranker *r = PyCapsule_GetPointer(self, NULL);
    if (count != 3)
        return PyErr_Format(PyExc_TypeError, "high() takes hole, board and must_play");
    return PyLong_FromLong(rank_with_board(r->ranking, &r->index, 0, args[0], args[1], 0, args[2]));
}

static PyObject *low(PyObject *self, PyObject *const *args, Py_ssize_t count)
{
    const ranker *r = PyCapsule_GetPointer(self, NULL);
    const int qualifier = count == 4 ? small_int(args[3], 1, RANKS) : -1;
    if (qualifier < 0)
        return PyErr_Format(PyExc_TypeError, "low() takes hole, board, must_play and a qualifier");
    return PyLong_FromLong(
        rank_with_board(r->ranking, &r->index, qualifier, args[0], args[1], 0, args[2]));
}

static PyMethodDef high_method = {"high", (PyCFunction)(void (*)(void))high, METH_FASTCALL, NULL};
static PyMethodDef low_method = {"low", (PyCFunction)(void (*)(void))low, METH_FASTCALL, NULL};

static void free_ranker(PyObject *capsule)
{
    ranker *r = PyCapsule_GetPointer(capsule, NULL);
    Py_DECREF(r->kept);
    PyMem_Free(r);
}

/* high_and_low(the address of a pr_ranking, its owner, the 52 cards) */
static PyObject *high_and_low(PyObject *module, PyObject *args)
{
    unsigned long long address;
    PyObject *owner, *cards, *capsule, *functions;
    ranker *r;
    (void)module;
    if (!PyArg_ParseTuple(args, "KOO", &address, &owner, &cards))
        return NULL;
    if (!(r = PyMem_Malloc(sizeof *r)))
        return PyErr_NoMemory();
    if (!index_cards(&r->index, cards) || !(capsule = PyCapsule_New(r, NULL, free_ranker))) {
        PyMem_Free(r);
        return NULL;
    }
    r->ranking = (const pr_ranking *)(uintptr_t)address;
    r->kept = Py_NewRef(args);
    functions = Py_BuildValue("NN", PyCFunction_NewEx(&high_method, capsule, NULL),
                              PyCFunction_NewEx(&low_method, capsule, NULL));
    Py_DECREF(capsule);
    return functions;
}

/* The public `evaluate`. A built-in function could not show the Python one's signature, so this is
 * an object with the same calling convention and a __dict__, as functools.lru_cache makes. */

typedef PyObject *fast_call(PyObject *, PyObject *const *, size_t, PyObject *);
enum { BOARD, MUST_PLAY, LOW, RANKING, KEYWORDS };

typedef struct {
    PyObject_HEAD
    fast_call *call;
    PyObject *dict, *weak_references;
    PyObject *kept; /* owns the next three and the cards */
    PyObject *in_python, *ranks, *standard;
    PyObject *keywords[KEYWORDS]; /* interned, as the names in a call nearly always are */
    card_index index;
} entry;

/* The value under the standard ranking; 0 for an unusual call or a wrong one. */
static unsigned usual_value(const entry *e, PyObject *const *args, PyObject *names)
{
    PyObject *given[KEYWORDS] = {Py_None, Py_None, Py_None, e->standard};
    for (Py_ssize_t i = names ? PyTuple_Size(names) : 0; i > 0; i--) {
        const PyObject *name = PyTuple_GetItem(names, i - 1);
        int keyword = 0;
        while (keyword < KEYWORDS && e->keywords[keyword] != name)
            keyword++;
        if (keyword == KEYWORDS)
            return 0;
        given[keyword] = args[i];
    }
    if (given[LOW] != Py_None || Py_TYPE(given[RANKING]) != Py_TYPE(e->standard))
        return 0;
    if (given[BOARD] == Py_None && given[MUST_PLAY] == Py_None)
        return rank_cards(pr_standard(), &e->index, args[0]);
    return rank_with_board(pr_standard(), &e->index, 0, args[0], given[BOARD], 3, given[MUST_PLAY]);
}

static PyObject *call_in_python(PyObject *self, PyObject *positional, PyObject *keywords)
{
    return PyObject_Call(((entry *)self)->in_python, positional, keywords);
}

static PyObject *pass_on(PyObject *self, PyObject *const *args, Py_ssize_t count, PyObject *names)
{
    PyObject *positional = PyTuple_New(count), *keywords = PyDict_New(), *result = NULL;
    int failed = !positional || !keywords;
    for (Py_ssize_t i = 0; !failed && i < count; i++)
        failed = PyTuple_SetItem(positional, i, Py_NewRef(args[i]));
    for (Py_ssize_t i = 0; !failed && names && i < PyTuple_Size(names); i++)
        failed = PyDict_SetItem(keywords, PyTuple_GetItem(names, i), args[count + i]);
    if (!failed)
        result = call_in_python(self, positional, keywords);
    Py_XDECREF(positional);
    Py_XDECREF(keywords);
    return result;
}

static PyObject *evaluate(PyObject *self, PyObject *const *args, size_t flagged, PyObject *names)
{
    const entry *e = (entry *)self;
    const unsigned value = ARGUMENT_COUNT(flagged) == 1 ? usual_value(e, args, names) : 0;
    PyObject *rank;
    if (!value)
        return pass_on(self, args, ARGUMENT_COUNT(flagged), names);
    rank = PyTuple_GetItem(e->ranks, value);
    Py_XINCREF(rank);
    return rank;
}

/* With a __get__, inspect, help() and Sphinx take the entry for a function. */
static PyObject *entry_get(PyObject *self, PyObject *instance, PyObject *owner)
{
    (void)instance, (void)owner;
    return Py_NewRef(self);
}

static PyObject *entry_repr(PyObject *self)
{
    return PyObject_Repr(((entry *)self)->in_python);
}

/* Pickled and copied by name, as a function is. */
static PyObject *entry_reduce(PyObject *self, PyObject *unused)
{
    (void)unused;
    return PyObject_GetAttrString(self, "__qualname__");
}

static int entry_traverse(PyObject *self, visitproc visit, void *arg)
{
    Py_VISIT(Py_TYPE(self));
    Py_VISIT(((entry *)self)->dict);
    Py_VISIT(((entry *)self)->kept);
    return 0;
}

static void entry_dealloc(PyObject *self)
{
    entry *e = (entry *)self;
    PyObject *type = (PyObject *)Py_TYPE(self);
    PyObject_GC_UnTrack(self);
    PyObject_ClearWeakRefs(self);
    Py_XDECREF(e->dict);
    Py_XDECREF(e->kept);
    for (int keyword = 0; keyword < KEYWORDS; keyword++)
        Py_XDECREF(e->keywords[keyword]);
    PyObject_GC_Del(self);
    Py_DECREF(type);
}

static PyMemberDef entry_members[] = {
    {"__vectorcalloffset__", T_PYSSIZET, offsetof(entry, call), READONLY, NULL},
    {"__dictoffset__", T_PYSSIZET, offsetof(entry, dict), READONLY, NULL},
    {"__weaklistoffset__", T_PYSSIZET, offsetof(entry, weak_references), READONLY, NULL},
    {0}};
static PyGetSetDef entry_properties[] = {
    {"__dict__", PyObject_GenericGetDict, NULL, NULL, NULL}, {0}};
static PyMethodDef entry_methods[] = {{"__reduce__", entry_reduce, METH_NOARGS, NULL}, {0}};
static PyType_Slot entry_slots[] = {
    {Py_tp_call, call_in_python},     {Py_tp_descr_get, entry_get},
    {Py_tp_repr, entry_repr},         {Py_tp_traverse, entry_traverse},
    {Py_tp_dealloc, entry_dealloc},   {Py_tp_members, entry_members},
    {Py_tp_getset, entry_properties}, {Py_tp_methods, entry_methods},
    {0}};
static PyType_Spec entry_spec = {
    "poker_rules.cards.direct_entry", sizeof(entry), 0,
    Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_HAVE_VECTORCALL | Py_TPFLAGS_IMMUTABLETYPE
        | Py_TPFLAGS_DISALLOW_INSTANTIATION,
    entry_slots};

/* entry(evaluate in Python, the 52 cards, the standard ranks by value, the standard ranking) */
static PyObject *new_entry(PyObject *module, PyObject *args)
{
    static const char *const keywords[KEYWORDS] = {"board", "must_play", "low", "ranking"};
    PyObject *cards, *type = PyType_FromSpec(&entry_spec);
    entry *e = type ? (entry *)PyType_GenericAlloc((PyTypeObject *)type, 0) : NULL;
    int made = e && PyArg_ParseTuple(args, "OOOO", &e->in_python, &cards, &e->ranks, &e->standard)
               && index_cards(&e->index, cards);
    (void)module;
    Py_XDECREF(type);
    for (int keyword = 0; made && keyword < KEYWORDS; keyword++)
        made = (e->keywords[keyword] = PyUnicode_InternFromString(keywords[keyword])) != NULL;
    if (!made) {
        Py_XDECREF((PyObject *)e);
        return NULL;
    }
    e->call = evaluate;
    e->kept = Py_NewRef(args);
    return (PyObject *)e;
}

static PyMethodDef functions[] = {
    {"high_and_low", high_and_low, METH_VARARGS, NULL},
    {"entry", new_entry, METH_VARARGS, NULL},
    {0}};
static PyModuleDef_Slot module_slots[] = {
#ifdef Py_GIL_DISABLED
    {Py_mod_gil, Py_MOD_GIL_NOT_USED},
#endif
    {0}};
static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT, "_direct", NULL, 0, functions, module_slots, NULL, NULL, NULL};

PyMODINIT_FUNC PyInit__direct(void)
{
    return PyModuleDef_Init(&definition);
}
