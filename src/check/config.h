// cook.json: what a project asks of every level. See docs/project.md.
#pragma once

#include "base/policy.h"
#include "check/budgets.h"

// A key that stands for a command-line option, with its value as it would be typed there.
typedef struct ConfigOption {
    const char *name;
    const char *value;
    uint32_t line;
} ConfigOption;

// Paths are as they open from the current folder.
typedef struct Config {
    Policy policy;
    Texts search_folders;
    LIST(Remap) remaps;
    const char *baseline;   // NULL for none
    const Budgets *budgets; // NULL for none
    LIST(ConfigOption) options;
} Config;

// Reports every fault, and returns what was sound.
Config config_read(const char *path, Arena *arena, Diagnostics *diagnostics);
