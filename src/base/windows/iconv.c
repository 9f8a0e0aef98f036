#include "base/windows/iconv.h"

#include "base/windows/wide.h"

#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
    UTF16_LITTLE = 1200, // Windows numbers these two, but does not convert them
    UTF16_BIG = 1201,
    LONGEST_CHARACTER = 4,
};

struct IconvConverter {
    UINT to, from;
};

// 0 for an unknown name.
static UINT code_page_named(const char *name) {
    static const struct {
        const char *name;
        UINT page;
        bool numbered; // a number follows the name, and is added to the page
    } known[] = {
        {"CP", 0, true},          {"WINDOWS-", 0, true},    {"IBM", 0, true},          {"ISO-8859-", 28590, true},
        {"UTF-8", 65001, false},  {"UTF-16", 1200, false},  {"UTF-16LE", 1200, false}, {"UTF-16BE", 1201, false},
        {"LATIN1", 28591, false}, {"SJIS", 932, false},     {"SHIFT_JIS", 932, false}, {"EUC-JP", 20932, false},
        {"EUC-KR", 949, false},   {"GBK", 936, false},      {"GB2312", 936, false},    {"GB18030", 54936, false},
        {"BIG5", 950, false},     {"KOI8-R", 20866, false},
    };
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        const size_t length = strlen(known[i].name);
        if (_strnicmp(name, known[i].name, length) != 0) {
            continue;
        }
        char *end;
        const UINT number = (UINT)strtoul(name + length, &end, 10);
        const UINT page = known[i].page + number;
        if (!*end && (number > 0) == known[i].numbered) {
            return page == UTF16_LITTLE || page == UTF16_BIG || IsValidCodePage(page) ? page : 0;
        }
    }
    return 0;
}

iconv_t iconv_open(const char *to, const char *from) {
    const struct IconvConverter pages = {code_page_named(to), code_page_named(from)};
    iconv_t converter = pages.to && pages.from ? malloc(sizeof pages) : NULL;
    if (!converter) {
        errno = pages.to && pages.from ? ENOMEM : EINVAL;
        return (iconv_t)-1; // NOLINT(performance-no-int-to-ptr): as POSIX has it
    }
    *converter = pages;
    return converter;
}

int iconv_close(iconv_t converter) {
    free(converter);
    return 0;
}

// Windows gives a byte that its code page leaves undefined a control or private character, where iconv refuses it.
// A pak's bytes would differ by that.
static bool is_filler(UINT page, wchar_t unit) {
    return page < UTF16_LITTLE + 100 && ((unit >= 0x80 && unit < 0xA0) || (unit >= 0xE000 && unit < 0xF900));
}

// The number of UTF-16 units, or 0 unless the bytes are exactly one character.
static int decode(UINT page, const char *bytes, int size, wchar_t units[2]) {
    if (page != UTF16_LITTLE && page != UTF16_BIG) {
        const int count = MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, bytes, size, units, 2);
        return count && !is_filler(page, units[0]) ? count : 0;
    }
    const int low = page == UTF16_BIG;
    for (int i = 0; i < size / 2; i++) {
        units[i] = (wchar_t)((uint8_t)bytes[2 * i + low] | (uint8_t)bytes[2 * i + !low] << 8);
    }
    return size == 2 ? !IS_HIGH_SURROGATE(units[0]) && !IS_LOW_SURROGATE(units[0])
                     : 2 * (size == 4 && IS_SURROGATE_PAIR(units[0], units[1]));
}

// 0, or the errno that says why the first character was not converted.
static int convert_one(iconv_t converter, char **in, size_t *in_left, char **out, size_t *out_left) {
    CPINFO page = {.MaxCharSize = LONGEST_CHARACTER};
    GetCPInfo(converter->from, &page);
    for (UINT size = 1; size <= page.MaxCharSize; size++) {
        if (size > *in_left) {
            return EINVAL;
        }
        wchar_t units[2] = {0};
        const int count = decode(converter->from, *in, (int)size, units);
        if (count == 2 && !IS_HIGH_SURROGATE(units[0])) {
            break;
        }
        if (count) {
            char bytes[2 * LONGEST_CHARACTER];
            const size_t made = WideCharToMultiByte(converter->to, 0, units, count, bytes, sizeof bytes, NULL, NULL);
            if (made == 0 || made > *out_left) {
                return made ? E2BIG : EILSEQ;
            }
            *out = mempcpy(*out, bytes, made);
            *out_left -= made;
            *in += size;
            *in_left -= size;
            return 0;
        }
    }
    return EILSEQ;
}

size_t iconv(iconv_t converter, char **in, size_t *in_left, char **out, size_t *out_left) {
    while (in && *in && *in_left) {
        const int error = convert_one(converter, in, in_left, out, out_left);
        if (error) {
            errno = error;
            return (size_t)-1;
        }
    }
    return 0;
}
