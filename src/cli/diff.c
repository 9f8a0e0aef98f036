// cook --diff OLD NEW
#include "cli/commands.h"
#include "diff/changes.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    // Keeps a table under the 65,536 characters that a GitHub comment may hold.
    MARKDOWN_BUDGET = 60000,
};

static const char *const change_names[] = {"added", "removed", "changed"};

// Makes users' text safe in one output format.
typedef const char *Quote(Arena *arena, const char *text);

// Entities cannot end a cell or start markup, and inside <code> a name such as @all mentions nobody.
static const char *quote_markdown(Arena *arena, const char *text) {
    text = text_printable(arena, text);
    const size_t size = 6 * strlen(text) + 1;
    char *escaped = ARENA_ZEROED(arena, char, size);
    for (size_t used = 0; *text; text++) {
        const bool is_markup = strchr("\\`*_[]<>&|~$:\"'%", *text);
        used += (size_t)snprintf(escaped + used, size - used, is_markup ? "&#%d;" : "%c", *text);
    }
    return text_format(arena, "<code>%s</code>", escaped);
}

static const char *point_text(Arena *arena, const float *values) {
    return text_format(arena, "(%s, %s, %s)", text_float(arena, values[0]), text_float(arena, values[1]),
                       text_float(arena, values[2]));
}

static const char *value_text(Arena *arena, const Value *value, Quote *quote) {
    switch (value->kind) {
    case VALUE_TEXT:
        return *value->text ? quote(arena, value->text) : "none";
    case VALUE_BOX:
        return text_format(arena, "%s to %s", point_text(arena, value->floats), point_text(arena, value->floats + 3));
    case VALUE_SPHERE:
        return text_format(arena, "%s radius %s", point_text(arena, value->floats),
                           text_float(arena, value->floats[3]));
    default:
        return text_format(arena, "%" PRIu64, value->number);
    }
}

static const char *changed_value_text(Arena *arena, ChangedValue changed, Quote *quote) {
    const Value *after = changed.after;
    if (after->kind == VALUE_DIGEST) {
        return text_format(arena, "%s changed", after->field);
    }
    const int64_t growth = after->kind == VALUE_COUNT ? (int64_t)(after->number - changed.before->number) : 0;
    return text_format(arena, "%s %s -> %s%s", after->field, value_text(arena, changed.before, quote),
                       value_text(arena, after, quote), growth ? text_format(arena, " (%+" PRId64 ")", growth) : "");
}

// What changed in an item or, for one that came or went, its counts.
static Texts details(Arena *arena, const Change *change, Quote *quote) {
    Texts lines = {0};
    for (uint32_t i = 0; i < change->values.count; i++) {
        LIST_PUSH(arena, &lines, changed_value_text(arena, change->values.items[i], quote));
    }
    for (uint32_t i = 0; change->kind != CHANGE_CHANGED && i < change->item->values.count; i++) {
        const Value *value = &change->item->values.items[i];
        if (value->kind == VALUE_COUNT) {
            LIST_PUSH(arena, &lines, text_format(arena, "%s %" PRIu64, value->field, value->number));
        }
    }
    return lines;
}

static const char *title(Arena *arena, const Item *item, Quote *quote) {
    const char *named = *item->name ? text_format(arena, "%s %s", item->kind, quote(arena, item->name)) : item->kind;
    return item->room ? text_format(arena, "%s in room %s", named, quote(arena, item->room)) : named;
}

static const char *summary(Arena *arena, const Changes *changes) {
    uint32_t counts[COUNT_OF(change_names)] = {0};
    for (uint32_t i = 0; i < changes->count; i++) {
        counts[changes->items[i].kind]++;
    }
    return changes->count ? text_format(arena, "%u added, %u removed, %u changed.", counts[CHANGE_ADDED],
                                        counts[CHANGE_REMOVED], counts[CHANGE_CHANGED])
                          : "No changes.";
}

static void print_text(Arena *arena, const Changes *changes) {
    for (const Change *change = changes->items; change < LIST_END(changes); change++) {
        const Texts lines = details(arena, change, text_printable);
        const bool is_edit = change->kind == CHANGE_CHANGED;
        const char *opening = is_edit ? "\n    " : ": ";
        printf("%c %s%s%s\n", "+-~"[change->kind], title(arena, change->item, text_printable),
               lines.count ? opening : "", text_join(arena, lines, is_edit ? opening : ", "));
    }
    puts(summary(arena, changes));
}

