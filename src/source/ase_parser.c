#include "source/ase_parser.h"

static AseBlock *innermost(AseParser *parser) {
    return &parser->blocks[parser->depth];
}

static void close_block(AseParser *parser) {
    AseBlock *block = &parser->blocks[parser->depth--];
    if (block->scope & (ASE_IN_MATERIAL | ASE_IN_MAP)) {
        ase_close_material(parser, block, innermost(parser));
    } else if (block->scope == ASE_IN_ANIMATION) {
        ase_close_animation(parser, block);
    }
}

static AseBlock *push_block(AseParser *parser, AseTag tag, AseScope scope) {
    if (!ase_has_room(parser, parser->depth, ASE_MAX_NESTING, "blocks inside one another")) {
        return NULL;
    }
    AseBlock *block = &parser->blocks[++parser->depth];
    block->tag = tag;
    block->scope = scope;
    block->line = parser->line;
    return block;
}

// The innermost open block that the tag belongs in, or NULL. Only a tag of the top level is heard in a skipped block,
// so that one that was never closed cannot swallow the rest of the file.
static AseBlock *find_home(AseParser *parser, AseTag tag) {
    const unsigned homes = ase_tag_info[tag].homes;
    if (innermost(parser)->scope == ASE_IN_SKIPPED && homes != ASE_IN_FILE) {
        return NULL;
    }
    for (uint32_t depth = parser->depth + 1; depth--;) {
        if (parser->blocks[depth].scope & homes) {
            return &parser->blocks[depth];
        }
    }
    // To skip these would lose triangles in silence.
    if (tag <= ASE_TAG_MESH) {
        report(parser->diagnostics, CODE_ASE_SYNTAX, (Place){parser->path, parser->line}, ase_subject(parser),
               "*%s is outside any *%s block; look above it for a missing { or an extra }", ase_tag_info[tag].name,
               tag == ASE_TAG_MESH ? "GEOMOBJECT" : "MESH");
        parser->failed = parser->stopped = true;
    }
    return NULL;
}

// Whatever was left open inside `home` is closed first.
static void open_block(AseParser *parser, const AseBlock *home) {
    while (innermost(parser) != home) {
        close_block(parser);
    }
    AseBlock *block = push_block(parser, parser->tag, ase_tag_info[parser->tag].opens);
    if (!block) {
        return;
    }
    bool wanted = true;
    if (block->scope & (ASE_IN_MESH | ASE_IN_LIST)) {
        wanted = ase_open_mesh(parser, block, home);
    } else if (block->scope & (ASE_IN_MATERIAL | ASE_IN_MAP)) {
        ase_open_material(parser, block, home);
    } else if (!(block->scope & (ASE_IN_SCENE | ASE_IN_MATERIAL_LIST))) {
        wanted = ase_open_node(parser, block, home);
    }
    if (!wanted) {
        block->scope = ASE_IN_SKIPPED;
    }
}

static void read_tag(AseParser *parser, AseBlock *home, AseToken *token) {
    const AseTag tag = parser->tag;
    if (home->scope == ASE_IN_SCENE || tag == ASE_TAG_TIMEVALUE) {
        ase_read_clock(parser);
    } else if (home->scope == ASE_IN_MESH) {
        ase_read_mesh(parser, home, token);
    } else if (home->scope & (ASE_IN_MATERIAL | ASE_IN_MAP)) {
        ase_read_material(parser, home);
    } else if (tag >= ASE_TAG_CONTROL_POS_SAMPLE && tag <= ASE_TAG_CONTROL_BEZIER_SCALE_KEY) {
        ase_read_key(parser, home);
    } else if (tag >= ASE_TAG_LIGHT_TYPE && tag <= ASE_TAG_CAMERA_TDIST) {
        ase_read_settings(parser, home);
    } else if (home->scope != ASE_IN_FILE) {
        ase_read_node(parser, home);
    }
}

static void stop_with(AseParser *parser, const char *message) {
    report(parser->diagnostics, CODE_ASE_SYNTAX, (Place){parser->path, parser->line}, "", "%s", message);
    parser->failed = parser->stopped = true;
}

// Some writers pad a file with zero bytes, so those count as damage only when more follows.
static void check_for_damage(AseParser *parser, AseTag tag, AseTag next) {
    const bool needs_more =
        tag == ASE_TOKEN_WORD || (tag < ASE_TAG_UNKNOWN && ase_tag_info[tag].opens == ASE_IN_OBJECT);
    if (tag == ASE_TOKEN_CONFLICT) {
        stop_with(parser, "the file has an unresolved merge conflict; keep one version of it, or export it again");
    } else if (tag == ASE_TOKEN_ZEROES && next != ASE_TOKEN_ZEROES && next != ASE_TOKEN_END) {
        stop_with(parser, "zero bytes have replaced part of the text; export or copy the file again");
    } else if (needs_more && next == ASE_TOKEN_END && !parser->depth) {
        stop_with(parser, "the file is cut short at this tag; export or copy it again");
    }
}

