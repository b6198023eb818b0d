/* Tunes the weights of Drop Merge's compact evaluator by the cross-entropy method.
 *
 *     cc -O3 bench/tune_compact_drop.c -lm -o tune && ./tune GENERATIONS GAMES
 *
 * It starts from the weights in use, and prints each generation's mean, ready to paste.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "../csrc/evaluate/compact_drop.h"

enum { POPULATION = 32, ELITE = 8 };

/* Far above the game numbers that measure strength. */
#define FIRST_GAME 2000000000u
#define TWO_PI 6.283185307179586

typedef struct {
    int weights[DM_ROOM_TERMS];
    double fitness;
} candidate;

/* Plays one game without search; returns the mean of the doublings of its biggest and its total. */
DM_INLINE double play(const int *weights, int columns, int rows, uint32_t seed) {
    dm_rules rules = dm_standard_rules(DM_DROP_MERGE, columns, rows);
    dm_drop game = dm_drop_opening(&rules, seed);
    for (uint32_t deal = 2, legal; (legal = dm_drop_legal(&game)); deal++) {
        dm_drop best = game;
        for (int best_room = 0; legal; legal &= legal - 1) {
            dm_drop after = game;
            dm_drop_move(&after, dm_lowest_bit(legal));
            int room = dm_room_of_afterstate(weights, &after);
            if (room > best_room)
                best_room = room, best = after;
        }
        game = best;
        game.next = (uint8_t)dm_deal(seed, deal, game.biggest);
    }
    double total = 0;
    for (int column = 0; column < columns; column++)
        for (uint64_t stack = game.stacks[column]; stack; stack >>= 8)
            total += ldexp(1, dm_stack_top(stack));
    return (game.biggest + log2(total)) / 2;
}

static double fitness(const int *weights, uint32_t first, uint32_t games) {
    double sum = 0;
    for (uint32_t seed = first; seed < first + games; seed++)
        sum += play(weights, 3, 5, seed) + play(weights, 4, 6, seed) + play(weights, 5, 7, seed);
    return sum / (3 * games);
}

static double normal(void) {
    static uint32_t count;
    dm_words words = dm_draw(0, DM_STREAM_TRAINING, count++);
    return sqrt(-2 * log(ldexp(words.a + 1.0, -32))) * cos(TWO_PI * ldexp(words.b, -32));
}

static int fitter_first(const void *a, const void *b) {
    double difference = ((const candidate *)b)->fitness - ((const candidate *)a)->fitness;
    return (difference > 0) - (difference < 0);
}

int main(int count, char **arguments) {
    int generations = count == 3 ? atoi(arguments[1]) : 0;
    int games = count == 3 ? atoi(arguments[2]) : 0;
    if (generations < 1 || games < 1) {
        fputs("usage: tune GENERATIONS GAMES (for each candidate, on each board)\n", stderr);
        return 2;
    }
    double mean[DM_ROOM_TERMS], spread[DM_ROOM_TERMS];
    for (int term = 0; term < DM_ROOM_TERMS; term++) {
        mean[term] = dm_room_weights[term];
        spread[term] = 6 + fabs(mean[term]) / 8;
    }
    for (int generation = 0; generation < generations; generation++) {
        /* All candidates play the same games, so that luck does not choose among them. */
        candidate candidates[POPULATION];
        for (candidate *each = candidates; each < candidates + POPULATION; each++) {
            for (int term = 0; term < DM_ROOM_TERMS; term++)
                each->weights[term] = (int)lround(mean[term] + spread[term] * normal());
            uint32_t first = FIRST_GAME + (uint32_t)(generation * games);
            each->fitness = fitness(each->weights, first, (uint32_t)games);
        }
        qsort(candidates, POPULATION, sizeof *candidates, fitter_first);

        printf("median %.3f:", candidates[POPULATION / 2].fitness);
        for (int term = 0; term < DM_ROOM_TERMS; term++) {
            double shift = 0, variance = 0;
            for (int elite = 0; elite < ELITE; elite++) {
                double offset = candidates[elite].weights[term] - mean[term];
                shift += offset / ELITE;
                variance += offset * offset / ELITE;
            }
            /* Fitness is noisy, so mean and spread move only part of the way to the elite's. */
            mean[term] += shift / 2;
            spread[term] = sqrt(0.8 * spread[term] * spread[term] + 0.2 * variance);
            printf(" %.0f,", mean[term]);
        }
        putchar('\n');
    }
    return 0;
}
