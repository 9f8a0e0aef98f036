#include "check/finding.h"

#include "base/file.h"
#include "source/spelling.h"

#include <stdlib.h>
#include <string.h>

enum {
    WINDOW_BYTES = 1 << 16,
    LINE_BYTES = 400,          // read of a line
    SHOWN_BYTES = 160,         // of those, after its indentation
    WIDE_FILE_LIMIT = 16 << 20 // a UTF-16 file is decoded whole
};

typedef struct Wanted {
    Place place;
    uint32_t finding;
} Wanted;

// Goes forward through one file.
typedef struct LineReader {
    Input input;
    uint32_t line;
    uint64_t offset; // in the file, of `at`
    const char *at;  // in `window`, where `line` starts or goes on
    size_t left;     // bytes of the window from there
    char *window;
} LineReader;

static int compare_places(const void *first, const void *second) {
    const Place *a = &((const Wanted *)first)->place;
    const Place *b = &((const Wanted *)second)->place;
    const int by_file = strcmp(a->file, b->file);
    return by_file ? by_file : (a->line > b->line) - (a->line < b->line);
}

// Returns how many bytes it read: 0 at the end, or on failure.
static size_t read_some(const Input *input, uint64_t offset, char *buffer, size_t capacity) {
    const size_t size = input->size - offset < capacity ? (size_t)(input->size - offset) : capacity;
    return size > 0 && input_read(input, offset, buffer, size) == 0 ? size : 0;
}

// A file that cannot be read has no lines.
static LineReader open_lines(const char *path, Arena *arena) {
    Diagnostics unheard = {.arena = arena};
    LineReader reader = {.line = 1, .window = ARENA_ARRAY(arena, char, WINDOW_BYTES)};
    char start[2];
    if (file_kind(path) != FILE_REGULAR || !input_open(&reader.input, arena, path, (Place){0}, &unheard)) {
        reader.input = (Input){0};
    } else if (spelled_in_utf16((Bytes){(const uint8_t *)start, read_some(&reader.input, 0, start, sizeof start)})) {
        Bytes wide;
        const bool read = file_read(&wide, arena, path, WIDE_FILE_LIMIT, (Place){0}, &unheard);
        reader.input = input_of_bytes(path, read ? text_decode(arena, wide, "UTF-16") : (Bytes){0});
    }
    return reader;
}

// Leaves at least LINE_BYTES in the window, unless the file ends sooner. Returns whether there are any.
static bool fill_window(LineReader *reader) {
    if (reader->left < LINE_BYTES && reader->offset + reader->left < reader->input.size) {
        reader->left = read_some(&reader->input, reader->offset, reader->window, WINDOW_BYTES);
        reader->at = reader->window;
    }
    return reader->left > 0;
}

static bool seek_line(LineReader *reader, uint32_t line) {
    while (fill_window(reader) && reader->line < line) {
        const char *end = memchr(reader->at, '\n', reader->left);
        const size_t passed = end ? (size_t)(end + 1 - reader->at) : reader->left;
        reader->line += end != NULL;
        reader->offset += passed;
        reader->at += passed;
        reader->left -= passed;
    }
    return reader->left > 0;
}

// Each run of white space becomes one space. NULL for an empty line, and for binary data.
static const char *shown_line(const char *bytes, size_t size, const char *code_page, Arena *arena) {
    char line[SHOWN_BYTES + sizeof "..." + 4];
    size_t length = 0;
    size_t at = size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    for (; at < size && bytes[at] != '\n' && bytes[at] != '\r'; at++) {
        const char c = bytes[at] == '\t' ? ' ' : bytes[at];
        if (c == '\0') {
            return NULL;
        }
        if (length >= SHOWN_BYTES + 4 || (length >= SHOWN_BYTES && (c & 0xc0) != 0x80)) {
            memcpy(line + length, "...", sizeof "...");
            length += 3;
            break;
        }
        if (c != ' ' || (length > 0 && line[length - 1] != ' ')) {
            line[length++] = c;
        }
    }
    const char *text = text_slice(arena, line, length);
    if (strcmp(text, text_valid(arena, text)) != 0) {
        const Bytes decoded = text_decode(arena, (Bytes){(const uint8_t *)text, length}, code_page);
        text = decoded.data ? (const char *)decoded.data : text;
    }
    return length > 0 ? text_printable(arena, text) : NULL;
}

const char *const *findings_source_lines(Findings findings, const char *code_page, Arena *arena) {
    const char **lines = ARENA_ZEROED(arena, const char *, findings.count);
    Wanted *wanted = ARENA_ARRAY(arena, Wanted, findings.count);
    size_t count = 0;
    for (uint32_t i = 0; i < findings.count; i++) {
        const Place place = findings.items[i].diagnostic->place;
        if (place.file && place.line) {
            wanted[count++] = (Wanted){place, i};
        }
    }
    qsort(wanted, count, sizeof *wanted, compare_places);
    for (size_t i = 0; i < count;) {
        const char *path = wanted[i].place.file;
        Arena *opened = arena_create(arena);
        LineReader reader = open_lines(path, opened);
        for (; i < count && strcmp(wanted[i].place.file, path) == 0; i++) {
            if (seek_line(&reader, wanted[i].place.line)) {
                const size_t size = reader.left < LINE_BYTES ? reader.left : LINE_BYTES;
                lines[wanted[i].finding] = shown_line(reader.at, size, code_page, arena);
            }
        }
        arena_destroy(opened);
    }
    return lines;
}
