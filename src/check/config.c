#include "check/config.h"

#include "base/path.h"
#include "base/suggestion.h"
#include "check/json_file.h"
#include "source/spelling.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    CONFIG_MAX_BYTES = 1 << 20
};

typedef struct Reader {
    const char *path;
    Arena *arena;
    Diagnostics *diagnostics;
    Config config;
} Reader;

// One key of an object, and its value.
typedef struct Entry {
    const cJSON *item;
    const char *title; // the keys that lead to it, between dots
    uint32_t key;      // its index among the known keys, when they are fixed
} Entry;

typedef LIST(Entry) Entries;

static void refuse(const Reader *reader, Entry entry, const char *wanted) {
    report(reader->diagnostics, CODE_CONFIG_INVALID, (Place){reader->path, json_line(entry.item)}, entry.title,
           "`%s` %s", entry.title, wanted);
}

static uint32_t find_name(Texts names, const char *name) {
    for (uint32_t i = 0; i < names.count; i++) {
        if (spelled_alike(names.items[i], name)) {
            return i;
        }
    }
    return COOK_NONE;
}

static void report_unknown(const Reader *reader, Entry entry, const char *nearest, const char *otherwise) {
    report(reader->diagnostics, CODE_CONFIG_UNKNOWN, (Place){reader->path, json_line(entry.item)}, entry.title,
           "`%s` is unknown, so it is ignored; %s", entry.title,
           nearest ? text_format(reader->arena, "did you mean `%s`?", nearest) : otherwise);
}

// The sound entries of an object. `keys` lists the known ones between bars, or is NULL when the user chooses them;
// then "//" may start a path, and only a remark among known keys is passed over.
static Entries entries_of(const Reader *reader, Entry object, const char *keys) {
    Arena *arena = reader->arena;
    Entries entries = {0};
    if (!cJSON_IsObject(object.item)) {
        refuse(reader, object, "must be an object, between { and }");
        return entries;
    }
    const Texts known = keys ? text_split(arena, keys, "|") : (Texts){0};
    Names seen = {0};
    for (const cJSON *item = object.item->child; item; item = item->next) {
        const Entry entry = {item, text_format(arena, "%s%s%s", object.title, *object.title ? "." : "", item->string),
                             find_name(known, item->string)};
        if (strcmp(item->string, "//") == 0 || (keys && strncmp(item->string, "//", 2) == 0)) {
            continue;
        }
        if (keys && entry.key == COOK_NONE) {
            report_unknown(reader, entry, nearest_name(item->string, known),
                           text_format(arena, "the keys here are %s", text_join(arena, known, ", ")));
        } else if (names_intern(arena, &seen, keys ? known.items[entry.key] : item->string, entries.count) ==
                   entries.count) {
            LIST_PUSH(arena, &entries, entry);
        } else {
            refuse(reader, entry, "is given twice; merge the two");
        }
    }
    return entries;
}

// ---- Paths

// JSON reads the "\t" of "art\textures" as a tab.
static bool is_sound_path(const Reader *reader, Entry entry, const char *text) {
    const bool sound = text && !strpbrk(text, "\b\f\n\r\t");
    if (!sound) {
        refuse(reader, entry,
               text ? "has a lone backslash; write each one twice, or use forward slashes"
                    : "must be a path in quotes");
    }
    return sound;
}

// NULL when it is refused.
static const char *read_path(const Reader *reader, Entry entry) {
    const char *text = cJSON_GetStringValue(entry.item);
    if (!is_sound_path(reader, entry, text)) {
        return NULL;
    }
    const char *slashed =
        text_join(reader->arena, text_split(reader->arena, spelling_trimmed(reader->arena, text), "\\"), "/");
    return path_join(reader->arena, path_folder(reader->arena, reader->path), slashed);
}

static void read_search_paths(Reader *reader, Entry list) {
    if (!cJSON_IsArray(list.item)) {
        refuse(reader, list, "must be a list of folders, as in [\"art\"]");
        return;
    }
    for (const cJSON *item = list.item->child; item; item = item->next) {
        const char *folder = read_path(reader, (Entry){.item = item, .title = list.title});
        if (folder) {
            LIST_PUSH(reader->arena, &reader->config.search_folders, folder);
        }
    }
}

