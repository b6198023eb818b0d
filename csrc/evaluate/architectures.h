/* The kinds of evaluator. evaluation.h says how to add one. */
#ifndef DM_ARCHITECTURES_H
#define DM_ARCHITECTURES_H

/* The network number of a kind that no file holds. */
enum { DM_NO_FILE = 0 };

/* Each line has a name, a game, and the number that its files carry. A number stands for one layout
 * of the weights for good, so a network that changes takes a new one. */
#define DM_ARCHITECTURES(X)                                                                        \
    X(function, 0, DM_NO_FILE) /* for either game */                                               \
    X(compact_2048, DM_2048, DM_NO_FILE)                                                           \
    X(network_2048, DM_2048, 1)                                                                    \
    X(neural_4x4, DM_2048, 2)                                                                      \
    X(neural_3x3, DM_2048, 3)                                                                      \
    X(network_5x5, DM_2048, 4)                                                                     \
    X(compact_drop, DM_DROP_MERGE, DM_NO_FILE)                                                     \
    X(pooling_drop, DM_DROP_MERGE, 2)                                                              \
    X(network_drop, DM_DROP_MERGE, 1)

#define DM_ARCHITECTURE_INDEX(name, game, network) DM_ARCHITECTURE_##name,
enum { DM_ARCHITECTURES(DM_ARCHITECTURE_INDEX) DM_ARCHITECTURE_COUNT };

#endif
