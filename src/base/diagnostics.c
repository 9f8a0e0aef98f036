#include "base/diagnostics.h"

// Counts a repeat against the first of its kind and returns NULL, or else returns a new entry with no message yet.
static Diagnostic *fold(Diagnostics *diagnostics, Code code, Place place, const char *subject, uint32_t count) {
    Arena *arena = diagnostics->arena;
    subject = subject ? subject : "";
    const char *key = text_format(arena, "%d\n%s\n%s", code, place.file ? place.file : "", subject);
    LIST_RESERVE(arena, &diagnostics->list, 1);
    const Diagnostic entry = {
        .code = code,
        .place = {place.file ? text_copy(arena, place.file) : NULL, place.line},
        .subject = text_copy(arena, subject),
        .message = "",
        .count = count,
    };
    const uint32_t index = names_intern(arena, &diagnostics->seen, key, diagnostics->list.count);
    if (index < diagnostics->list.count) {
        diagnostics->list.items[index].count += count;
        return NULL;
    }
    LIST_PUSH(arena, &diagnostics->list, entry);
    return &diagnostics->list.items[index];
}

void report(Diagnostics *diagnostics, Code code, Place place, const char *subject, const char *format, ...) {
    Diagnostic *entry = fold(diagnostics, code, place, subject, 1);
    if (entry) {
        va_list arguments;
        va_start(arguments, format);
        entry->message = text_format_list(diagnostics->arena, format, arguments);
        va_end(arguments);
    }
}

void diagnostics_add(Diagnostics *diagnostics, const Diagnostic *diagnostic) {
    Diagnostic *entry = fold(diagnostics, diagnostic->code, diagnostic->place, diagnostic->subject, diagnostic->count);
    if (entry) {
        entry->message = text_copy(diagnostics->arena, diagnostic->message);
    }
}

void diagnostics_merge(Diagnostics *diagnostics, const Diagnostics *more) {
    for (uint32_t i = 0; i < more->list.count; i++) {
        diagnostics_add(diagnostics, &more->list.items[i]);
    }
}

bool diagnostics_fatal(const Diagnostics *diagnostics) {
    for (uint32_t i = 0; i < diagnostics->list.count; i++) {
        if (code_is_fatal(diagnostics->list.items[i].code)) {
            return true;
        }
    }
    return false;
}