static void print_markdown(Arena *arena, const Changes *changes) {
    printf("**Level:** %s\n%s", summary(arena, changes),
           changes->count ? "\n| Change | What | Details |\n|---|---|---|\n" : "");
    size_t written = 0;
    for (uint32_t i = 0; i < changes->count; i++) {
        const Change *change = &changes->items[i];
        const char *row = text_format(arena, "| %s | %s | %s |\n", change_names[change->kind],
                                      title(arena, change->item, quote_markdown),
                                      text_join(arena, details(arena, change, quote_markdown), "<br>"));
        written += strlen(row);
        if (written > MARKDOWN_BUDGET) {
            printf("\n%u more changes do not fit here; `cook --diff` lists them all.\n", changes->count - i);
            break;
        }
        fputs(row, stdout);
    }
}

static cJSON *value_json(Arena *arena, const Value *value) {
    switch (value->kind) {
    case VALUE_COUNT:
        return json_integer((int64_t)value->number);
    case VALUE_TEXT:
        return json_text(value->text);
    case VALUE_DIGEST:
        return json_text(text_format(arena, "%016" PRIx64, value->number));
    default:
        return json_floats(value->floats, value->kind == VALUE_BOX ? 6 : 4);
    }
}

static void add_json(Arena *arena, cJSON *document, const Changes *changes) {
    json_add(document, "same", cJSON_CreateBool(changes->count == 0));
    cJSON *list = json_add(document, "changes", cJSON_CreateArray());
    for (const Change *change = changes->items; change < LIST_END(changes); change++) {
        cJSON *entry = json_add(list, NULL, cJSON_CreateObject());
        json_add(entry, "change", json_text(change_names[change->kind]));
        json_add(entry, "kind", json_text(change->item->kind));
        json_add(entry, "name", json_text(change->item->name));
        json_add(entry, "room", json_text(change->item->room));
        cJSON *fields = json_add(entry, "fields", cJSON_CreateObject());
        for (uint32_t i = 0; i < change->values.count; i++) {
            const ChangedValue changed = change->values.items[i];
            cJSON *pair = json_add(fields, changed.after->field, cJSON_CreateObject());
            json_add(pair, "old", value_json(arena, changed.before));
            json_add(pair, "new", value_json(arena, changed.after));
        }
    }
}

typedef struct Side {
    CookLevel *level;
    Arena *arena;
    Catalogue catalogue;
    CookError error;
} Side;

static void catalogue_side(void *context, size_t index, Worker *worker) {
    (void)worker;
    Side *sides = context;
    Side *side = &sides[index];
    catalogue_level(&side->catalogue, side->level, sides[!index].level, side->arena, &side->error);
}

static bool read_sides(Session *session, Side sides[2]) {
    const Texts files = session->options->files;
    for (int i = 0; i < 2; i++) {
        sides[i] =
            (Side){.level = session_level(session, files.items[i], EFFORT_COOK), .arena = arena_create(session->arena)};
    }
    if (!sides[0].level || !sides[1].level) {
        return false;
    }
    jobs_run(session->worker, 2, catalogue_side, sides);
    for (int i = 0; i < 2; i++) {
        if (sides[i].error.status != COOK_OK) {
            session_report_error(session, files.items[i], &sides[i].error);
            return false;
        }
    }
    return true;
}

void command_diff(Session *session) {
    const Options *options = session->options;
    // Comparing is not checking: a level with faults that have a repair still has contents to compare.
    session_lower_errors(session, "");
    Side sides[2];
    if (!read_sides(session, sides)) {
        return;
    }
    const Changes changes = changes_between(&sides[0].catalogue, &sides[1].catalogue, session->arena);
    if (session->json) {
        add_json(session->arena, session->json, &changes);
    } else if (options->format.value == FORMAT_MARKDOWN) {
        print_markdown(session->arena, &changes);
    } else {
        print_text(session->arena, &changes);
    }
    if (options->exit_code && changes.count) {
        session->least_status = EXIT_BAD_LEVEL;
    }
}
