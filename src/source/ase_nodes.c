// Reads objects and groups: their names, parents and matrices.
#include "source/ase_parser.h"

#include "base/vector.h"

#include <string.h>

static CookNodeKind kind_of(AseTag tag) {
    switch (tag) {
    case ASE_TAG_GEOMOBJECT:
        return COOK_NODE_MESH;
    case ASE_TAG_SHAPEOBJECT:
        return COOK_NODE_SHAPE;
    case ASE_TAG_LIGHTOBJECT:
        return COOK_NODE_LIGHT;
    case ASE_TAG_CAMERAOBJECT:
        return COOK_NODE_CAMERA;
    case ASE_TAG_GROUP:
        return COOK_NODE_GROUP;
    default:
        return COOK_NODE_HELPER;
    }
}

static bool add_node(AseParser *parser, AseBlock *block, CookNodeKind kind, uint32_t group) {
    if (!ase_has_room(parser, parser->nodes.count, ASE_MAX_NODES, "objects")) {
        return false;
    }
    AseNode node = {.line = parser->line, .kind = kind, .group = group, .matrix = matrix_identity()};
    node.material = node.settings = COOK_NONE;
    node.name = kind == COOK_NODE_GROUP ? ase_read_text(parser) : 0;
    ase_add_settings(parser, &node);
    block->index = parser->nodes.count;
    LIST_PUSH(parser->scratch, &parser->nodes, node);
    LIST_PUSH(parser->scratch, &parser->choices, (AseChoice){.reference = COOK_NONE});
    return true;
}

// The second matrix of a light or camera is that of its target.
static bool open_matrix(AseParser *parser, AseBlock *block) {
    const AseNode *owner = &parser->nodes.items[block->index];
    CookAim *aim = ase_node_aim(parser, owner);
    if (owner->placed) {
        if (!aim || aim->target != COOK_NONE || !add_node(parser, block, COOK_NODE_TARGET, owner->group)) {
            return false;
        }
        aim->target = block->index;
    }
    parser->nodes.items[block->index].placed = 1;
    return true;
}

bool ase_open_node(AseParser *parser, AseBlock *block, const AseBlock *home) {
    if (home->scope == ASE_IN_FILE) {
        return add_node(parser, block, kind_of(parser->tag), home->index);
    }
    block->index = home->index;
    switch (parser->tag) {
    case ASE_TAG_NODE_TM:
        return open_matrix(parser, block);
    case ASE_TAG_MESH_ANIMATION:
        ase_report_not_cooked(parser, "mesh animation", "it keeps its exported shape. Animate whole objects instead");
        return false;
    case ASE_TAG_LIGHT_ANIMATION:
    case ASE_TAG_CAMERA_ANIMATION:
        ase_report_not_cooked(parser, "animation of the settings",
                              "it keeps the exported ones. Change them in the game");
        return false;
    case ASE_TAG_NODE_VISIBILITY_TRACK:
        ase_report_not_cooked(parser, "visibility track", "it is always shown. Hide it in the game");
        return false;
    case ASE_TAG_SHAPE_LINE:
        ase_report_not_cooked(parser, "spline", "only its node is kept. To see it, convert it to a mesh");
        return false;
    default:
        return true;
    }
}

static bool is_named(const AseParser *parser, uint32_t node, AseText name) {
    return strcmp(parser->text.items + parser->nodes.items[node].name, parser->text.items + name) == 0;
}

static void read_name(AseParser *parser, AseBlock *home) {
    AseNode *node = &parser->nodes.items[home->index];
    if (home->scope == ASE_IN_ANIMATION) {
        const CookAim *aim = ase_node_aim(parser, node);
        const AseText name = aim && aim->target != COOK_NONE ? ase_read_text(parser) : 0;
        if (name && is_named(parser, aim->target, name) && !is_named(parser, home->index, name)) {
            home->index = aim->target;
        }
        return;
    }
    if (node->name) {
        return;
    }
    node->name = ase_read_text(parser);
    // When helpers are exported, a group starts with one of its own name that holds its matrix.
    if (home->tag == ASE_TAG_HELPEROBJECT && home == &parser->blocks[parser->depth] &&
        !ase_has_mesh(parser, home->index) && node->group != COOK_NONE && node->group + 1 == home->index &&
        is_named(parser, node->group, node->name)) {
        home->index = node->group;
        parser->nodes.count--;
        parser->choices.count--;
    }
}

static void read_vector(AseParser *parser, CookVec3 *vector) {
    float numbers[3];
    if (ase_read_floats(parser, numbers, 3)) {
        *vector = (CookVec3){numbers[0], numbers[1], numbers[2]};
    }
}

void ase_read_node(AseParser *parser, AseBlock *home) {
    AseNode *node = &parser->nodes.items[home->index];
    AseChoice *choice = &parser->choices.items[home->index];
    switch (parser->tag) {
    case ASE_TAG_NODE_NAME:
        read_name(parser, home);
        break;
    case ASE_TAG_NODE_PARENT:
        node->parent = ase_string_is(parser, "Scene Root") ? 0 : ase_read_text(parser);
        break;
    case ASE_TAG_MATERIAL_REF:
        ase_check_index(parser);
        choice->reference = ase_read_index(parser);
        choice->line = parser->line;
        node->material = ase_find_material(parser, choice->reference);
        break;
    case ASE_TAG_WIREFRAME_COLOR:
        choice->has_colour = ase_read_floats(parser, choice->colour, 3);
        break;
    case ASE_TAG_TM_ROW0:
        read_vector(parser, &node->matrix.x);
        break;
    case ASE_TAG_TM_ROW1:
        read_vector(parser, &node->matrix.y);
        break;
    case ASE_TAG_TM_ROW2:
        read_vector(parser, &node->matrix.z);
        break;
    case ASE_TAG_TM_ROW3:
        read_vector(parser, &node->matrix.origin);
        break;
    default:
        break;
    }
}