static void read_remaps(Reader *reader, Entry object) {
    const Entries entries = entries_of(reader, object, NULL);
    for (uint32_t i = 0; i < entries.count; i++) {
        const Remap remap = {entries.items[i].item->string, read_path(reader, entries.items[i])};
        if (remap.to && is_sound_path(reader, entries.items[i], remap.from)) {
            LIST_PUSH(reader->arena, &reader->config.remaps, remap);
        }
    }
}

// ---- Severities

static void read_severity(Reader *reader, Entry entry) {
    static const struct {
        const char *name;
        Severity severity;
    } NAMES[] = {
        {"error", SEVERITY_ERROR},  {"deny", SEVERITY_ERROR}, {"warning", SEVERITY_WARNING}, {"warn", SEVERITY_WARNING},
        {"allow", SEVERITY_SILENT}, {"off", SEVERITY_SILENT}, {"note", SEVERITY_NOTE},
    };
    const char *name = spelling_trimmed(reader->arena, entry.item->string);
    Code code = 0;
    while (code < CODE_COUNT && !spelled_alike(code_info(code)->name, name)) {
        code++;
    }
    if (code == CODE_COUNT) {
        report_unknown(reader, entry, code_nearest(name), "cook --explain lists the codes");
        return;
    }
    for (size_t i = 0; i < COUNT_OF(NAMES) && cJSON_IsString(entry.item); i++) {
        if (spelled_alike(NAMES[i].name, entry.item->valuestring)) {
            if (!policy_set(&reader->config.policy, code, NAMES[i].severity)) {
                refuse(reader, entry, "has no safe repair, so it cannot be lowered");
            }
            return;
        }
    }
    refuse(reader, entry, "must be \"error\", \"warning\", \"note\" or \"allow\"");
}

// ---- Budgets

// A size such as "64 MiB", or a negative number for anything else.
static double parse_size(const char *text) {
    static const struct {
        const char *name;
        double bytes;
    } UNITS[] = {{"", 1},     {"B", 1},         {"kB", 1e3},      {"MB", 1e6},
                 {"GB", 1e9}, {"KiB", 1 << 10}, {"MiB", 1 << 20}, {"GiB", 1 << 30}};
    char *unit;
    const double number = strtod(text, &unit);
    for (size_t i = 0; i < COUNT_OF(UNITS) && unit > text; i++) {
        // A size that is copied from the report has a no-break space.
        if (text_equal_nocase(unit + strspn(unit, " \u00A0"), UNITS[i].name)) {
            return floor(number * UNITS[i].bytes);
        }
    }
    return -1;
}

static uint64_t read_limit(const Reader *reader, Entry entry, bool is_bytes) {
    const double limit = cJSON_IsNumber(entry.item) ? entry.item->valuedouble
                         : is_bytes && cJSON_IsString(entry.item)
                             ? parse_size(spelling_trimmed(reader->arena, entry.item->valuestring))
                             : -1;
    if (limit >= 0 && limit <= 1e18 && limit == floor(limit)) {
        return (uint64_t)limit;
    }
    refuse(reader, entry,
           is_bytes ? "must be a whole number of bytes, or a size such as \"64 MiB\""
                    : "must be a whole number, with no quotes");
    return NO_BUDGET;
}

static const Costs UNLIMITED = {{NO_BUDGET, NO_BUDGET, NO_BUDGET}};

static Costs read_costs(const Reader *reader, Entry object) {
    Costs costs = UNLIMITED;
    const Entries entries = entries_of(reader, object, "triangles|draws|texture_memory");
    for (uint32_t i = 0; i < entries.count; i++) {
        const Cost cost = entries.items[i].key;
        costs.of[cost] = read_limit(reader, entries.items[i], cost == COST_TEXTURE_MEMORY);
    }
    return costs;
}

static void read_exceptions(const Reader *reader, Entry object, Budgets *budgets) {
    const Entries entries = entries_of(reader, object, NULL);
    for (uint32_t i = 0; i < entries.count; i++) {
        const cJSON *item = entries.items[i].item;
        const RoomBudget budget = {spelling_trimmed(reader->arena, item->string),
                                   {reader->path, json_line(item)},
                                   read_costs(reader, entries.items[i])};
        names_intern(reader->arena, &budgets->exceptions_by_room, budget.id, i);
        LIST_PUSH(reader->arena, &budgets->exceptions, budget);
    }
}

