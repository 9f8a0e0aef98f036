#define LANES 4
#define TARGET
#if defined(__SSE2__)
#define INTRINSIC(name) _mm_##name
#endif
#include "texture/encode_kernels.h"

const Encoder ENCODER_BASELINE = {LANES, encode_lanes};
