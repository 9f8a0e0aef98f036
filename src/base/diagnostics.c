#include "base/diagnostics.h"

#include <string.h>
#include <xxhash.h>

// The entry for this code, file and subject. A new one has a count of zero and no message yet.
static Diagnostic *entry_for(Diagnostics *diagnostics, Code code, Place place, const char *subject) {
    Arena *arena = diagnostics->arena;
    const char *file = place.file ? place.file : "";
    subject = subject ? subject : "";
    // Hashes stand for the texts, so that a fault on each of a million lines takes no more memory than one.
    const XXH128_hash_t hashes[] = {XXH3_128bits_withSeed(file, strlen(file), code),
                                    XXH3_128bits(subject, strlen(subject))};
    const Bytes key = {(const uint8_t *)hashes, sizeof hashes};
    uint32_t index = names_find_bytes(&diagnostics->seen, key);
    if (index == UINT32_MAX) {
        const Diagnostic entry = {
            .code = code,
            .place = {place.file ? text_copy(arena, place.file) : NULL, place.line},
            .subject = text_copy(arena, subject),
            .message = "",
        };
        // Nothing can run out of memory between noting the key and adding its entry.
        LIST_RESERVE(arena, &diagnostics->list, 1);
        index = names_intern_bytes(arena, &diagnostics->seen, key, diagnostics->list.count);
        LIST_PUSH(arena, &diagnostics->list, entry);
    }
    return &diagnostics->list.items[index];
}

void report(Diagnostics *diagnostics, Code code, Place place, const char *subject, const char *format, ...) {
    Diagnostic *entry = entry_for(diagnostics, code, place, subject);
    entry->count++;
    if (!entry->message[0]) {
        va_list arguments;
        va_start(arguments, format);
        entry->message = text_format_list(diagnostics->arena, format, arguments);
        va_end(arguments);
    }
}

void diagnostics_add(Diagnostics *diagnostics, const Diagnostic *diagnostic) {
    Diagnostic *entry = entry_for(diagnostics, diagnostic->code, diagnostic->place, diagnostic->subject);
    if (!entry->message[0]) {
        entry->message = text_copy(diagnostics->arena, diagnostic->message);
    }
    entry->count += diagnostic->count;
    entry->amount = diagnostic->amount > entry->amount ? diagnostic->amount : entry->amount;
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
