/* Powers and logarithms, as the core has no libm. They use only the operations that every processor
 * rounds alike, and are right to about two parts in ten thousand. */
#ifndef DM_POWERS_H
#define DM_POWERS_H

#include "compiler.h"

enum { DM_EXPONENT_BIAS = 127, DM_FRACTION_BITS = 23 };

#define DM_LOG_OF_2 0.69314718f

/* What is not a number becomes `least`. */
DM_INLINE float dm_within(float number, float least, float most) {
    return number > most ? most : number > least ? number : least;
}

/* For a power between -126 and 127. */
DM_INLINE float dm_power_of_two(float power) {
    int32_t bits = (int32_t)(power + (float)DM_EXPONENT_BIAS);
    float fraction = power - (float)(bits - DM_EXPONENT_BIAS), whole;
    bits <<= DM_FRACTION_BITS;
    dm_copy(&whole, &bits, sizeof whole);
    return whole *
           (1 + fraction * (0.69583356f + fraction * (0.22606716f + fraction * 0.07809928f)));
}

DM_INLINE float dm_exp(float power) {
    return dm_power_of_two(dm_within(power, -80, 80) * (1 / DM_LOG_OF_2));
}

/* The natural logarithm of a positive number. */
DM_INLINE float dm_log(float number) {
    int32_t bits;
    dm_copy(&bits, &number, sizeof bits);
    int32_t exponent = (bits >> DM_FRACTION_BITS) - DM_EXPONENT_BIAS;
    bits -= exponent * (1 << DM_FRACTION_BITS);
    dm_copy(&number, &bits, sizeof number);
    /* What is left lies between 1 and 2, where the series for 2 artanh converges quickly. */
    float ratio = (number - 1) / (number + 1), square = ratio * ratio;
    return (float)exponent * DM_LOG_OF_2 +
           2 * ratio * (1 + square * (1.0f / 3 + square * (1.0f / 5 + square / 7)));
}

/* The chance that has these log odds. */
DM_INLINE float dm_logistic(float log_odds) {
    return 1 / (1 + dm_exp(-log_odds));
}

/* 1 over the square root of a positive number, to two parts in a thousand: halving the exponent
 * gives a first guess, and one of Newton's steps improves it. */
DM_INLINE float dm_inverse_root(float number) {
    int32_t bits;
    float guess;
    dm_copy(&bits, &number, sizeof bits);
    bits = 0x5F3759DF - (bits >> 1);
    dm_copy(&guess, &bits, sizeof guess);
    return guess * (1.5f - 0.5f * number * guess * guess);
}

#endif
