// The tags that the ASE reader knows. It skips every other tag, and that tag's block.
#pragma once

#include <stddef.h>
#include <stdint.h>

// The kinds of block, as bits.
typedef enum AseScope {
    ASE_IN_FILE = 1 << 0, // or in a GROUP
    ASE_IN_MATERIAL = 1 << 1,
    ASE_IN_MAP = 1 << 2,
    ASE_IN_OBJECT = 1 << 3,
    ASE_IN_MATRIX = 1 << 4,
    ASE_IN_MESH = 1 << 5,
    ASE_IN_LIST = 1 << 6,
    ASE_IN_MATERIAL_LIST = 1 << 7,
    ASE_IN_SCENE = 1 << 8,
    ASE_IN_SETTINGS = 1 << 9, // of a light or a camera
    ASE_IN_ANIMATION = 1 << 10,
    ASE_IN_TRACK = 1 << 11,
    ASE_IN_SKIPPED = 1 << 12,
} AseScope;

// TAG(name, the blocks that it belongs in, the block that it opens or 0). The order matters: the lines of a
// mesh's lists come first, then all else up to MESH; keys are by channel and then by kind; and the maps that are not
// cooked run from MAP_AMBIENT to MAP_REFRACT.
#define ASE_TAGS(TAG)                                                   \
    TAG(MESH_VERTEX, ASE_IN_MESH, 0)                                    \
    TAG(MESH_TVERT, ASE_IN_MESH, 0)                                     \
    TAG(MESH_VERTCOL, ASE_IN_MESH, 0)                                   \
    TAG(MESH_VERTEXNORMAL, ASE_IN_MESH, 0)                              \
    TAG(MESH_FACE, ASE_IN_MESH, 0)                                      \
    TAG(MESH_TFACE, ASE_IN_MESH, 0)                                     \
    TAG(MESH_CFACE, ASE_IN_MESH, 0)                                     \
    TAG(MESH_FACENORMAL, ASE_IN_MESH, 0)                                \
    TAG(MESH_SMOOTHING, ASE_IN_MESH, 0)                                 \
    TAG(MESH_MTLID, ASE_IN_MESH, 0)                                     \
    TAG(MESH_NUMVERTEX, ASE_IN_MESH, 0)                                 \
    TAG(MESH_NUMFACES, ASE_IN_MESH, 0)                                  \
    TAG(MESH_VERTEX_LIST, ASE_IN_MESH, ASE_IN_LIST)                     \
    TAG(MESH_FACE_LIST, ASE_IN_MESH, ASE_IN_LIST)                       \
    TAG(MESH_TVERTLIST, ASE_IN_MESH, ASE_IN_LIST)                       \
    TAG(MESH_TFACELIST, ASE_IN_MESH, ASE_IN_LIST)                       \
    TAG(MESH_CVERTLIST, ASE_IN_MESH, ASE_IN_LIST)                       \
    TAG(MESH_CFACELIST, ASE_IN_MESH, ASE_IN_LIST)                       \
    TAG(MESH_NORMALS, ASE_IN_MESH, ASE_IN_LIST)                         \
    TAG(MESH_MAPPINGCHANNEL, ASE_IN_MESH, ASE_IN_MESH)                  \
    TAG(MESH, ASE_IN_OBJECT, ASE_IN_MESH)                               \
    TAG(3DSMAX_ASCIIEXPORT, ASE_IN_FILE, 0)                             \
    TAG(GROUP, ASE_IN_FILE, ASE_IN_FILE)                                \
    TAG(GEOMOBJECT, ASE_IN_FILE, ASE_IN_OBJECT)                         \
    TAG(HELPEROBJECT, ASE_IN_FILE, ASE_IN_OBJECT)                       \
    TAG(SHAPEOBJECT, ASE_IN_FILE, ASE_IN_OBJECT)                        \
    TAG(LIGHTOBJECT, ASE_IN_FILE, ASE_IN_OBJECT)                        \
    TAG(CAMERAOBJECT, ASE_IN_FILE, ASE_IN_OBJECT)                       \
    TAG(NODE_NAME, ASE_IN_OBJECT | ASE_IN_MATRIX | ASE_IN_ANIMATION, 0) \
    TAG(NODE_PARENT, ASE_IN_OBJECT, 0)                                  \
    TAG(MATERIAL_REF, ASE_IN_OBJECT, 0)                                 \
    TAG(WIREFRAME_COLOR, ASE_IN_OBJECT, 0)                              \
    TAG(NODE_TM, ASE_IN_OBJECT, ASE_IN_MATRIX)                          \
    TAG(TM_ROW0, ASE_IN_MATRIX, 0)                                      \
    TAG(TM_ROW1, ASE_IN_MATRIX, 0)                                      \
    TAG(TM_ROW2, ASE_IN_MATRIX, 0)                                      \
    TAG(TM_ROW3, ASE_IN_MATRIX, 0)                                      \
    TAG(SCENE, ASE_IN_FILE, ASE_IN_SCENE)                               \
    TAG(SCENE_FIRSTFRAME, ASE_IN_SCENE, 0)                              \
    TAG(SCENE_LASTFRAME, ASE_IN_SCENE, 0)                               \
    TAG(SCENE_FRAMESPEED, ASE_IN_SCENE, 0)                              \
    TAG(SCENE_TICKSPERFRAME, ASE_IN_SCENE, 0)                           \
    TAG(TIMEVALUE, ASE_IN_MESH | ASE_IN_SETTINGS, 0)                    \
    TAG(LIGHT_TYPE, ASE_IN_OBJECT, 0)                                   \
    TAG(LIGHT_SHADOWS, ASE_IN_OBJECT, 0)                                \
    TAG(LIGHT_USELIGHT, ASE_IN_OBJECT, 0)                               \
    TAG(LIGHT_SPOTSHAPE, ASE_IN_OBJECT, 0)                              \
    TAG(LIGHT_SETTINGS, ASE_IN_OBJECT, ASE_IN_SETTINGS)                 \
    TAG(CAMERA_SETTINGS, ASE_IN_OBJECT, ASE_IN_SETTINGS)                \
    TAG(LIGHT_COLOR, ASE_IN_SETTINGS, 0)                                \
    TAG(LIGHT_INTENS, ASE_IN_SETTINGS, 0)                               \
    TAG(LIGHT_ASPECT, ASE_IN_SETTINGS, 0)                               \
    TAG(LIGHT_HOTSPOT, ASE_IN_SETTINGS, 0)                              \
    TAG(LIGHT_FALLOFF, ASE_IN_SETTINGS, 0)                              \
    TAG(LIGHT_ATTNSTART, ASE_IN_SETTINGS, 0)                            \
    TAG(LIGHT_ATTNEND, ASE_IN_SETTINGS, 0)                              \
    TAG(LIGHT_TDIST, ASE_IN_SETTINGS, 0)                                \
    TAG(CAMERA_HITHER, ASE_IN_SETTINGS, 0)                              \
    TAG(CAMERA_YON, ASE_IN_SETTINGS, 0)                                 \
    TAG(CAMERA_NEAR, ASE_IN_SETTINGS, 0)                                \
    TAG(CAMERA_FAR, ASE_IN_SETTINGS, 0)                                 \
    TAG(CAMERA_FOV, ASE_IN_SETTINGS, 0)                                 \
    TAG(CAMERA_TDIST, ASE_IN_SETTINGS, 0)                               \
    TAG(SHAPE_LINE, ASE_IN_OBJECT, ASE_IN_SKIPPED)                      \
    TAG(MESH_ANIMATION, ASE_IN_OBJECT, ASE_IN_SKIPPED)                  \
    TAG(LIGHT_ANIMATION, ASE_IN_OBJECT, ASE_IN_SKIPPED)                 \
    TAG(CAMERA_ANIMATION, ASE_IN_OBJECT, ASE_IN_SKIPPED)                \
    TAG(NODE_VISIBILITY_TRACK, ASE_IN_OBJECT, ASE_IN_SKIPPED)           \
    TAG(TM_ANIMATION, ASE_IN_OBJECT, ASE_IN_ANIMATION)                  \
    TAG(CONTROL_POS_TRACK, ASE_IN_ANIMATION, ASE_IN_TRACK)              \
    TAG(CONTROL_POS_LINEAR, ASE_IN_ANIMATION, ASE_IN_TRACK)             \
    TAG(CONTROL_POS_TCB, ASE_IN_ANIMATION, ASE_IN_TRACK)                \
    TAG(CONTROL_POS_BEZIER, ASE_IN_ANIMATION, ASE_IN_TRACK)             \
    TAG(CONTROL_ROT_TRACK, ASE_IN_ANIMATION, ASE_IN_TRACK)              \
    TAG(CONTROL_ROT_LINEAR, ASE_IN_ANIMATION, ASE_IN_TRACK)             \
    TAG(CONTROL_ROT_TCB, ASE_IN_ANIMATION, ASE_IN_TRACK)                \
    TAG(CONTROL_ROT_BEZIER, ASE_IN_ANIMATION, ASE_IN_TRACK)             \
    TAG(CONTROL_SCALE_TRACK, ASE_IN_ANIMATION, ASE_IN_TRACK)            \
    TAG(CONTROL_SCALE_LINEAR, ASE_IN_ANIMATION, ASE_IN_TRACK)           \
    TAG(CONTROL_SCALE_TCB, ASE_IN_ANIMATION, ASE_IN_TRACK)              \
    TAG(CONTROL_SCALE_BEZIER, ASE_IN_ANIMATION, ASE_IN_TRACK)           \
    TAG(CONTROL_POS_SAMPLE, ASE_IN_ANIMATION | ASE_IN_TRACK, 0)         \
    TAG(CONTROL_POS_KEY, ASE_IN_ANIMATION | ASE_IN_TRACK, 0)            \
    TAG(CONTROL_TCB_POS_KEY, ASE_IN_ANIMATION | ASE_IN_TRACK, 0)        \
    TAG(CONTROL_BEZIER_POS_KEY, ASE_IN_ANIMATION | ASE_IN_TRACK, 0)     \
    TAG(CONTROL_ROT_SAMPLE, ASE_IN_ANIMATION | ASE_IN_TRACK, 0)         \
    TAG(CONTROL_ROT_KEY, ASE_IN_ANIMATION | ASE_IN_TRACK, 0)            \
    TAG(CONTROL_TCB_ROT_KEY, ASE_IN_ANIMATION | ASE_IN_TRACK, 0)        \
    TAG(CONTROL_BEZIER_ROT_KEY, ASE_IN_ANIMATION | ASE_IN_TRACK, 0)     \
    TAG(CONTROL_SCALE_SAMPLE, ASE_IN_ANIMATION | ASE_IN_TRACK, 0)       \
    TAG(CONTROL_SCALE_KEY, ASE_IN_ANIMATION | ASE_IN_TRACK, 0)          \
    TAG(CONTROL_TCB_SCALE_KEY, ASE_IN_ANIMATION | ASE_IN_TRACK, 0)      \
    TAG(CONTROL_BEZIER_SCALE_KEY, ASE_IN_ANIMATION | ASE_IN_TRACK, 0)   \
    TAG(MATERIAL_LIST, ASE_IN_FILE, ASE_IN_MATERIAL_LIST)               \
    TAG(MATERIAL, ASE_IN_FILE | ASE_IN_MATERIAL_LIST, ASE_IN_MATERIAL)  \
    TAG(SUBMATERIAL, ASE_IN_MATERIAL, ASE_IN_MATERIAL)                  \
    TAG(NUMSUBMTLS, ASE_IN_MATERIAL, 0)                                 \
    TAG(MATERIAL_NAME, ASE_IN_MATERIAL, 0)                              \
    TAG(MATERIAL_CLASS, ASE_IN_MATERIAL, 0)                             \
    TAG(MATERIAL_DIFFUSE, ASE_IN_MATERIAL, 0)                           \
    TAG(MATERIAL_SPECULAR, ASE_IN_MATERIAL, 0)                          \
    TAG(MATERIAL_SHINE, ASE_IN_MATERIAL, 0)                             \
    TAG(MATERIAL_SHINESTRENGTH, ASE_IN_MATERIAL, 0)                     \
    TAG(MATERIAL_TRANSPARENCY, ASE_IN_MATERIAL, 0)                      \
    TAG(MATERIAL_SELFILLUM, ASE_IN_MATERIAL, 0)                         \
    TAG(MATERIAL_TWOSIDED, ASE_IN_MATERIAL, 0)                          \
    TAG(MAP_DIFFUSE, ASE_IN_MATERIAL, ASE_IN_MAP)                       \
    TAG(MAP_OPACITY, ASE_IN_MATERIAL, ASE_IN_MAP)                       \
    TAG(MAP_BUMP, ASE_IN_MATERIAL, ASE_IN_MAP)                          \
    TAG(MAP_AMBIENT, ASE_IN_MATERIAL, ASE_IN_MAP)                       \
    TAG(MAP_SPECULAR, ASE_IN_MATERIAL, ASE_IN_MAP)                      \
    TAG(MAP_SHINE, ASE_IN_MATERIAL, ASE_IN_MAP)                         \
    TAG(MAP_SHINESTRENGTH, ASE_IN_MATERIAL, ASE_IN_MAP)                 \
    TAG(MAP_SELFILLUM, ASE_IN_MATERIAL, ASE_IN_MAP)                     \
    TAG(MAP_FILTERCOLOR, ASE_IN_MATERIAL, ASE_IN_MAP)                   \
    TAG(MAP_REFLECT, ASE_IN_MATERIAL, ASE_IN_MAP)                       \
    TAG(MAP_REFRACT, ASE_IN_MATERIAL, ASE_IN_MAP)                       \
    TAG(MAP_GENERIC, ASE_IN_MATERIAL | ASE_IN_MAP, ASE_IN_MAP)          \
    TAG(MAP_AMOUNT, ASE_IN_MAP, 0)                                      \
    TAG(BITMAP, ASE_IN_MATERIAL | ASE_IN_MAP, 0)                        \
    TAG(BITMAP_INVERT, ASE_IN_MAP, 0)                                   \
    TAG(UVW_U_OFFSET, ASE_IN_MAP, 0)                                    \
    TAG(UVW_V_OFFSET, ASE_IN_MAP, 0)                                    \
    TAG(UVW_U_TILING, ASE_IN_MAP, 0)                                    \
    TAG(UVW_V_TILING, ASE_IN_MAP, 0)                                    \
    TAG(UVW_ANGLE, ASE_IN_MAP, 0)

