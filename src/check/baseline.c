#include "check/baseline.h"

#include "base/file.h"
#include "base/path.h"
#include "check/json_file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    BASELINE_MAX_BYTES = 64 << 20
};

static const char REMEDY[] = "; or delete the baseline, and record it again with --update-baseline";

typedef struct Record {
    const char *file; // from the baseline's folder; "" for none
    const char *code;
    const char *subject;
    uint32_t count;  // names repeat, so a second fault may have the subject of the first
    uint64_t amount; // of a fault that can grow, such as a cost over its budget; 0 for none
    uint32_t line;   // in the baseline
    bool matched, outgrown;
    bool lacks_amount; // though its finding has one
} Record;

struct Baseline {
    const char *path;
    const char *folder; // absolute
    Arena *arena;
    LIST(Record) records;
    Names records_by_key;
    Texts recorded_folders;
    Names recorded_folders_by_path;
};

static const char *key_of(Arena *arena, const Record *record) {
    return text_format(arena, "%zu %s %s %s", strlen(record->file), record->file, record->code, record->subject);
}

// It replaces the count and amount of an earlier one with its key.
static void add_record(Baseline *baseline, Record record) {
    const uint32_t count = baseline->records.count;
    const uint32_t index =
        names_intern(baseline->arena, &baseline->records_by_key, key_of(baseline->arena, &record), count);
    if (index == count) {
        LIST_PUSH(baseline->arena, &baseline->records, record);
    }
    baseline->records.items[index].count = record.count;
    baseline->records.items[index].amount = record.amount;
}

// The same from any current folder, and in any checkout.
static const char *recorded_path(Baseline *baseline, const char *path) {
    Arena *arena = baseline->arena;
    if (!path) {
        return "";
    }
    const char *folder = path_folder(arena, path);
    const uint32_t index =
        names_intern(arena, &baseline->recorded_folders_by_path, folder, baseline->recorded_folders.count);
    if (index == baseline->recorded_folders.count) {
        const char *real = file_real_path(arena, folder);
        LIST_PUSH(arena, &baseline->recorded_folders, real ? path_relative(arena, baseline->folder, real) : folder);
    }
    return text_valid(arena, path_join(arena, baseline->recorded_folders.items[index], path_name(path)));
}

static Record record_of(Baseline *baseline, const Diagnostic *diagnostic) {
    return (Record){.file = recorded_path(baseline, diagnostic->place.file),
                    .code = code_info(diagnostic->code)->name,
                    .subject = text_valid(baseline->arena, diagnostic->subject),
                    .count = diagnostic->count,
                    .amount = diagnostic->amount};
}

// Faults of the run itself, and not of the level, must never pass unseen.
static bool can_be_recorded(const Diagnostic *diagnostic) {
    const CodeClass class = code_info(diagnostic->code)->class;
    const bool is_argument = diagnostic->code == CODE_FILE_MISSING && diagnostic->place.line == 0;
    return class != CLASS_SYSTEM && class != CLASS_USAGE && !is_argument && diagnostic->code != CODE_CONFIG_INVALID &&
           diagnostic->code != CODE_CONFIG_UNKNOWN && diagnostic->code != CODE_BASELINE_STALE;
}

static const char *text_in(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
}

// `least` for one that is absent or out of range.
static uint64_t number_in(const cJSON *object, const char *key, double least, double most) {
    const double number = cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(object, key));
    return (uint64_t)(number >= least && number <= most ? number : least);
}

static bool read_records(Baseline *baseline, const cJSON *root, Diagnostics *diagnostics) {
    const cJSON *list = cJSON_GetObjectItemCaseSensitive(root, "known_findings");
    const cJSON *fault = cJSON_IsArray(list) ? NULL : root;
    for (const cJSON *item = fault ? NULL : list->child; item && !fault; item = item->next) {
        const Record record = {.file = text_in(item, "file"),
                               .code = text_in(item, "code"),
                               .subject = text_in(item, "subject"),
                               .count = (uint32_t)number_in(item, "count", 1, UINT32_MAX),
                               .amount = number_in(item, "amount", 0, 1e18),
                               .line = json_line(item->child ? item->child : item)};
        if (record.file && record.code && record.subject) {
            add_record(baseline, record);
        } else {
            fault = item->child ? item->child : item;
        }
    }
    if (fault) {
        report(diagnostics, CODE_CONFIG_INVALID, (Place){baseline->path, json_line(fault)}, "",
               "a baseline must list `known_findings`, each with a `file`, a `code` and a `subject`; name the right "
               "file%s",
               REMEDY);
    }
    return !fault;
}

Baseline *baseline_read(const char *path, bool may_be_absent, Arena *arena, Diagnostics *diagnostics) {
    Baseline *baseline = ARENA_ARRAY(arena, Baseline, 1);
    *baseline = (Baseline){.path = path, .folder = file_real_path(arena, path_folder(arena, path)), .arena = arena};
    if (baseline->folder && file_kind(path) != FILE_ABSENT) {
        const cJSON *root = json_file_read(path, BASELINE_MAX_BYTES, REMEDY, arena, diagnostics);
        return root && read_records(baseline, root, diagnostics) ? baseline : NULL;
    }
    if (baseline->folder && may_be_absent) {
        return baseline;
    }
    report(diagnostics, CODE_FILE_MISSING, (Place){path, 0}, path, "%s",
           baseline->folder ? "there is no such baseline; record one by adding --update-baseline to cook --check"
                            : "the baseline's folder does not exist; create it, or correct the path");
    return NULL;
}

