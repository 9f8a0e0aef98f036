#include "source/ase_number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DIGITS_IN_64_BITS = 19, // any number of so many digits fits
    DECIDING_DIGITS = 780,  // past these, only whether a digit is zero can change a double
};

const double ase_powers_of_ten[ASE_EXACT_POWERS + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                        1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                        1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

// The value is all the digits from `start` to `end`, as one integer, times ten to the `exponent`.
typedef struct Decimal {
    const char *start, *end;
    int64_t exponent;
} Decimal;

const char *ase_index(const char *text, uint32_t *value) {
    if (!ase_is_digit(*text)) {
        return NULL;
    }
    uint64_t sum = 0;
    for (; ase_is_digit(*text); text++) {
        sum = sum * 10 + (uint64_t)(*text - '0');
        sum = sum < ASE_LARGEST_WHOLE ? sum : ASE_LARGEST_WHOLE;
    }
    *value = (uint32_t)sum;
    return text;
}

const char *ase_groups(const char *text, uint32_t *bits) {
    *bits = 0;
    uint32_t group;
    for (const char *end = ase_index(text, &group); end; end = ase_index(text, &group)) {
        *bits |= ase_group_bit(group);
        text = ase_skip_blanks(end + (*end == ','));
    }
    return text;
}

// strtod gets digits and an exponent but no point, so the locale cannot matter.
static double convert_exactly(Decimal decimal) {
    char text[DECIDING_DIGITS + 32] = "0";
    size_t used = 1;
    bool dropped = false;
    for (const char *at = decimal.start; at < decimal.end; at++) {
        if (!ase_is_digit(*at) || (used == 1 && *at == '0')) {
            continue;
        }
        if (used < DECIDING_DIGITS) {
            text[used++] = *at;
        } else {
            dropped |= *at != '0';
            decimal.exponent++;
        }
    }
    snprintf(text + used, sizeof text - used, "%de%lld", dropped, (long long)decimal.exponent - 1);
    return strtod(text, NULL);
}

// For 16 digits and more, or a far exponent. The estimate is within a few steps of the right double, and so rounds
// to the right float unless it lies next to the midpoint of two floats.
static double convert_long(Decimal decimal) {
    uint64_t leading = 0;
    int64_t exponent = decimal.exponent;
    int kept = 0;
    for (const char *at = decimal.start; at < decimal.end; at++) {
        if (ase_is_digit(*at) && kept < DIGITS_IN_64_BITS) {
            leading = leading * 10 + (uint64_t)(*at - '0');
            kept += leading != 0;
        } else if (ase_is_digit(*at)) {
            exponent++;
        }
    }
    double estimate = (double)leading;
    if (exponent < -ASE_EXACT_POWERS) {
        estimate /= ase_powers_of_ten[ASE_EXACT_POWERS];
        exponent += ASE_EXACT_POWERS;
    }
    if (exponent < -ASE_EXACT_POWERS || exponent > ASE_EXACT_POWERS) {
        return convert_exactly(decimal);
    }
    estimate = exponent < 0 ? estimate / ase_powers_of_ten[-exponent] : estimate * ase_powers_of_ten[exponent];
    uint64_t bits;
    memcpy(&bits, &estimate, sizeof bits);
    const uint64_t midpoint = 1U << 28;
    const uint64_t margin = 8;
    const bool near_midpoint = bits % (2 * midpoint) - (midpoint - margin) <= 2 * margin;
    const bool subnormal = leading != 0 && estimate < 2e-38;
    return near_midpoint || subnormal ? convert_exactly(decimal) : estimate;
}

static const char *read_not_finite(const char *text, float *value) {
    static const char *const words[] = {"nan", "inf", "1.#", "1,#"};
    for (size_t word = 0; word < sizeof words / sizeof words[0]; word++) {
        size_t at = 0;
        while (at < 3 && !ase_ends_value(text[at]) && (text[at] | 0x20) == words[word][at]) {
            at++;
        }
        if (at == 3) {
            while (!ase_ends_value(*text)) {
                text++;
            }
            *value = NAN;
            return text;
        }
    }
    return NULL;
}

static const char *add_digits(const char *text, uint64_t *sum) {
    for (; ase_is_digit(*text); text++) {
        *sum = *sum * 10 + (uint64_t)(*text - '0');
    }
    return text;
}

static const char *add_exponent(const char *text, int64_t *exponent) {
    const bool negative = text[1] == '-';
    uint32_t size;
    const char *end = ase_index(text + 1 + (negative || text[1] == '+'), &size);
    if (!end) {
        return text;
    }
    *exponent += negative ? -(int64_t)size : size;
    return end;
}

const char *ase_float(const char *text, float *value) {
    const bool negative = *text == '-';
    text += negative || *text == '+';
    uint64_t digits = 0;
    Decimal decimal = {text, add_digits(text, &digits), 0};
    int64_t digit_count = decimal.end - text;
    if (*decimal.end == '.' || (*decimal.end == ',' && digit_count && ase_is_digit(decimal.end[1]))) {
        const char *fraction = decimal.end + 1;
        decimal.end = add_digits(fraction, &digits);
        decimal.exponent = fraction - decimal.end;
        digit_count -= decimal.exponent;
    }
    const char *end = (*decimal.end | 0x20) == 'e' ? add_exponent(decimal.end, &decimal.exponent) : decimal.end;
    if (!digit_count || !ase_ends_value(*end)) {
        return read_not_finite(text, value);
    }
    // Both operands are exact, so the one division rounds correctly (Clinger, "How to read floating point numbers
    // accurately", 1990).
    const double size = digit_count <= 15 && decimal.exponent <= 0 && decimal.exponent >= -ASE_EXACT_POWERS
                            ? (double)(int64_t)digits / ase_powers_of_ten[-decimal.exponent]
                            : convert_long(decimal);
    *value = (float)(negative ? -size : size);
    return end;
}
