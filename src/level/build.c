#include "level/build.h"

#include <string.h>

CookString build_string(Build *build, const char *text) {
    Tables *tables = &build->tables;
    text = text_valid(build->arena, text);
    const CookString offset = names_intern(build->arena, &tables->string_offsets, text, tables->strings.count);
    if (offset == tables->strings.count) {
        const size_t size = strlen(text) + 1;
        LIST_RESERVE(build->arena, &tables->strings, size);
        memcpy(tables->strings.items + offset, text, size);
        tables->strings.count += (uint32_t)size;
    }
    return offset;
}

CookRange build_properties(Build *build, const WorldProperties *properties) {
    const CookRange range = {build->tables.properties.count, properties->count};
    for (uint32_t i = 0; i < properties->count; i++) {
        const CookString name = build_string(build, properties->items[i].name);
        const CookString value = build_string(build, properties->items[i].value);
        LIST_PUSH(build->arena, &build->tables.properties, (CookProperty){name, value});
    }
    return range;
}

CookWorld build_world(const Build *build) {
#define VIEW_TABLE(Record, array, total, tag) .array = build->tables.array.items, .total = build->tables.array.count,
    return (CookWorld){COOK_TABLES(VIEW_TABLE)};
#undef VIEW_TABLE
}
