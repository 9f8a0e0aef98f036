// Sine and cosine from the four basic operations, so that they give the same bits with every compiler and C library.
// Header-only, so the runtime shares it.
#pragma once

#include <math.h>

#define ANGLE_PI 3.14159265358979323846

typedef struct SineCosine {
    double sine, cosine;
} SineCosine;

// Within 1e-15, and exact at whole quarters. An angle that is not finite counts as zero.
static inline SineCosine sine_cosine_of_quarter_turns(double quarters) {
    quarters = isfinite(quarters) ? fmod(quarters, 4) : 0;
    const double whole = floor(quarters + 0.5);
    const double x = (quarters - whole) * (ANGLE_PI / 2);

    // The Taylor series by Horner's rule. Within an eighth of a turn, later terms are below a double's precision.
    double sine = 1;
    double cosine = 1;
    for (int n = 16; n > 0 && x != 0; n -= 2) {
        sine = 1 - sine * x * x / (n * (n + 1));
        cosine = 1 - cosine * x * x / (n * (n - 1));
    }
    sine *= x;

    const double wave[4] = {sine + 0.0, cosine, 0.0 - sine, -cosine};
    const unsigned quadrant = (unsigned)(whole + 4);
    return (SineCosine){wave[quadrant % 4], wave[(quadrant + 1) % 4]};
}

static inline SineCosine sine_cosine_of_radians(double radians) {
    return sine_cosine_of_quarter_turns(radians / (ANGLE_PI / 2));
}

static inline SineCosine sine_cosine_of_degrees(double degrees) {
    return sine_cosine_of_quarter_turns(degrees / 90);
}
