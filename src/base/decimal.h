// Decimal numbers as text, for output that holds so many that printf would be most of the command's time.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    DECIMAL_TEXT_SIZE = 32, // holds any, with its closing zero
};

// Writes digits / 10^decimals, with all those decimals, of which there may be 24. Returns the end of the text.
static inline char *decimal_write(char *text, bool negative, uint64_t digits, int decimals) {
    char reversed[DECIMAL_TEXT_SIZE];
    int count = 0;
    for (; digits > 0 || count <= decimals; digits /= 10) {
        reversed[count++] = (char)('0' + digits % 10);
    }
    *text = '-';
    text += negative;
    while (count > 0) {
        *text = '.';
        text += count == decimals;
        *text++ = reversed[--count];
    }
    *text = '\0';
    return text;
}
