// The one serial pass over a file's tokens. ase_parser.c follows the blocks, and hands each tag to the part of the
// reader that knows it: ase_nodes.c, ase_meshes.c or ase_materials.c.
#pragma once

#include "source/ase_lists.h"

// An open block.
typedef struct AseBlock {
    AseTag tag;
    AseScope scope;
    uint32_t line;
    uint32_t index; // of the node or mesh that it describes; of a material, where its submaterials start in `pending`
    union {
        struct {
            AseMaterial material;
            AseMap generic; // stands in for a diffuse map
            bool ignores_ids;
        };
        AseMap map;
    };
} AseBlock;

// How a node chooses its material, which can only be settled at the end of the file.
typedef struct AseChoice {
    uint32_t reference; // COOK_NONE when it has none
    uint32_t line;
    bool has_colour;
    float colour[3];
} AseChoice;

typedef struct AseParser {
    const char *path;
    const char *code_page;
    Arena *scratch;
    Diagnostics *diagnostics;
    bool failed;  // the file is unusable, but there may be more to report
    bool stopped; // there is no sense in reading on

    // The token in hand.
    AseTag tag;
    uint32_t line;
    const char *values;

    AseBlock blocks[ASE_MAX_NESTING + 1]; // the first is the file itself
    uint32_t depth;                       // the index of the innermost

#define ASE_DECLARE_LIST(Record, array, count) LIST(Record) array;
    ASE_SCENE_ARRAYS(ASE_DECLARE_LIST)
#undef ASE_DECLARE_LIST

    bool has_matrix;         // the open object has had its own NODE_TM
    LIST(AseChoice) choices; // one for each node
    LIST(AseMaterial) pending;
    Names material_numbers;  // from a MATERIAL's number to its place in `numbered`
    LIST(uint32_t) numbered; // the latest material with each number
    AseDrafts drafts;
    uint32_t face_count;       // in the whole file
    uint32_t next_corner;      // that the open mesh's next normal belongs to
    bool uvs_are_from_channel; // those of the open mesh
} AseParser;

// Fills the parser's lists. Returns false, having reported why, when the file cannot be used.
bool ase_parse(AseParser *parser, AseCursor *cursor);

// ase_values.c: the values of the token in hand.

// Leaves `numbers` as they are, and warns, unless there are `count` finite ones.
bool ase_read_floats(AseParser *parser, float *numbers, int count);
// COOK_NONE unless the values start with an index.
uint32_t ase_read_index(const AseParser *parser);
// The string without its quotes, or the bare words. The bytes are those of the file.
Bytes ase_read_string(const AseParser *parser);
bool ase_string_is(const AseParser *parser, const char *word);
// Adds the string to the scene's text, as UTF-8.
AseText ase_read_text(AseParser *parser);
AseText ase_add_text(AseParser *parser, Bytes utf8);
// The name of the innermost open object or material, or "".
const char *ase_subject(const AseParser *parser);
// Reports and stops when there are already `limit` of something.
bool ase_has_room(AseParser *parser, size_t count, uint32_t limit, const char *what);

// Each part opens a block in `home`, reads a tag in `home`, and closes a block. An open that returns false has the
// block skipped.

bool ase_open_node(AseParser *parser, AseBlock *block, const AseBlock *home);
void ase_read_node(AseParser *parser, const AseBlock *home);

bool ase_open_mesh(AseParser *parser, AseBlock *block, const AseBlock *home);
void ase_read_mesh(AseParser *parser, const AseBlock *home, AseToken *token);

void ase_open_material(AseParser *parser, AseBlock *block, const AseBlock *home);
void ase_read_material(AseParser *parser, AseBlock *home);
void ase_close_material(AseParser *parser, AseBlock *block, AseBlock *home);
// COOK_NONE when no material so far has this number.
uint32_t ase_find_material(const AseParser *parser, uint32_t number);
// Gives every mesh's node a material.
void ase_settle_materials(AseParser *parser);
