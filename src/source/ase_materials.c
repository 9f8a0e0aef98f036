// Reads materials and their maps, and gives each mesh its material.
#include "source/ase_parser.h"

#include "base/vector.h"
#include "source/ase_number.h"

#include <stdlib.h>
#include <string.h>

static const float max_grey = 0.5882F; // the colour of a new material in 3ds Max

// These hold submaterials to mix or choose between, not for faces to pick from.
static const char *const mixing_classes[] = {"Blend",   "Composite",  "Double Sided",  "Morpher",
                                             "Shellac", "Top/Bottom", "Shell Material"};

static Bytes key_of(const uint32_t *number) {
    return (Bytes){(const uint8_t *)number, sizeof *number};
}

static AseMap empty_map(uint32_t line) {
    return (AseMap){.line = line, .amount = 1, .tiling = {1, 1}};
}

static AseMaterial plain_material(uint32_t line) {
    AseMaterial material = {.line = line, .diffuse = {max_grey, max_grey, max_grey}};
    for (int slot = 0; slot < COOK_MAP_COUNT; slot++) {
        material.maps[slot] = empty_map(line);
    }
    return material;
}

static bool is_skipped_map(AseTag tag) {
    return tag >= ASE_TAG_MAP_AMBIENT && tag <= ASE_TAG_MAP_REFRACT;
}

void ase_open_material(AseParser *parser, AseBlock *block, const AseBlock *home) {
    if (block->scope == ASE_IN_MAP) {
        block->map = empty_map(parser->line);
        block->is_skipped = is_skipped_map(block->tag) || (home->scope == ASE_IN_MAP && home->is_skipped);
        return;
    }
    block->index = parser->pending.count;
    block->material = plain_material(parser->line);
    block->generic = empty_map(parser->line);
    block->ignores_ids = false;
    block->material.slot = ase_read_index(parser);
    if (block->material.slot == COOK_NONE) {
        block->material.slot = home->scope == ASE_IN_MATERIAL ? block->index - home->index : parser->numbered.count;
    }
    if (strchr(parser->values, '"')) {
        block->material.name = ase_read_text(parser);
    }
    ase_has_room(parser, (size_t)parser->materials.count + parser->pending.count, ASE_MAX_MATERIALS, "materials");
}

static void read_map(AseParser *parser, AseMap *map) {
    switch (parser->tag) {
    case ASE_TAG_BITMAP:
        map->bitmap = ase_string_is(parser, "None") ? 0 : ase_read_text(parser);
        map->line = parser->line;
        break;
    case ASE_TAG_BITMAP_INVERT:
        map->inverted = ase_read_index(parser) != 0;
        break;
    case ASE_TAG_MAP_AMOUNT:
        ase_read_floats(parser, &map->amount, 1);
        break;
    case ASE_TAG_UVW_U_OFFSET:
    case ASE_TAG_UVW_V_OFFSET:
        ase_read_floats(parser, &map->offset[parser->tag == ASE_TAG_UVW_V_OFFSET], 1);
        break;
    case ASE_TAG_UVW_U_TILING:
    case ASE_TAG_UVW_V_TILING:
        ase_read_floats(parser, &map->tiling[parser->tag == ASE_TAG_UVW_V_TILING], 1);
        break;
    default:
        ase_read_floats(parser, &map->angle, 1);
        break;
    }
}

