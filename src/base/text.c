#include "base/text.h"

#include "base/guard.h"

#include <errno.h>
#include <iconv.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

char *text_copy(Arena *arena, const char *text) {
    return text_slice(arena, text, strlen(text));
}

char *text_slice(Arena *arena, const char *text, size_t length) {
    char *copy = ARENA_ARRAY(arena, char, length + 1);
    memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

char *text_format_list(Arena *arena, const char *format, va_list arguments) {
    char line[256];
    va_list first_try;
    va_copy(first_try, arguments);
    const int length = vsnprintf(line, sizeof line, format, first_try);
    va_end(first_try);
    if (length < 0) {
        guard_out_of_memory();
    }
    if ((size_t)length < sizeof line) {
        return text_slice(arena, line, (size_t)length);
    }
    char *text = ARENA_ARRAY(arena, char, (size_t)length + 1);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    return text;
}

char *text_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_format_list(arena, format, arguments);
    va_end(arguments);
    return text;
}

Texts text_split(Arena *arena, const char *text, const char *separators) {
    Texts parts = {0};
    for (bool more = true; more; text++) {
        const size_t length = strcspn(text, separators);
        LIST_PUSH(arena, &parts, text_slice(arena, text, length));
        text += length;
        more = *text;
    }
    return parts;
}

char *text_join(Arena *arena, Texts parts, const char *separator) {
    size_t size = 1;
    for (uint32_t i = 0; i < parts.count; i++) {
        size += strlen(parts.items[i]) + strlen(separator);
    }
    char *text = ARENA_ARRAY(arena, char, size);
    char *end = text;
    for (uint32_t i = 0; i < parts.count; i++) {
        end = mempcpy(end, separator, i ? strlen(separator) : 0);
        end = mempcpy(end, parts.items[i], strlen(parts.items[i]));
    }
    *end = '\0';
    return text;
}

bool text_equal_nocase(const char *a, const char *b) {
    return strcasecmp(a, b) == 0;
}

size_t text_sequence_length(const char *text) {
    const uint8_t *bytes = (const uint8_t *)text;
    if (bytes[0] < 0x80) {
        return 1;
    }
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4) {
        return 0;
    }
    // The second byte's range rules out overlong forms, surrogates and values past U+10FFFF.
    const uint8_t low = bytes[0] == 0xE0 ? 0xA0 : bytes[0] == 0xF0 ? 0x90 : 0x80;
    const uint8_t high = bytes[0] == 0xED ? 0x9F : bytes[0] == 0xF4 ? 0x8F : 0xBF;
    if (bytes[1] < low || bytes[1] > high) {
        return 0;
    }
    const size_t length = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    for (size_t i = 2; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
    }
    return length;
}

Bytes text_decode(Arena *arena, Bytes bytes, const char *encoding) {
    static const char replacement[] = "\xEF\xBF\xBD";
    // No encoding spends less than a byte on a character that takes three in UTF-8.
    size_t room = 3 * bytes.size;
    char *const text = ARENA_ARRAY(arena, char, room + 1);
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        if (errno == ENOMEM) {
            guard_out_of_memory();
        }
        return (Bytes){0};
    }
    const size_t unit = strncasecmp(encoding, "UTF-16", 6) == 0 ? 2 : 1;
    char *in = (char *)bytes.data;
    char *out = text;
    size_t left = bytes.size;
    while (left) {
        iconv(converter, (void *)&in, &left, &out, &room);
        // Vietnamese and Hebrew hold a letter back, in case an accent follows it.
        iconv(converter, NULL, NULL, &out, &room);
        if (!left || room < 3) {
            break;
        }
        const size_t skipped = left < unit ? left : unit;
        in += skipped;
        left -= skipped;
        memcpy(out, replacement, sizeof replacement);
        out += 3;
        room -= 3;
    }
    iconv_close(converter);
    *out = '\0';
    return (Bytes){(const uint8_t *)text, (size_t)(out - text)};
}

Bytes text_as_utf8(Arena *arena, Bytes bytes, const char *code_page) {
    for (size_t at = 0, length; at < bytes.size; at += length) {
        length = text_sequence_length((const char *)bytes.data + at);
        if (!length) {
            return text_decode(arena, bytes, code_page);
        }
    }
    return bytes;
}

// C0, DEL and C1: a terminal acts on them.
static bool is_control(const uint8_t *bytes) {
    return bytes[0] < 0x20 || bytes[0] == 0x7F || (bytes[0] == 0xC2 && bytes[1] < 0xA0);
}

// How many bytes at the start of `text` need no escape.
static size_t plain_length(const char *text, bool controls_too) {
    for (size_t at = 0, length;; at += length) {
        while (text[at] >= ' ' && text[at] <= '~') {
            at++;
        }
        length = text[at] ? text_sequence_length(text + at) : 0;
        if (!length || (controls_too && is_control((const uint8_t *)text + at))) {
            return at;
        }
    }
}

static const char *escape(Arena *arena, const char *text, bool controls_too) {
    if (!text[plain_length(text, controls_too)]) {
        return text;
    }
    char *escaped = ARENA_ARRAY(arena, char, 4 * strlen(text) + 1);
    char *end = escaped;
    while (*text) {
        const size_t length = plain_length(text, controls_too);
        end = mempcpy(end, text, length);
        text += length;
        if (*text) {
            end += snprintf(end, 5, "\\x%02X", (uint8_t)*text++);
        }
    }
    *end = '\0';
    return escaped;
}

const char *text_printable(Arena *arena, const char *text) {
    return escape(arena, text, true);
}

const char *text_valid(Arena *arena, const char *text) {
    return escape(arena, text, false);
}

const char *text_float(Arena *arena, float value) {
    char digits[32];
    // %g drops trailing zeros, so six digits also cover every value that needs fewer.
    for (int precision = 6; precision <= 9; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, (double)value);
        if ((float)strtod(digits, NULL) == value && strtof(digits, NULL) == value) {
            break;
        }
    }
    return text_copy(arena, digits);
}
