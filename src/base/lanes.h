// Vectors for code that is written once and built at several widths. Every operation is exact or rounded as IEEE 754
// says, so a lane's result is the same at any width.
//
// The includer defines LANES; TARGET, the attribute for its instruction set; and, on x86, INTRINSIC(name).
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifdef INTRINSIC
#include <immintrin.h>
#endif

#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define LANES_COMPACT 1
#endif
#endif

// Instrumenting the kernels once they are inlined and unrolled takes a compiler minutes. So does a width that the
// target lacks, for which a test defines LANES_COMPACT itself.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || defined(LANES_COMPACT)
#define KERNEL TARGET static __attribute__((noinline, unused))
#define UNROLLED
#else
#define KERNEL TARGET static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 16")
#endif

typedef float Floats __attribute__((vector_size(4 * LANES)));
typedef int32_t Ints __attribute__((vector_size(4 * LANES))); // also masks: all ones or all zeroes
typedef uint32_t Bits __attribute__((vector_size(4 * LANES)));

// Operations that C cannot spell for a vector, each with what it does to element i.
#ifdef INTRINSIC
typedef long long Register __attribute__((vector_size(4 * LANES)));
#define OPERATION(Result, name, Operand, Native, intrinsic, element) \
    KERNEL Result name(Operand a, Operand b) {                       \
        return (Result)INTRINSIC(intrinsic)((Native)a, (Native)b);   \
    }
#else
#define OPERATION(Result, name, Operand, Native, intrinsic, element)    \
    static inline Result name(Operand a, Operand b) {                   \
        Result result = {0};                                            \
        for (size_t i = 0; i < sizeof result / sizeof result[0]; i++) { \
            result[i] = (__typeof__(result[0]))(element);               \
        }                                                               \
        return result;                                                  \
    }
#endif

OPERATION(Floats, lesser, Floats, Floats, min_ps, a[i] < b[i] ? a[i] : b[i])
OPERATION(Floats, greater, Floats, Floats, max_ps, a[i] > b[i] ? a[i] : b[i])
// These two work within each group of four lanes.
OPERATION(Bits, zip_low, Bits, Register, unpacklo_epi32, (i % 2 ? b : a)[i / 4 * 4 + i % 4 / 2])
OPERATION(Bits, zip_high, Bits, Register, unpackhi_epi32, (i % 2 ? b : a)[i / 4 * 4 + i % 4 / 2 + 2])

KERNEL Floats square_root(Floats value) {
#ifdef INTRINSIC
    return INTRINSIC(sqrt_ps)(value);
#else
    for (int i = 0; i < LANES; i++) {
        value[i] = sqrtf(value[i]);
    }
    return value;
#endif
}

KERNEL Floats floats(float value) {
    return value - (Floats){0};
}

KERNEL Ints ints(int32_t value) {
    return value + (Ints){0};
}

KERNEL Floats to_floats(Ints value) {
    return __builtin_convertvector(value, Floats);
}

// Towards zero.
KERNEL Ints to_ints(Floats value) {
    return __builtin_convertvector(value, Ints);
}

KERNEL Floats truncated(Floats value) {
    return to_floats(to_ints(value));
}

KERNEL Floats clamped(Floats value, Floats low, Floats high) {
    return lesser(greater(value, low), high);
}

KERNEL Floats magnitude(Floats value) {
    return (Floats)((Ints)value & INT32_MAX);
}

KERNEL Ints choose_ints(Ints mask, Ints yes, Ints no) {
    return (yes & mask) | (no & ~mask);
}

KERNEL Floats choose(Ints mask, Floats yes, Floats no) {
    return (Floats)choose_ints(mask, (Ints)yes, (Ints)no);
}

// The value, or 0.
KERNEL Floats only(Ints mask, Floats value) {
    return (Floats)((Ints)value & mask);
}

// A bit for each lane.
KERNEL uint32_t lane_bits(Ints mask) {
#if defined(INTRINSIC) && LANES <= 8
    return (uint32_t)INTRINSIC(movemask_ps)((Floats)mask);
#else
    uint32_t bits = 0;
    for (int i = 0; i < LANES; i++) {
        bits |= (uint32_t)mask[i] & 1U << i;
    }
    return bits;
#endif
}

KERNEL bool any(Ints mask) {
    return lane_bits(mask) != 0;
}
