// A second build of a plain loop, for the compiler to vectorise with AVX2. Each operation rounds as it does alone, so
// both builds give the same bytes.
#pragma once

#include "base/cpu.h"

// Goes after a function that returns nothing: CPU_BUILD_VARIANT(scale, (float *values, size_t count), (values, count))
// CPU_VARIANT(scale, cpu) is then the build to call.
#if CPU_HAS_X86_PATHS
#define CPU_BUILD_VARIANT(name, parameters, arguments)                        \
    TARGET_AVX2 __attribute__((flatten)) static void name##_avx2 parameters { \
        name arguments;                                                       \
    }
#define CPU_VARIANT(name, cpu) ((cpu) == CPU_BASELINE ? (name) : name##_avx2)
#else
#define CPU_BUILD_VARIANT(name, parameters, arguments)
#define CPU_VARIANT(name, cpu) ((void)(cpu), (name))
#endif
