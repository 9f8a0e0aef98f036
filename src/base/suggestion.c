#include "base/suggestion.h"

#include <string.h>
#include <strings.h>

enum {
    LONGEST_WORD = 63,
    MOST_SUGGESTIONS = 50,
};

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

// Insertions, deletions, substitutions and swaps of neighbours, ignoring case.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    uint8_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i && j) {
                best = least(least(cost[i - 1][j], cost[i][j - 1]) + 1,
                             cost[i - 1][j - 1] + (strncasecmp(a + i - 1, b + j - 1, 1) != 0));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                best = least(best, cost[i - 2][j - 2] + 1U);
            }
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a_length][b_length];
}

const char *nearest_name(const char *word, Texts names) {
    const size_t length = strlen(word);
    const char *nearest = NULL;
    size_t limit = length / 3 + 2;
    for (size_t i = 0; i < names.count && length <= LONGEST_WORD; i++) {
        const size_t other = strlen(names.items[i]);
        if (other > LONGEST_WORD || other >= length + limit || length >= other + limit) {
            continue;
        }
        const size_t distance = edit_distance(word, length, names.items[i], other);
        if (distance < limit && distance < length) {
            nearest = names.items[i];
            limit = distance;
        }
    }
    return nearest;
}

const char *suggestion_for(Suggester *suggester, const char *word, const char *otherwise, Arena *arena) {
    const char *nearest = suggester->asked++ < MOST_SUGGESTIONS ? nearest_name(word, suggester->names) : NULL;
    return nearest ? text_format(arena, "did you mean \"%s\"?", nearest) : otherwise;
}
