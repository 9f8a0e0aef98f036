#include "base/cpu.h"

#if CPU_HAS_X86_PATHS
#define LANES 16
#define TARGET TARGET_AVX512
#define INTRINSIC(name) _mm512_##name
#include "texture/encode_kernels.h"

const Encoder ENCODER_AVX512 = {LANES, encode_lanes};
#endif