static const Budgets *read_budgets(const Reader *reader, Entry object) {
    Budgets budgets = {.room = UNLIMITED,
                       .room_with_neighbours = UNLIMITED,
                       .level = UNLIMITED,
                       .texture_size = NO_BUDGET,
                       .pak_size = NO_BUDGET,
                       .view_triangles = NO_BUDGET};
    Costs *const costs[] = {&budgets.room, &budgets.room_with_neighbours, &budgets.level};
    uint64_t *const limits[] = {&budgets.texture_size, &budgets.pak_size, &budgets.view_triangles};
    const Entries entries =
        entries_of(reader, object, "room|room_with_neighbours|level|texture_size|pak_size|view_triangles|rooms");
    for (uint32_t i = 0; i < entries.count; i++) {
        const Entry entry = entries.items[i];
        if (entry.key < COUNT_OF(costs)) {
            *costs[entry.key] = read_costs(reader, entry);
        } else if (entry.key < COUNT_OF(costs) + COUNT_OF(limits)) {
            uint64_t *limit = limits[entry.key - COUNT_OF(costs)];
            *limit = read_limit(reader, entry, limit == &budgets.pak_size);
        } else {
            read_exceptions(reader, entry, &budgets);
        }
    }
    return arena_copy(reader->arena, &budgets, 1, sizeof budgets);
}

// ---- The whole file

typedef enum Key {
    KEY_SEVERITIES,
    KEY_WERROR,
    KEY_BASELINE,
    KEY_BUDGETS,
    KEY_SEARCH_PATHS,
    KEY_REMAPS,
} Key;

// Those of Key, then the options that decide a pak's bytes, and so should be the same for a whole team.
static const char KEYS[] = "severities|werror|baseline|budgets|search_paths|remaps|"
                           "code_page|axes|sphere|texture_format|max_texture_size|smallest_opening|grid";

static void read_option(Reader *reader, Entry entry) {
    Arena *arena = reader->arena;
    const char *key = text_split(arena, KEYS, "|").items[entry.key];
    const char *name = text_join(arena, text_split(arena, key, "_"), "-");
    const char *value = cJSON_IsString(entry.item)   ? spelling_trimmed(arena, entry.item->valuestring)
                        : cJSON_IsNumber(entry.item) ? text_format(arena, "%.15g", entry.item->valuedouble)
                                                     : NULL;
    if (value) {
        LIST_PUSH(arena, &reader->config.options, (ConfigOption){name, value, json_line(entry.item)});
    } else {
        refuse(reader, entry, text_format(arena, "must be a text or a number, as for --%s", name));
    }
}

static void read_entry(Reader *reader, Entry entry) {
    Config *config = &reader->config;
    switch (entry.key) {
    case KEY_SEVERITIES: {
        const Entries entries = entries_of(reader, entry, NULL);
        for (uint32_t i = 0; i < entries.count; i++) {
            read_severity(reader, entries.items[i]);
        }
        break;
    }
    case KEY_WERROR:
        config->policy.warnings_are_errors = cJSON_IsTrue(entry.item);
        if (!cJSON_IsBool(entry.item)) {
            refuse(reader, entry, "must be true or false, with no quotes");
        }
        break;
    case KEY_BASELINE:
        config->baseline = read_path(reader, entry);
        break;
    case KEY_BUDGETS:
        config->budgets = read_budgets(reader, entry);
        break;
    case KEY_SEARCH_PATHS:
        read_search_paths(reader, entry);
        break;
    case KEY_REMAPS:
        read_remaps(reader, entry);
        break;
    default:
        read_option(reader, entry);
    }
}

Config config_read(const char *path, Arena *arena, Diagnostics *diagnostics) {
    Reader reader = {.path = path, .arena = arena, .diagnostics = diagnostics};
    const cJSON *root = json_file_read(path, CONFIG_MAX_BYTES, "", arena, diagnostics);
    const Entries entries = root ? entries_of(&reader, (Entry){.item = root, .title = ""}, KEYS) : (Entries){0};
    for (uint32_t i = 0; i < entries.count; i++) {
        read_entry(&reader, entries.items[i]);
    }
    return reader.config;
}