void ase_read_material(AseParser *parser, AseBlock *home) {
    if (home->scope == ASE_IN_MAP && home->is_skipped && parser->tag != ASE_TAG_BITMAP) {
        return;
    }
    if (home->scope == ASE_IN_MAP || parser->tag == ASE_TAG_BITMAP) {
        read_map(parser, home->scope == ASE_IN_MAP ? &home->map : &home->generic);
        return;
    }
    AseMaterial *material = &home->material;
    switch (parser->tag) {
    case ASE_TAG_MATERIAL_NAME:
        material->name = ase_read_text(parser);
        break;
    case ASE_TAG_MATERIAL_CLASS:
        for (size_t i = 0; i < COUNT_OF(mixing_classes); i++) {
            home->ignores_ids |= ase_string_is(parser, mixing_classes[i]);
        }
        break;
    case ASE_TAG_NUMSUBMTLS:
        material->slot_count = ase_read_count(parser);
        break;
    case ASE_TAG_MATERIAL_DIFFUSE:
        ase_read_floats(parser, material->diffuse, 3);
        break;
    case ASE_TAG_MATERIAL_SPECULAR:
        ase_read_floats(parser, material->specular, 3);
        break;
    case ASE_TAG_MATERIAL_SHINE:
        ase_read_floats(parser, &material->shine, 1);
        break;
    case ASE_TAG_MATERIAL_SHINESTRENGTH:
        ase_read_floats(parser, &material->shine_strength, 1);
        break;
    case ASE_TAG_MATERIAL_TRANSPARENCY:
        ase_read_floats(parser, &material->transparency, 1);
        break;
    case ASE_TAG_MATERIAL_SELFILLUM:
        ase_read_floats(parser, &material->self_illumination, 1);
        break;
    default:
        material->two_sided = ase_read_index(parser) != 0;
        break;
    }
}

static void note_skipped_map(AseParser *parser, const AseBlock *block, AseMaterial *material) {
    if (block->map.bitmap && !material->skipped_bitmap) {
        const AseTagInfo *tag = &ase_tag_info[block->tag];
        material->skipped_map = ase_add_text(parser, (Bytes){(const uint8_t *)tag->name, tag->length});
        material->skipped_bitmap = block->map.bitmap;
        material->skipped_line = block->map.line;
    }
}

// A map that only wraps others, such as Normal Bump or Mix, takes the first image in it.
static void close_map(const AseBlock *block, AseBlock *home) {
    AseMap *slot = &home->map;
    if (home->scope == ASE_IN_MATERIAL) {
        slot = block->tag == ASE_TAG_MAP_DIFFUSE   ? &home->material.maps[COOK_MAP_DIFFUSE]
               : block->tag == ASE_TAG_MAP_OPACITY ? &home->material.maps[COOK_MAP_OPACITY]
               : block->tag == ASE_TAG_MAP_BUMP    ? &home->material.maps[COOK_MAP_NORMAL]
                                                   : &home->generic;
    }
    if (block->map.bitmap && !slot->bitmap) {
        const float amount = home->scope == ASE_IN_MAP ? slot->amount : block->map.amount;
        *slot = block->map;
        slot->amount = amount;
    }
}

typedef struct Slot {
    uint32_t number, place;
} Slot;

static int compare_slots(const void *left, const void *right) {
    const uint32_t a = ((const Slot *)left)->number;
    const uint32_t b = ((const Slot *)right)->number;
    return (a > b) - (a < b);
}

// Moves the block's submaterials from `pending` to the scene, in order of slot, or as written if slots repeat.
static void place_submaterials(AseParser *parser, AseBlock *block) {
    const uint32_t count = parser->pending.count - block->index;
    const AseMaterial *pending = parser->pending.items + block->index;
    Slot *slots = ARENA_ARRAY(parser->scratch, Slot, count);
    for (uint32_t i = 0; i < count; i++) {
        slots[i] = (Slot){pending[i].slot, i};
    }
    qsort(slots, count, sizeof *slots, compare_slots);
    bool repeats = false;
    for (uint32_t i = 1; i < count; i++) {
        repeats |= slots[i].number == slots[i - 1].number;
    }
    AseMaterial *material = &block->material;
    const uint32_t first = parser->materials.count;
    for (uint32_t i = 0; i < count; i++) {
        LIST_PUSH(parser->scratch, &parser->materials, pending[repeats ? i : slots[i].place]);
        parser->materials.items[first + i].slot = repeats || block->ignores_ids ? i : slots[i].number;
    }
    const uint32_t slot_count = max_u32(material->slot_count, parser->materials.items[first + count - 1].slot + 1);
    if (slot_count > count) {
        AseMaterial stand_in = *material;
        stand_in.slot = COOK_NONE;
        stand_in.slot_count = 0;
        LIST_PUSH(parser->scratch, &parser->materials, stand_in);
    }
    material->slot_count = block->ignores_ids ? 1 : slot_count;
    material->submaterials = (CookRange){first, parser->materials.count - first};
    parser->pending.count = block->index;
}

