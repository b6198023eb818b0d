/* Prints the most bytes of stack that the deepest searches take, on the AVX2 and portable paths.
 *
 * Usage: stack FILE, an evaluator for Drop Merge 3x5 */
#define _POSIX_C_SOURCE 200809L
#include "check.h"

#include <pthread.h>

enum { STACK_SIZE = 1 << 20, PAINT = 0xA5, DEEPEST = 64 };

static const dm_evaluator *trained;
static const unsigned char *first_frame;

static bool all_alike(void *context, const uint8_t *afterstates, size_t count, float *values) {
    (void)context, (void)afterstates;
    for (size_t i = 0; i < count; i++)
        values[i] = 1;
    return true;
}

static void search_deepest(fixture with, dm_position position, const dm_evaluator *evaluator) {
    dm_hint hint;
    dm_search_options options = {.size = sizeof options, .depth = DEEPEST, .evaluator = evaluator};
    OK(dm_search_hint_with_options(with.search, &position, &options, &hint));
    CHECK(hint.depth == DEEPEST);
}

static void *search_each_way(void *argument) {
    fixture with = *(fixture *)argument;
    first_frame = (const unsigned char *)&with;
    /* No dealt tile fits here, so every line is 64 Discards. */
    dm_position full = {
        DM_DROP_MERGE, 3, 5, 1, 1, 99, {3, 3, 3, 4, 4, 4, 3, 3, 3, 4, 4, 4, 3, 3, 3}};
    dm_rules rules;
    dm_function function = {.size = sizeof function, .evaluate = all_alike};
    dm_evaluator *own = malloc(dm_function_evaluator_size());
    OK(dm_rules_init(&rules, sizeof rules, DM_DROP_MERGE, 3, 5));
    OK(dm_evaluator_from_function(own, dm_function_evaluator_size(), &rules, &function));
    for (uint32_t flags = 0; flags <= DM_PORTABLE; flags++) {
        OK(dm_engine_init(with.engine, dm_engine_size(), flags));
        search_deepest(with, full, NULL);
        search_deepest(with, full, trained);
        search_deepest(with, full, own);
    }
    free(own);
    return NULL;
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    fixture with = set_up();
    trained = load_evaluator(argv[1]);
    unsigned char *stack = memset(aligned_alloc(1 << 16, STACK_SIZE), PAINT, STACK_SIZE);
    pthread_attr_t attributes;
    pthread_t thread;
    CHECK(!pthread_attr_init(&attributes) &&
          !pthread_attr_setstack(&attributes, stack, STACK_SIZE));
    CHECK(!pthread_create(&thread, &attributes, search_each_way, &with));
    CHECK(!pthread_join(thread, NULL));
    const unsigned char *lowest = stack;
    while (*lowest == PAINT)
        lowest++;
    printf("%td\n", first_frame - lowest);
}
