// The one serial pass over a file's tokens. ase_parser.c follows the blocks, and hands each tag to the part of the
// reader that knows it: ase_nodes.c, ase_meshes.c, ase_materials.c, ase_settings.c or ase_tracks.c.
#pragma once

#include "source/ase_curves.h"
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
        struct {
            AseMap map;
            bool is_skipped; // only its image is noted
        };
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

    bool any_tag;
    uint32_t lines_before; // in the segments so far

    // The token in hand.
    AseToken *waiting;
    AseTag tag;
    uint32_t line;
    const char *values;

    AseBlock blocks[ASE_MAX_NESTING + 1]; // the first is the file itself
    uint32_t depth;                       // the index of the innermost

#define ASE_DECLARE_LIST(Record, array, count) LIST(Record) array;
    ASE_SCENE_ARRAYS(ASE_DECLARE_LIST)
#undef ASE_DECLARE_LIST

    AseClock clock;
    LIST(AseWrittenKey) written[ASE_WRITTEN_CHANNELS]; // of the open TM_ANIMATION
    AseKeys baked[2];                                  // room for ase_bake_curve
    bool has_clip_planes;                              // the open camera has, and they win over its range
    LIST(AseChoice) choices;                           // one for each node
    LIST(AseMaterial) pending;                         // the finished submaterials of the open materials
    Names material_numbers;                            // from a MATERIAL's number to its place in `numbered`
    LIST(uint32_t) numbered;                           // the latest material with each number
    AseDrafts drafts;
    uint32_t face_count;       // in the whole file
    uint32_t next_corner;      // that the open mesh's next normal belongs to
    bool uvs_are_from_channel; // those of the open mesh
} AseParser;

// These fill the lists of a parser that is zeroed but for its first four members. Segments come in order.
void ase_parse_start(AseParser *parser);
void ase_parse_segment(AseParser *parser, const AseSegment *segment);
// Returns false, having reported why, when the file cannot be used.
bool ase_parse_finish(AseParser *parser);

// ase_values.c: the values of the token in hand.

typedef struct AseQuote {
    char text[ASE_QUOTED_BYTES + 1];
} AseQuote;

// Their start, for a message.
AseQuote ase_quote_values(const AseParser *parser);
// Leaves `numbers` as they are, and warns, unless there are `count` finite ones.
bool ase_read_floats(AseParser *parser, float *numbers, int count);
// Reads up to `most`, and returns how many there were before one that is missing or not finite.
int ase_read_some_floats(const AseParser *parser, float *numbers, int most);
// COOK_NONE unless the values start with an index.
uint32_t ase_read_index(const AseParser *parser);
// Warns when they are not an index, and not a way to say that there is none.
void ase_check_index(AseParser *parser);
// As ase_read_index, but 0 for none.
uint32_t ase_read_count(const AseParser *parser);
// The string without its quotes, or the bare words. The bytes are those of the file.
Bytes ase_read_string(const AseParser *parser);
bool ase_string_is(const AseParser *parser, const char *word);
// These add to the scene's text: any UTF-8, or the string.
AseText ase_add_text(AseParser *parser, Bytes utf8);
AseText ase_read_text(AseParser *parser);
// The name of the innermost open object or material, or "".
const char *ase_subject(const AseParser *parser);
// Says, once for each kind in a file, that the open object's `what` is left out.
void ase_report_not_cooked(AseParser *parser, const char *what, const char *advice);
// Reports and stops when there are already `limit` of something.
bool ase_has_room(AseParser *parser, size_t count, uint32_t limit, const char *what);

// Each part opens a block in `home`, reads a tag in `home`, and closes a block. An open that returns false has the
// block skipped.

bool ase_open_node(AseParser *parser, AseBlock *block, const AseBlock *home);
void ase_read_node(AseParser *parser, AseBlock *home);
// The light's or camera's own part of its settings, or NULL for another node.
CookAim *ase_node_aim(const AseParser *parser, const AseNode *node);

// Gives a new light or camera its default settings.
void ase_add_settings(AseParser *parser, AseNode *node);
void ase_read_settings(AseParser *parser, const AseBlock *home);
void ase_read_clock(AseParser *parser);

void ase_read_key(AseParser *parser, const AseBlock *home);
void ase_close_animation(AseParser *parser, const AseBlock *block);
AseTiming ase_timing(const AseClock *clock);

bool ase_open_mesh(AseParser *parser, AseBlock *block, const AseBlock *home);
void ase_read_mesh(AseParser *parser, const AseBlock *home, AseToken *token);
// For the node of the open object.
bool ase_has_mesh(const AseParser *parser, uint32_t node);

void ase_open_material(AseParser *parser, AseBlock *block, const AseBlock *home);
void ase_read_material(AseParser *parser, AseBlock *home);
void ase_close_material(AseParser *parser, AseBlock *block, AseBlock *home);
// COOK_NONE when no material so far has this number.
uint32_t ase_find_material(const AseParser *parser, uint32_t number);
// Gives every mesh's node a material.
void ase_settle_materials(AseParser *parser);
