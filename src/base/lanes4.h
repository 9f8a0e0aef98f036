// lanes.h at the width that every processor has.
#pragma once

#define LANES 4
#define TARGET
#ifdef __SSE2__
#define INTRINSIC(name) _mm_##name
#endif
#include "base/lanes.h"
