// Applies the world's <texture> rules to the images that its materials name.
#pragma once

#include "level/build.h"

typedef struct TextureRules TextureRules;

TextureRules *texture_rules_create(Build *build);

// The settings for one image: the command line's, then each glob that matches, then each rule that names it. It goes
// by the name that the material `wrote` and by the `path` that was found, either of which may be NULL.
TextureRule texture_rules_for(TextureRules *rules, const char *wrote, const char *path);

// Reports the rules that have matched nothing.
void texture_rules_report_unused(const TextureRules *rules);