typedef enum AseTag {
#define ASE_DECLARE_TAG(name, homes, opens) ASE_TAG_##name,
    ASE_TAGS(ASE_DECLARE_TAG)
#undef ASE_DECLARE_TAG
    ASE_TAG_UNKNOWN,
    // The rest are tokens that are not tags.
    ASE_TOKEN_OPEN,
    ASE_TOKEN_CLOSE,
    ASE_TOKEN_UNREADABLE, // a list's line that gave no record
    ASE_TOKEN_TOO_LARGE,  // one that gave none because of an index of ASE_INDEX_LIMIT or more
    ASE_TOKEN_STAND_IN,   // a list's line whose record holds a stand-in
    ASE_TOKEN_WORD,       // an unknown tag with no value
    ASE_TOKEN_ZEROES,     // zero bytes in a row
    ASE_TOKEN_CONFLICT,   // the mark of an unfinished merge
    ASE_TOKEN_JUMP,       // the stream goes on in another block of memory
    ASE_TOKEN_END,
} AseTag;

enum {
    ASE_LIST_COUNT = ASE_TAG_MESH_CFACE + 1, // the tags below this each fill a list
    ASE_TAG_SLOTS = 512,
};

typedef struct AseTagInfo {
    const char *name; // without the star
    uint16_t length;
    uint16_t homes, opens; // AseScope bits
} AseTagInfo;

extern const AseTagInfo ase_tag_info[ASE_TAG_UNKNOWN];

typedef struct AseTagTable {
    uint8_t slots[ASE_TAG_SLOTS];
} AseTagTable;

void ase_tag_table_fill(AseTagTable *table);

// `name` is made of letters in either case, digits and underscores.
AseTag ase_tag_find(const AseTagTable *table, const char *name, size_t length);
