// Numbers in ASE text. The text must end with a line break or a zero byte, and is never read past that.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// The indices of a mesh's lists stay below this, so that three times one still fits 32 bits.
#define ASE_INDEX_LIMIT (1U << 30)
// What any larger whole number reads as. UINT32_MAX is kept back to mean "none".
#define ASE_LARGEST_WHOLE (UINT32_MAX - 1)

enum {
    ASE_EXACT_POWERS = 22 // of ten, in a double
};

extern const double ase_powers_of_ten[ASE_EXACT_POWERS + 1];

static inline bool ase_is_digit(char c) {
    return (unsigned)(c - '0') < 10;
}

static inline const char *ase_skip_blanks(const char *text) {
    while (*text == ' ' || *text == '\t') {
        text++;
    }
    return text;
}

// Whether a value may stop before this character.
static inline bool ase_ends_value(char c) {
    return (unsigned char)c <= ' ' || c == '*' || c == '{' || c == '}';
}

// Whether a value is there that ase_index does not read. Exporters write -1 for none, and that is no fault.
static inline bool ase_is_no_index(const char *text) {
    return !ase_is_digit(*text) && !ase_ends_value(*text) && *text != '-';
}

// Each of these reads the number at `text` and returns its end, or NULL when there is none.

// Digits alone.
const char *ase_index(const char *text, uint32_t *value);

// What to put after such a number in a message.
static inline const char *ase_or_more(uint32_t value) {
    return value == ASE_LARGEST_WHOLE ? " or more" : "";
}

// A whole word, rounded as strtod and a cast would. A comma between digits is a decimal point. What C runtimes print
// for values that are not finite, such as "-nan(ind)" and "1.#INF", gives NaN.
const char *ase_float(const char *text, float *value);

// The bit of a smoothing group. Groups count from 1, and start again after 32.
static inline uint32_t ase_group_bit(uint32_t group) {
    return (uint32_t)(group != 0) << ((group - 1) % 32);
}

// A list of smoothing groups such as "1,5", which may be empty. Never returns NULL.
const char *ase_groups(const char *text, uint32_t *bits);
