// Reads objects: their names, parents and matrices.
#include "source/ase_parser.h"

#include "base/vector.h"

static AseNodeKind kind_of(AseTag tag) {
    switch (tag) {
    case ASE_TAG_HELPEROBJECT:
        return ASE_NODE_HELPER;
    case ASE_TAG_SHAPEOBJECT:
        return ASE_NODE_SHAPE;
    case ASE_TAG_LIGHTOBJECT:
        return ASE_NODE_LIGHT;
    case ASE_TAG_CAMERAOBJECT:
        return ASE_NODE_CAMERA;
    default:
        return ASE_NODE_MESH;
    }
}

bool ase_open_node(AseParser *parser, AseBlock *block, const AseBlock *home) {
    if (block->scope == ASE_IN_MATRIX) {
        // A second matrix is that of the target of a camera or light.
        const bool first = !parser->has_matrix;
        parser->has_matrix = true;
        block->index = home->index;
        return first;
    }
    if (!ase_has_room(parser, parser->nodes.count, ASE_MAX_NODES, "objects")) {
        return false;
    }
    block->index = parser->nodes.count;
    parser->has_matrix = false;
    LIST_PUSH(
        parser->scratch, &parser->nodes,
        (AseNode){
            .line = parser->line, .kind = kind_of(parser->tag), .material = COOK_NONE, .matrix = matrix_identity()});
    LIST_PUSH(parser->scratch, &parser->choices, (AseChoice){.reference = COOK_NONE});
    return true;
}

static void read_vector(AseParser *parser, CookVec3 *vector) {
    float numbers[3];
    if (ase_read_floats(parser, numbers, 3)) {
        *vector = (CookVec3){numbers[0], numbers[1], numbers[2]};
    }
}

void ase_read_node(AseParser *parser, const AseBlock *home) {
    AseNode *node = &parser->nodes.items[home->index];
    AseChoice *choice = &parser->choices.items[home->index];
    switch (parser->tag) {
    case ASE_TAG_NODE_NAME:
        node->name = node->name ? node->name : ase_read_text(parser);
        break;
    case ASE_TAG_NODE_PARENT:
        node->parent = ase_read_text(parser);
        break;
    case ASE_TAG_MATERIAL_REF:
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
