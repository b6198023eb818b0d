/* The module, and what its classes share. */
#include "speedups.h"

const dm_py_variant *variant_core(PyObject *variant) {
    PyObject *address = PyTuple_GetItem(variant, ADDRESS);
    return address ? PyLong_AsVoidPtr(address) : NULL;
}

PyObject *moves_of_mask(PyObject *variant, uint64_t mask) {
    return Py_XNewRef(PyTuple_GetItem(PyTuple_GetItem(variant, MOVES_BY_MASK), (Py_ssize_t)mask));
}

PyObject *tile_of_rank(uint64_t rank) {
    return PyLong_FromUnsignedLongLong(rank ? 1ULL << rank % 64 : 0);
}

PyObject *call_method(PyObject *self, PyObject *name, PyObject *const *args, Py_ssize_t count,
                      PyObject *keywords) {
    PyObject *method = PyObject_GetAttr(self, name);
    PyObject *by_place = method ? PyTuple_New(count) : NULL;
    PyObject *by_name = by_place ? PyDict_New() : NULL;
    bool sound = by_name;
    for (Py_ssize_t i = 0; sound && i < count; i++)
        sound = PyTuple_SetItem(by_place, i, Py_NewRef(args[i])) == 0;
    for (Py_ssize_t i = 0; sound && keywords && i < PyTuple_Size(keywords); i++)
        sound = PyDict_SetItem(by_name, PyTuple_GetItem(keywords, i), args[count + i]) == 0;
    PyObject *result = sound ? PyObject_Call(method, by_place, by_name) : NULL;
    Py_XDECREF(method);
    Py_XDECREF(by_place);
    Py_XDECREF(by_name);
    return result;
}

void free_object(PyObject *self) {
    PyTypeObject *type = Py_TYPE(self);
    ((freefunc)PyType_GetSlot(type, Py_tp_free))(self);
    Py_DECREF(type);
}

PyObject *add_class(PyObject *module, const char *name, size_t size, PyType_Slot *slots,
                    PyObject *base) {
    PyType_Spec spec = {name, (int)size, 0, Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, slots};
    PyObject *type = PyType_FromModuleAndSpec(module, &spec, base);
    bool failed = !type || PyModule_AddType(module, (PyTypeObject *)type) < 0;
    Py_XDECREF(type);
    return failed ? NULL : type;
}

static int module_exec(PyObject *module) {
    module_state *state = PyModule_GetState(module);
    if (!(state->play_checked = PyUnicode_InternFromString("_play_checked")) ||
        !(state->afterstate_checked = PyUnicode_InternFromString("_afterstate_checked")) ||
        !(state->discard = PyUnicode_InternFromString("discard")))
        return -1;
    return add_positions(module) < 0 ? -1 : add_games(module);
}

static int module_traverse(PyObject *module, visitproc visit, void *arg) {
    Py_VISIT(((module_state *)PyModule_GetState(module))->state_type);
    return 0;
}

static void module_free(void *module) {
    module_state *state = PyModule_GetState(module);
    Py_CLEAR(state->state_type);
    Py_CLEAR(state->play_checked);
    Py_CLEAR(state->afterstate_checked);
    Py_CLEAR(state->discard);
}

static PyModuleDef_Slot module_slots[] = {{Py_mod_exec, module_exec}, {0}};

static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,   .m_name = "dropmerge._core._speedups", .m_size = sizeof(module_state),
    .m_slots = module_slots, .m_traverse = module_traverse,         .m_free = module_free,
};

PyMODINIT_FUNC PyInit__speedups(void) {
    return PyModuleDef_Init(&definition);
}