static void match_record(Arena *arena, Record *record, Diagnostic *diagnostic) {
    record->matched = true;
    record->lacks_amount = record->amount == 0 && diagnostic->amount > 0;
    const bool has_grown = diagnostic->amount > record->amount && !record->lacks_amount;
    diagnostic->known = diagnostic->count <= record->count && !has_grown;
    if (diagnostic->known || record->outgrown) {
        return;
    }
    record->outgrown = true;
    diagnostic->message =
        has_grown ? text_format(arena, "%s. It has grown to %" PRIu64 " from the %" PRIu64 " that the baseline records",
                                diagnostic->message, diagnostic->amount, record->amount)
                  : text_format(arena, "%s. The baseline records %u of these, and there are now %u",
                                diagnostic->message, record->count, diagnostic->count);
}

void baseline_apply(Baseline *baseline, Diagnostics *diagnostics, bool with_fatal) {
    for (uint32_t i = 0; i < diagnostics->list.count; i++) {
        Diagnostic *diagnostic = &diagnostics->list.items[i];
        if (can_be_recorded(diagnostic) && (with_fatal || !code_is_fatal(diagnostic->code))) {
            const Record record = record_of(baseline, diagnostic);
            const uint32_t index = names_find(&baseline->records_by_key, key_of(baseline->arena, &record));
            if (index != COOK_NONE) {
                match_record(baseline->arena, &baseline->records.items[index], diagnostic);
            }
        }
    }
}

static Names recorded_paths(Baseline *baseline, Texts files) {
    Names paths = {0};
    names_intern(baseline->arena, &paths, "", 0);
    for (uint32_t i = 0; i < files.count; i++) {
        names_intern(baseline->arena, &paths, recorded_path(baseline, files.items[i]), 0);
    }
    return paths;
}

// A name with bytes that are not UTF-8 is recorded with them spelled out, so its absence proves nothing.
static bool is_mended(const Baseline *baseline, const Record *record, const Names *files_read) {
    return !record->matched && (names_find(files_read, record->file) != COOK_NONE ||
                                (!strstr(record->file, "\\x") &&
                                 file_kind(path_join(baseline->arena, baseline->folder, record->file)) == FILE_ABSENT));
}

void baseline_report_stale(Baseline *baseline, Texts files_read, Diagnostics *diagnostics) {
    const Names read = recorded_paths(baseline, files_read);
    const Record *first = NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; i < baseline->records.count; i++) {
        const Record *record = &baseline->records.items[i];
        if (is_mended(baseline, record, &read) && count++ == 0) {
            first = record;
        }
        if (record->lacks_amount) {
            report(diagnostics, CODE_BASELINE_STALE, (Place){baseline->path, record->line}, "amount",
                   "this %s has no `amount`, so it could grow unseen; run this with --update-baseline to hold it to "
                   "its present size",
                   record->code);
        }
    }
    if (first) {
        report(
            diagnostics, CODE_BASELINE_STALE, (Place){baseline->path, first->line}, "",
            "%u recorded finding%s no longer found, such as %s in \"%s\"; run this with --update-baseline to drop %s",
            count, count == 1 ? " is" : "s are", first->code, first->file, count == 1 ? "it" : "them");
    }
}

static int compare_records(const void *first, const void *second) {
    const Record *a = first;
    const Record *b = second;
    const int by_file = strcmp(a->file, b->file);
    const int by_code = strcmp(a->code, b->code);
    return by_file ? by_file : by_code ? by_code : strcmp(a->subject, b->subject);
}

// Sorted, with one record on each line, so that a change to the file reads and merges well.
static const char *records_text(Arena *arena, Record *records, uint32_t count) {
    if (count > 1) {
        qsort(records, count, sizeof *records, compare_records);
    }
    Texts lines = {0};
    for (uint32_t i = 0; i < count; i++) {
        cJSON *entry = cJSON_CreateObject();
        json_add(entry, "file", json_text(records[i].file));
        json_add(entry, "code", json_text(records[i].code));
        json_add(entry, "subject", json_text(records[i].subject));
        if (records[i].count > 1) {
            json_add(entry, "count", json_integer(records[i].count));
        }
        if (records[i].amount > 0) {
            json_add(entry, "amount", json_integer((int64_t)records[i].amount));
        }
        LIST_PUSH(arena, &lines, text_format(arena, "\n  %s", cJSON_PrintUnformatted(entry)));
    }
    return text_format(arena, "{\"known_findings\": [%s\n]}\n", text_join(arena, lines, ","));
}

void baseline_update(Baseline *baseline, Texts files_read, const Policy *policy, Diagnostics *diagnostics) {
    for (uint32_t i = 0; i < diagnostics->list.count; i++) {
        const Diagnostic *diagnostic = &diagnostics->list.items[i];
        if (can_be_recorded(diagnostic) && policy_severity(policy, diagnostic->code) >= SEVERITY_WARNING) {
            add_record(baseline, record_of(baseline, diagnostic));
        }
    }
    baseline_apply(baseline, diagnostics, true);
    const Names read = recorded_paths(baseline, files_read);
    LIST(Record) kept = {0};
    for (uint32_t i = 0; i < baseline->records.count; i++) {
        if (!is_mended(baseline, &baseline->records.items[i], &read)) {
            LIST_PUSH(baseline->arena, &kept, baseline->records.items[i]);
        }
    }
    const char *text = records_text(baseline->arena, kept.items, kept.count);
    file_replace(baseline->path, (Bytes[]){bytes_of_text(text)}, 1, diagnostics);
}
