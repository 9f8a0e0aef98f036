#include "check/json_file.h"

#include "base/file.h"
#include "source/spelling.h"

#include <string.h>

typedef struct Cursor {
    const char *at;
    int line;
} Cursor;

// Moves past the next quoted text, and returns the line that it starts on.
static int skip_text(Cursor *cursor) {
    int line = 0;
    for (int quotes = 0; quotes < 2 && *cursor->at; cursor->at++) {
        cursor->line += *cursor->at == '\n';
        if (*cursor->at == '"' && quotes++ == 0) {
            line = cursor->line;
        } else if (*cursor->at == '\\' && cursor->at[1]) {
            cursor->at++;
        }
    }
    return line;
}

// cJSON keeps no positions, but its keys and texts come in the file's order. The line goes in `valueint`, which
// only repeats `valuedouble`.
static void number_lines(cJSON *item, Cursor *cursor) {
    const int key_line = item->string ? skip_text(cursor) : 0;
    const int text_line = cJSON_IsString(item) ? skip_text(cursor) : cursor->line;
    item->valueint = key_line ? key_line : text_line;
    for (cJSON *child = item->child; child; child = child->next) {
        number_lines(child, cursor);
    }
}

static uint32_t line_at(const char *text, const char *position) {
    uint32_t line = 1;
    for (; text < position; text++) {
        line += *text == '\n';
    }
    return line;
}

// How many brackets are open at `stop`.
static int depth_at(const char *text, const char *stop) {
    int depth = 0;
    for (Cursor cursor = {text, 0}; cursor.at < stop;) {
        if (*cursor.at == '"') {
            skip_text(&cursor);
            continue;
        }
        depth += (*cursor.at == '[' || *cursor.at == '{') - (*cursor.at == ']' || *cursor.at == '}');
        cursor.at++;
    }
    return depth;
}

// cJSON stops at the fault, or one character past it.
static const char *likely_cause(Arena *arena, const char *text, const char *stop) {
    if (depth_at(text, stop) >= CJSON_NESTING_LIMIT) {
        return text_format(arena, "its brackets are more than %d deep, and nothing here needs more than four",
                           CJSON_NESTING_LIMIT);
    }
    const char *comma = stop;
    while (comma > text && *comma != ',') {
        comma--;
    }
    const char *after = *comma == ',' ? comma + 1 + strspn(comma + 1, " \t\r\n") : "";
    if (*after == '}' || *after == ']') {
        return "delete the comma before the closing bracket";
    }
    for (const char *at = stop > text ? stop - 1 : stop; at <= stop && *at; at++) {
        if (*at == '\\') {
            return "write each backslash twice, or use forward slashes";
        }
        if (*at == '/' || *at == '#') {
            return "JSON has no comments, but a key that starts with // is passed over";
        }
        if (*at == '\'' || (uint8_t)*at == 0xe2) {
            return "put keys and text in straight double quotes";
        }
        if (*at == '<' || *at == '=') {
            return "it may hold the marks of an unfinished merge";
        }
    }
    const size_t shown = strcspn(stop, "\r\n");
    return text_format(arena, "look for a missing or extra comma, quote or bracket at or before `%.*s`",
                       shown < 20 ? (int)shown : 20, stop);
}

const cJSON *json_file_read(const char *path, uint64_t limit, const char *remedy, Arena *arena,
                            Diagnostics *diagnostics) {
    Bytes bytes;
    if (!file_read(&bytes, arena, path, limit, (Place){path, 0}, diagnostics)) {
        return NULL;
    }
    if (spelled_in_utf16(bytes)) {
        bytes = text_decode(arena, bytes, "UTF-16");
    }
    const char *text = (const char *)bytes.data;
    const char *stop = text;
    while (*stop && text_sequence_length(stop) > 0) {
        stop += text_sequence_length(stop);
    }
    const char *cause = "save the file as UTF-8";
    if (stop == text + bytes.size) {
        cJSON *root = cJSON_ParseWithOpts(text, &stop, true);
        if (cJSON_IsObject(root)) {
            number_lines(root, &(Cursor){text, 1});
            return root;
        }
        cause = root || !*text ? "the whole file must be one object, between { and }" : likely_cause(arena, text, stop);
    }
    report(diagnostics, CODE_CONFIG_INVALID, (Place){path, line_at(text, stop)}, "", "this is not valid JSON; %s%s",
           cause, remedy);
    return NULL;
}
