// Trading precision for size: positions on one grid for the whole level, and coarser UVs and directions.
#pragma once

#include "cook/geometry.h"

#include <math.h>

// Under half a texel of a 4096-pixel image.
#define UV_STEPS_PER_UNIT 8192.0F

// Past this many steps from zero, float32 is nearly as coarse as the grid, and values are left as they are.
#define MOST_STEPS 4194304.0

// Dividing by this, where multiplying by the step would not, makes a step of 0.01 land on the nearest float to each
// hundredth. 0 means no grid.
static inline float grid_steps_per_unit(float step) {
    return step > 0 && isfinite(1 / step) ? 1 / step : 0;
}

static inline bool grid_reaches(float value, float steps_per_unit) {
    return fabs((double)value * steps_per_unit) < MOST_STEPS;
}

// The nearest whole number of steps, for a value that the grid reaches.
static inline int32_t grid_steps(float value, float steps_per_unit) {
    const double steps = (double)value * steps_per_unit;
    return (int32_t)(steps + copysign(0.5, steps));
}

// It depends on nothing but the value, so rooms that met still meet.
static inline float grid_snap(float value, float steps_per_unit) {
    return grid_reaches(value, steps_per_unit) ? (float)grid_steps(value, steps_per_unit) / steps_per_unit : value;
}

// To eight bits for each component, with -1, 0 and 1 still exact.
static inline CookDirection grid_snap_direction(CookDirection direction) {
    CookDirection snapped = direction & 3U << 30;
    for (unsigned shift = 0; shift < 30; shift += 10) {
        const uint32_t component = direction >> shift & 1023U;
        const uint32_t raised = (component + 2 + (component < 511)) & ~3U;
        snapped |= (raised == 0 ? 0 : raised == 1024 ? 1022 : raised - 1) << shift;
    }
    return snapped;
}
