#include "base/lanes4.h"

#include "texture/encode_kernels.h"

const Encoder ENCODER_BASELINE = {LANES, encode_lanes};