// `braced` says that an opening brace follows. Returns whether the brace was used.
static bool read_token(AseParser *parser, AseToken *token, bool braced) {
    if (token->tag == ASE_TOKEN_OPEN) {
        push_block(parser, ASE_TAG_UNKNOWN, ASE_IN_SKIPPED);
        return false;
    }
    if (token->tag == ASE_TOKEN_CLOSE) {
        if (parser->depth) {
            close_block(parser);
        }
        return false;
    }
    if (token->tag >= ASE_TOKEN_WORD) {
        return false;
    }
    parser->tag = token->tag < ASE_TAG_UNKNOWN ? token->tag : token->first;
    AseBlock *home = find_home(parser, parser->tag);
    if (!home) {
        return false;
    }
    const AseScope opens = ase_tag_info[parser->tag].opens;
    if (!opens) {
        read_tag(parser, home, token);
        return false;
    }
    // A material may be a name alone, as in `*MATERIAL 0 "glass.fx"`. A list needs no braces to be understood.
    const bool bare = !braced && opens == ASE_IN_MATERIAL && home == innermost(parser);
    if (braced || bare) {
        open_block(parser, home);
    }
    if (bare && !parser->stopped) {
        close_block(parser);
    }
    return braced;
}

// Exporters forget a last brace, but only a file that was cut short ends before an object has its mesh.
static void report_open_blocks(AseParser *parser) {
    const AseBlock *block = innermost(parser);
    const bool after_mesh = block->scope == ASE_IN_OBJECT && ase_has_mesh(parser, block->index);
    const Place place = {parser->path, parser->line};
    const char *subject = ase_subject(parser);
    const char *owner = subject[0] ? text_format(parser->scratch, " of '%s'", subject) : "";
    const char *name =
        block->tag == ASE_TAG_UNKNOWN ? "" : text_format(parser->scratch, "*%s ", ase_tag_info[block->tag].name);
    if (after_mesh || (block->scope & (ASE_IN_FILE | ASE_IN_MATERIAL_LIST))) {
        report(parser->diagnostics, CODE_ASE_INCOMPLETE, place, "",
               "the file ends before the %sblock%s from line %u is closed; add the }, or export again if more is lost",
               name, owner, block->line);
    } else {
        report(parser->diagnostics, CODE_ASE_SYNTAX, place, "",
               "the file is cut short inside the %sblock%s from line %u; export or copy it again", name, owner,
               block->line);
        parser->failed = true;
    }
}

void ase_parse_start(AseParser *parser) {
    parser->blocks[0] = (AseBlock){.tag = ASE_TAG_UNKNOWN, .scope = ASE_IN_FILE, .index = COOK_NONE};
    parser->clock = (AseClock){.frames_per_second = 30, .ticks_per_frame = 160};
    LIST_PUSH(parser->scratch, &parser->text, '\0');
}

// A token is read once the next is known. Returns whether that one, an opening brace, was used too.
static bool read_waiting(AseParser *parser, AseTag next) {
    AseToken *token = parser->waiting;
    if (!token || parser->stopped) {
        return false;
    }
    parser->any_tag |= token->tag < ASE_TAG_UNKNOWN;
    parser->values = (const char *)(token + 1);
    check_for_damage(parser, token->tag, next);
    return read_token(parser, token, next == ASE_TOKEN_OPEN);
}

void ase_parse_segment(AseParser *parser, const AseSegment *segment) {
    for (AseToken *token = ase_landing(segment->tokens); token->tag != ASE_TOKEN_END; token = ase_next_token(token)) {
        parser->waiting = read_waiting(parser, token->tag) ? NULL : token;
        parser->line = parser->lines_before + token->line + 1;
    }
    parser->lines_before += segment->line_count;
}

bool ase_parse_finish(AseParser *parser) {
    read_waiting(parser, ASE_TOKEN_END);
    if (parser->stopped) {
        return false;
    }
    if (!parser->any_tag) {
        report(parser->diagnostics, CODE_ASE_SYNTAX, (Place){parser->path, 1}, "",
               "this is not a 3ds Max ASCII export, as it holds none of the format's tags; export the scene as ASE");
        return false;
    }
    parser->line = parser->lines_before;
    if (parser->depth) {
        report_open_blocks(parser);
    }
    while (parser->depth) {
        close_block(parser);
    }
    ase_settle_materials(parser);
    LIST_PUSH(parser->scratch, &parser->timing, ase_timing(&parser->clock));
    return !parser->failed;
}
