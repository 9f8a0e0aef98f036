#include "base/cpu.h"

#if defined(__linux__)
#include <sched.h>
#elif defined(_WIN32)
#include <pthread.h>
#else
#include <unistd.h>
#endif

Cpu cpu_best(void) {
#if CPU_HAS_X86_PATHS
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
        __builtin_cpu_supports("popcnt")) {
        const int wide = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                         __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
        return wide ? CPU_AVX512 : CPU_AVX2;
    }
#endif
    return CPU_BASELINE;
}

uint32_t cpu_core_count(void) {
#if defined(__linux__)
    cpu_set_t allowed;
    const long count = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
#elif defined(_WIN32)
    const long count = pthread_num_processors_np();
#else
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
#endif
    return count > 1 ? (uint32_t)count : 1;
}