void ase_close_material(AseParser *parser, AseBlock *block, AseBlock *home) {
    if (is_skipped_map(block->tag)) {
        note_skipped_map(parser, block, &home->material);
        return;
    }
    if (block->scope == ASE_IN_MAP) {
        close_map(block, home);
        return;
    }
    AseMaterial *material = &block->material;
    if (!material->maps[COOK_MAP_DIFFUSE].bitmap) {
        material->maps[COOK_MAP_DIFFUSE] = block->generic;
    }
    if (parser->pending.count > block->index) {
        place_submaterials(parser, block);
    }
    if (home->scope == ASE_IN_MATERIAL) {
        LIST_PUSH(parser->scratch, &parser->pending, *material);
        return;
    }
    // In files that were joined end to end, a number means the latest material to have it.
    const uint32_t place =
        names_intern_bytes(parser->scratch, &parser->material_numbers, key_of(&material->slot), parser->numbered.count);
    if (place == parser->numbered.count) {
        LIST_PUSH(parser->scratch, &parser->numbered, 0);
    }
    parser->numbered.items[place] = parser->materials.count;
    LIST_PUSH(parser->scratch, &parser->materials, *material);
}

uint32_t ase_find_material(const AseParser *parser, uint32_t number) {
    const uint32_t place = names_find_bytes(&parser->material_numbers, key_of(&number));
    return place == COOK_NONE ? COOK_NONE : parser->numbered.items[place];
}

// One nameless material for each colour.
static uint32_t colour_material(AseParser *parser, Names *colours, const AseChoice *choice, uint32_t line) {
    AseMaterial material = plain_material(line);
    if (choice->has_colour) {
        memcpy(material.diffuse, choice->colour, sizeof material.diffuse);
    }
    const Bytes key = {(const uint8_t *)material.diffuse, sizeof material.diffuse};
    const uint32_t index = names_intern_bytes(parser->scratch, colours, key, parser->materials.count);
    if (index == parser->materials.count) {
        LIST_PUSH(parser->scratch, &parser->materials, material);
    }
    return index;
}

void ase_settle_materials(AseParser *parser) {
    Names colours = {0};
    for (uint32_t i = 0; i < parser->drafts.meshes.count; i++) {
        const uint32_t index = parser->drafts.meshes.items[i].node;
        AseNode *node = &parser->nodes.items[index];
        const AseChoice *choice = &parser->choices.items[index];
        // Exporters that write one object often leave out the reference to its one material.
        if (node->material == COOK_NONE && (choice->reference != COOK_NONE || !choice->has_colour)) {
            node->material = ase_find_material(parser, choice->reference == COOK_NONE ? 0 : choice->reference);
        }
        if (node->material != COOK_NONE) {
            continue;
        }
        if (choice->reference != COOK_NONE) {
            const char *name = parser->text.items + node->name;
            report(parser->diagnostics, CODE_MATERIAL_UNKNOWN, (Place){parser->path, choice->line}, name,
                   "'%s' uses material %u%s, which the file does not list, so it is drawn in a plain colour; assign it "
                   "a material and export again",
                   name, choice->reference, ase_or_more(choice->reference));
        }
        node->material = colour_material(parser, &colours, choice, node->line);
    }
}

uint32_t ase_face_material(const AseScene *scene, uint32_t material, uint32_t material_id) {
    while (scene->materials[material].submaterials.count) {
        const CookRange range = scene->materials[material].submaterials;
        const uint32_t slot = material_id % scene->materials[material].slot_count;
        material = range.first;
        for (uint32_t left = range.count; left > 1; left -= left / 2) {
            material += scene->materials[material + left / 2].slot <= slot ? left / 2 : 0;
        }
        if (scene->materials[material].slot != slot) {
            material = range.first + range.count - 1;
        }
    }
    return material;
}
