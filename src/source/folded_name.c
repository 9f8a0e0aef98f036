#include "source/folded_name.h"

#include "base/text.h"

#include <string.h>

// Capitals from `first` to `last`, `stride` apart, whose small letters lie `offset` further on.
static const struct {
    uint16_t first, last, stride, offset;
} CAPITALS[] = {
    {0x0041, 0x005a, 1, 32}, {0x00c0, 0x00d6, 1, 32}, {0x00d8, 0x00de, 1, 32}, {0x0100, 0x012e, 2, 1},
    {0x0132, 0x0136, 2, 1},  {0x0139, 0x0147, 2, 1},  {0x014a, 0x0176, 2, 1},  {0x0179, 0x017d, 2, 1},
    {0x0218, 0x021a, 2, 1},  {0x0386, 0x0386, 1, 38}, {0x0388, 0x038a, 1, 37}, {0x038c, 0x038c, 1, 64},
    {0x038e, 0x038f, 1, 63}, {0x0391, 0x03ab, 1, 32}, {0x03c2, 0x03c2, 1, 1},  {0x0400, 0x040f, 1, 80},
    {0x0410, 0x042f, 1, 32}, {0x0490, 0x04be, 2, 1},
};

// Each letter of `whole` is the one at its place in `bases`, followed by `mark`.
static const struct {
    uint16_t mark;
    const char *whole, *bases;
} MARKS[] = {
    {0x0300, "àèìòùѐѝ", "aeiouеи"},
    {0x0301, "áéíóúýćĺńŕśźάέήίόύώѓќ", "aeiouyclnrszαεηιουωгк"},
    {0x0302, "âêîôûĉĝĥĵŝŵŷ", "aeioucghjswy"},
    {0x0303, "ãñõĩũ", "anoiu"},
    {0x0304, "āēīōū", "aeiou"},
    {0x0306, "ăĕğĭŏŭйў", "aegiouиу"},
    {0x0307, "ċėġż", "cegz"},
    {0x0308, "äëïöüÿϊϋёї", "aeiouyιυеі"},
    {0x030a, "åů", "au"},
    {0x030b, "őű", "ou"},
    {0x030c, "čďěľňřšťž", "cdelnrstz"},
    {0x0326, "șț", "st"},
    {0x0327, "çģķļņŗşţ", "cgklnrst"},
    {0x0328, "ąęįų", "aeiu"},
    {0x3099, "がぎぐげござじずぜぞだぢづでどばびぶべぼゔ", "かきくけこさしすせそたちつてとはひふへほう"},
    {0x3099, "ゞガギグゲゴザジズゼゾダヂヅデドバビブベボ", "ゝカキクケコサシスセソタチツテトハヒフヘホ"},
    {0x3099, "ヴ", "ウ"},
    {0x309a, "ぱぴぷぺぽパピプペポ", "はひふへほハヒフヘホ"},
};

// Unicode numbers the syllables by their leading consonant, their vowel, and their final consonant, if any.
enum {
    HANGUL_FIRST = 0xac00,
    HANGUL_LAST = 0xd7a3,
    HANGUL_LEADS = 0x1100,
    HANGUL_VOWELS = 0x1161,
    HANGUL_FINALS = 0x11a7,
    HANGUL_VOWEL_COUNT = 21,
    HANGUL_FINAL_COUNT = 28,
};

// Of a sequence of one to three bytes.
static unsigned letter_at(const char *text, size_t length) {
    unsigned letter = (uint8_t)text[0] & (length == 1 ? 0x7fU : 0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        letter = letter << 6 | ((uint8_t)text[i] & 0x3fU);
    }
    return letter;
}

static char *put_letter(char *out, unsigned letter) {
    const unsigned more = (letter >= 0x80) + (letter >= 0x800);
    *out++ = (char)((more == 0 ? 0 : more == 1 ? 0xc0U : 0xe0U) | letter >> 6 * more);
    for (unsigned i = more; i > 0; i--) {
        *out++ = (char)(0x80U | (letter >> 6 * (i - 1) & 0x3fU));
    }
    return out;
}

static unsigned small_letter(unsigned letter) {
    for (size_t i = 0; i < COUNT_OF(CAPITALS) && letter >= CAPITALS[i].first; i++) {
        if (letter <= CAPITALS[i].last && (letter - CAPITALS[i].first) % CAPITALS[i].stride == 0) {
            return letter + CAPITALS[i].offset;
        }
    }
    return letter;
}

static char *put_apart(char *out, unsigned letter) {
    if (letter >= HANGUL_FIRST && letter <= HANGUL_LAST) {
        const unsigned final = (letter - HANGUL_FIRST) % HANGUL_FINAL_COUNT;
        const unsigned start = (letter - HANGUL_FIRST) / HANGUL_FINAL_COUNT;
        out = put_letter(out, HANGUL_LEADS + start / HANGUL_VOWEL_COUNT);
        out = put_letter(out, HANGUL_VOWELS + start % HANGUL_VOWEL_COUNT);
        return final ? put_letter(out, HANGUL_FINALS + final) : out;
    }
    for (size_t i = 0; i < COUNT_OF(MARKS) && letter >= 0x80; i++) {
        const char *base = MARKS[i].bases;
        for (const char *whole = MARKS[i].whole; *whole; whole += text_sequence_length(whole)) {
            if (letter_at(whole, text_sequence_length(whole)) == letter) {
                return put_letter(put_letter(out, letter_at(base, text_sequence_length(base))), MARKS[i].mark);
            }
            base += text_sequence_length(base);
        }
    }
    return put_letter(out, letter);
}

const char *folded_name(Arena *arena, const char *name) {
    const char *plain = name;
    while (*plain && (uint8_t)*plain < 0x80 && (*plain < 'A' || *plain > 'Z')) {
        plain++;
    }
    if (!*plain) {
        return name;
    }
    char *folded = ARENA_ARRAY(arena, char, 3 * strlen(name) + 1);
    char *out = folded;
    while (*name) {
        const size_t length = text_sequence_length(name);
        if (length == 0 || length > 3) {
            *out++ = *name++;
        } else {
            out = put_apart(out, small_letter(letter_at(name, length)));
            name += length;
        }
    }
    *out = '\0';
    return folded;
}
