#include "source/spelling.h"

#include "base/text.h"

#include <string.h>

static bool is_ignored(char c) {
    return c == '_' || c == '-' || c == ' ';
}

static int small_letter(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool spelled_alike(const char *a, const char *b) {
    for (;; a++, b++) {
        while (is_ignored(*a)) {
            a++;
        }
        while (is_ignored(*b)) {
            b++;
        }
        if (small_letter(*a) != small_letter(*b) || !*a) {
            return !*a && !*b;
        }
    }
}

char *spelling_trimmed(Arena *arena, const char *text) {
    text += strspn(text, SPELLING_SPACES);
    size_t length = strlen(text);
    while (length > 0 && strchr(SPELLING_SPACES, text[length - 1])) {
        length--;
    }
    return text_slice(arena, text, length);
}

bool spelled_in_utf16(Bytes bytes) {
    return bytes.size >= 2 && (memcmp(bytes.data, "\xff\xfe", 2) == 0 || memcmp(bytes.data, "\xfe\xff", 2) == 0);
}
