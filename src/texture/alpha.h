// What an image's alpha asks of a renderer, and of its mips.
#pragma once

#include "base/jobs.h"
#include "cook/material.h"
#include "source/image.h"

typedef struct AlphaSurvey {
    CookMethod method;
    double coverage; // the share of texels that a cut-out would draw
} AlphaSurvey;

// Cut-out when alpha between clear and solid is found only along edges; blended when it fills areas.
AlphaSurvey alpha_survey(Image image, Worker *worker);

// Turns a grey mask into alpha, under white.
void alpha_from_brightness(Image image);

// Moves alpha towards opaque, keeping `amount` of the distance, from 0 to 1.
void alpha_weaken(Image image, float amount);

// Gives clear texels the colour of those around, from the next mip, so that filtering draws no dark fringe.
void alpha_bleed(Image image, Image half, Worker *worker);

// Adjusts alpha so that a cut-out draws this share of the texels, to the nearest one.
void alpha_keep_coverage(Image image, double coverage);
