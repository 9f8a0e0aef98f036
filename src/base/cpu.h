// Which vector code to run. Every path gives the same bytes.
#pragma once

#include <stdint.h>

typedef enum Cpu {
    CPU_BASELINE,
    CPU_AVX2,   // with BMI1, BMI2 and POPCNT
    CPU_AVX512, // F, BW, DQ and VL
} Cpu;

#if defined(__x86_64__)
#define CPU_HAS_X86_PATHS 1
#define TARGET_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define TARGET_AVX512 __attribute__((target("avx2,bmi,bmi2,popcnt,avx512f,avx512bw,avx512dq,avx512vl")))
#else
#define CPU_HAS_X86_PATHS 0
#endif

// The widest that this processor runs.
Cpu cpu_best(void);

// The cores that this process may use.
uint32_t cpu_core_count(void);
