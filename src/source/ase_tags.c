#include "source/ase_tags.h"

#include <stdbool.h>
#include <string.h>

const AseTagInfo ase_tag_info[ASE_TAG_UNKNOWN] = {
#define DESCRIBE_TAG(name, homes, opens) {#name, sizeof #name - 1, homes, opens},
    ASE_TAGS(DESCRIBE_TAG)
#undef DESCRIBE_TAG
};

enum {
    SHORTEST_TAG = 4,
};

static const uint32_t case_bits = 0x20202020;

static uint32_t four_letters(const char *text) {
    uint32_t word;
    memcpy(&word, text, sizeof word);
    return word | case_bits;
}

// Tags share their beginnings, so the hash takes their ends.
static size_t first_slot(const char *name, size_t length) {
    return ((four_letters(name + length - 4) + (uint32_t)length) * 0x9E3779B1U >> 16) % ASE_TAG_SLOTS;
}

static bool same_name(const char *a, const char *b, size_t length) {
    for (size_t at = 0; at + 4 < length; at += 4) {
        if (four_letters(a + at) != four_letters(b + at)) {
            return false;
        }
    }
    return four_letters(a + length - 4) == four_letters(b + length - 4);
}

void ase_tag_table_fill(AseTagTable *table) {
    memset(table->slots, ASE_TAG_UNKNOWN, sizeof table->slots);
    for (int tag = 0; tag < ASE_TAG_UNKNOWN; tag++) {
        size_t slot = first_slot(ase_tag_info[tag].name, ase_tag_info[tag].length);
        while (table->slots[slot] != ASE_TAG_UNKNOWN) {
            slot = (slot + 1) % ASE_TAG_SLOTS;
        }
        table->slots[slot] = (uint8_t)tag;
    }
}

AseTag ase_tag_find(const AseTagTable *table, const char *name, size_t length) {
    if (length < SHORTEST_TAG) {
        return ASE_TAG_UNKNOWN;
    }
    for (size_t slot = first_slot(name, length);; slot = (slot + 1) % ASE_TAG_SLOTS) {
        const AseTag tag = table->slots[slot];
        if (tag == ASE_TAG_UNKNOWN ||
            (ase_tag_info[tag].length == length && same_name(ase_tag_info[tag].name, name, length))) {
            return tag;
        }
    }
}
