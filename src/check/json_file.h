// JSON that people edit, read so that every fault has a line.
#pragma once

#include "base/diagnostics.h"
#include "base/json.h"

// The file's top object, in cJSON's current arena, or NULL after reporting why there is none. `remedy` is added to
// the message of a syntax error.
const cJSON *json_file_read(const char *path, uint64_t limit, const char *remedy, Arena *arena,
                            Diagnostics *diagnostics);

// The line of an item of such a file: of its key, or else of the last text at or before it.
static inline uint32_t json_line(const cJSON *item) {
    return (uint32_t)item->valueint;
}
