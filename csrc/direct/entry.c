/* The public `evaluate`. A built-in function could not show the Python one's signature, so this is
 * an object with the same calling convention and a __dict__, as functools.lru_cache makes. */
#include "direct.h"

#include <structmember.h>

#ifndef Py_TPFLAGS_HAVE_VECTORCALL /* 3.11 has it too, but the limited API names it from 3.12 */
#define Py_TPFLAGS_HAVE_VECTORCALL (1UL << 11)
#endif
#define ARGUMENT_COUNT(flagged) ((Py_ssize_t)((flagged) << 1 >> 1))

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

PyObject *pr_evaluate_entry(PyObject *module, PyObject *args)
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
