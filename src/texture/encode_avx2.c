#include "base/cpu.h"

#if CPU_HAS_X86_PATHS
#define LANES 8
#define TARGET TARGET_AVX2
#define INTRINSIC(name) _mm256_##name
#include "texture/encode_kernels.h"

const Encoder ENCODER_AVX2 = {LANES, encode_lanes};
#endif
