/* Python's direct entries for one hand. A call through cffi would cost more than the work.
 *
 * This is a second extension module in cffi's library; poker_rules/cards/_backends/_c.py loads it.
 * Nothing in it changes once it is made, so free-threaded Python needs no lock. */
#include "direct.h"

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

/* draw(a tuple of cards, how many, random bytes): a list, or None if the bytes will not do. */
static PyObject *draw(PyObject *module, PyObject *const *args, Py_ssize_t given)
{
    const int typed = given == 3 && PyTuple_CheckExact(args[0]) && PyBytes_CheckExact(args[2]);
    const Py_ssize_t size = typed ? PyTuple_Size(args[0]) : CARDS + 1;
    const int count = size <= CARDS ? small_int(args[1], 0, (int)size) : -1;
    uint8_t places[CARDS];
    PyObject *drawn;
    (void)module;
    if (count < 0 || PyBytes_Size(args[2]) > MOST_RANDOM_BYTES)
        return PyErr_Format(PyExc_TypeError, "draw() takes up to 52 cards, a count and its bytes");
    if (!pr_draw((int)size, count, (const uint8_t *)PyBytes_AsString(args[2]),
                 (int)PyBytes_Size(args[2]), places))
        return Py_NewRef(Py_None);
    drawn = PyList_New(count);
    for (int i = 0; drawn && i < count; i++)
        PyList_SetItem(drawn, i, Py_NewRef(PyTuple_GetItem(args[0], places[i])));
    return drawn;
}

static PyMethodDef functions[] = {
    {"high_and_low", high_and_low, METH_VARARGS, NULL},
    {"evaluate_entry", pr_evaluate_entry, METH_VARARGS, NULL},
    {"draw", (PyCFunction)(void (*)(void))draw, METH_FASTCALL, NULL},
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
