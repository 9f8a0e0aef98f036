// Reads MESH blocks: notes which runs of records belong to which mesh, and reports the lines that the lexer refused.
#include "source/ase_parser.h"

#include "source/ase_number.h"

#include <string.h>

static void start_list(AseParser *parser, AseMeshDraft *mesh, AseTag list) {
    mesh->runs[list] = (CookRange){parser->drafts.runs[list].count, 0};
}

// Only one set of UVs is cooked: the mesh's own, or failing that its first extra channel.
static bool open_channel(AseParser *parser, const AseMeshDraft *mesh) {
    if (mesh->runs[ASE_TAG_MESH_TVERT].count) {
        ase_report_not_cooked(parser, "extra UV channel", "put the UVs that its textures use in channel 1");
        return false;
    }
    parser->uvs_are_from_channel = true;
    return true;
}

bool ase_open_mesh(AseParser *parser, AseBlock *block, const AseBlock *home) {
    AseDrafts *drafts = &parser->drafts;
    if (parser->tag == ASE_TAG_MESH) {
        if (!ase_has_room(parser, drafts->meshes.count, ASE_MAX_NODES, "meshes")) {
            return false;
        }
        block->index = drafts->meshes.count;
        LIST_PUSH(parser->scratch, &drafts->meshes, (AseMeshDraft){.node = home->index, .line = parser->line});
        for (int list = 0; list < ASE_LIST_COUNT; list++) {
            start_list(parser, &drafts->meshes.items[block->index], list);
        }
        parser->next_corner = 0;
        parser->uvs_are_from_channel = false;
        return true;
    }
    block->index = home->index;
    AseMeshDraft *mesh = &drafts->meshes.items[block->index];
    if (parser->tag == ASE_TAG_MESH_TVERTLIST && home->tag == ASE_TAG_MESH && parser->uvs_are_from_channel) {
        start_list(parser, mesh, ASE_TAG_MESH_TVERT);
        start_list(parser, mesh, ASE_TAG_MESH_TFACE);
        parser->uvs_are_from_channel = false;
    }
    return parser->tag != ASE_TAG_MESH_MAPPINGCHANNEL || open_channel(parser, mesh);
}

bool ase_has_mesh(const AseParser *parser, uint32_t node) {
    const AseDrafts *drafts = &parser->drafts;
    return drafts->meshes.count && drafts->meshes.items[drafts->meshes.count - 1].node == node;
}

static void add_run(AseParser *parser, AseMeshDraft *mesh, AseToken *token) {
    AseRun run = {(uint8_t *)(token + 1), token->first, token->size / ase_record_size(parser->tag), parser->line, 0};
    if (parser->tag == ASE_TAG_MESH_VERTEXNORMAL) {
        run.first = run.first >= ASE_UNNUMBERED ? parser->next_corner : run.first;
        parser->next_corner = run.first + run.count;
    }
    if (parser->tag == ASE_TAG_MESH_FACE && run.count) {
        parser->face_count += run.count;
        ase_has_room(parser, parser->face_count - 1, ASE_MAX_FACES, "faces");
    }
    if (run.count) {
        LIST_PUSH(parser->scratch, &parser->drafts.runs[parser->tag], run);
        mesh->runs[parser->tag].count++;
    }
}

// For a smoothing group or material id on a line of its own.
static void amend_last_face(AseParser *parser, const AseMeshDraft *mesh) {
    const CookRange runs = mesh->runs[ASE_TAG_MESH_FACE];
    if (!runs.count) {
        return;
    }
    const AseRun *run = &parser->drafts.runs[ASE_TAG_MESH_FACE].items[runs.first + runs.count - 1];
    AseFace *face = (AseFace *)run->records + run->count - 1;
    ase_check_index(parser);
    if (parser->tag == ASE_TAG_MESH_SMOOTHING) {
        ase_groups(parser->values, &face->smoothing);
    } else {
        ase_index(parser->values, &face->material_id);
    }
}

static const char *expected_values(AseTag tag) {
    switch (tag) {
    case ASE_TAG_MESH_VERTEX:
        return "an index from 0 up and exactly three coordinates, each finite and under 1e30";
    case ASE_TAG_MESH_TVERT:
        return "an index from 0 up and two coordinates";
    case ASE_TAG_MESH_FACE:
        return "an index from 0 up and exactly three corners, as in '0: A: 0 B: 1 C: 2'";
    case ASE_TAG_MESH_TFACE:
    case ASE_TAG_MESH_CFACE:
        return "four indices from 0 up";
    default:
        return "an index from 0 up and three values";
    }
}

static void report_line(AseParser *parser, const AseToken *token) {
    const Place place = {parser->path, parser->line};
    const char *name = ase_subject(parser);
    const AseQuote quote = ase_quote_values(parser);
    if (token->tag == ASE_TOKEN_STAND_IN && parser->tag == ASE_TAG_MESH_FACE) {
        report(parser->diagnostics, CODE_ASE_VALUE, place, name,
               "the *MESH_SMOOTHING or *MESH_MTLID of this face of '%s' is not a whole number, so it is ignored; "
               "correct it",
               name);
        return;
    }
    if (token->tag == ASE_TOKEN_STAND_IN) {
        report(parser->diagnostics, CODE_ASE_VALUE, place, name,
               "*%s of '%s' is not finite in '%s', so %d is used; %s the object again", ase_tag_info[parser->tag].name,
               name, quote.text, parser->tag == ASE_TAG_MESH_VERTCOL,
               parser->tag == ASE_TAG_MESH_VERTCOL ? "paint" : "map");
        return;
    }
    parser->failed = true;
    if (token->tag == ASE_TOKEN_TOO_LARGE) {
        report(parser->diagnostics, CODE_LIMIT_EXCEEDED, place, name,
               "*%s of '%s' has an index above the limit of %u in '%s'; number each list from 0, or export again",
               ase_tag_info[parser->tag].name, name, ASE_INDEX_LIMIT - 1, quote.text);
        return;
    }
    report(parser->diagnostics, CODE_ASE_SYNTAX, place, name,
           "*%s of '%s' needs %s, but has '%s'%s; correct the line or export again", ase_tag_info[parser->tag].name,
           name, expected_values(parser->tag), quote.text, strchr(quote.text, 0xA0) ? ", with a no-break space" : "");
}

void ase_read_mesh(AseParser *parser, const AseBlock *home, AseToken *token) {
    AseMeshDraft *mesh = &parser->drafts.meshes.items[home->index];
    if (token->tag > ASE_TAG_UNKNOWN) {
        report_line(parser, token);
    } else if (token->tag < ASE_LIST_COUNT) {
        add_run(parser, mesh, token);
    } else if (token->tag == ASE_TAG_MESH_NUMVERTEX) {
        mesh->stated_positions = ase_read_count(parser);
    } else if (token->tag == ASE_TAG_MESH_NUMFACES) {
        mesh->stated_faces = ase_read_count(parser);
    } else {
        amend_last_face(parser, mesh);
    }
}
