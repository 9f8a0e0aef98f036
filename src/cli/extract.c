// cook --extract: a cooked texture as PNG, to look at, or as DDS, exactly as the GPU gets it.
#include "base/path.h"
#include "base/suggestion.h"
#include "cli/commands.h"
#include "source/image_dds.h"
#include "texture/decode.h"
#include "texture/png.h"

#include <string.h>

// How --texture can tell one texture from another of its name: by its source, or else by its place among those.
static const char *unique_name(const CookWorld *world, uint32_t texture, Arena *arena) {
    const char *source = cook_string(world, world->textures[texture].source);
    uint32_t earlier = 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->texture_count; i++) {
        const bool same = strcmp(cook_string(world, world->textures[i].source), source) == 0;
        earlier += same && i < texture;
        count += same;
    }
    return count > 1 ? text_format(arena, "%s#%u", source, earlier + 1) : source;
}

static uint32_t find_texture(Session *session, const CookWorld *world, const char *wanted) {
    Arena *arena = session->arena;
    Texts names = {0};
    Texts candidates = {0};
    uint32_t found = COOK_NONE;
    for (uint32_t i = 0; i < world->texture_count; i++) {
        const char *name = cook_string(world, world->textures[i].name);
        const char *source = cook_string(world, world->textures[i].source);
        const bool named = text_equal_nocase(name, wanted) || text_equal_nocase(source, wanted);
        LIST_PUSH(arena, &names, name);
        if (!named && (!*source || strncmp(wanted, source, strlen(source)) != 0)) {
            continue;
        }
        const char *unique = unique_name(world, i, arena);
        if (strcmp(unique, wanted) == 0) {
            return i;
        }
        if (named) {
            LIST_PUSH(arena, &candidates, unique);
            found = i;
        }
    }
    if (candidates.count == 1) {
        return found;
    }
    if (candidates.count) {
        report(&session->diagnostics, CODE_USAGE, (Place){0}, wanted, "%u textures are named \"%s\"; ask for one of %s",
               candidates.count, wanted, text_join(arena, candidates, ", "));
    } else {
        report(&session->diagnostics, CODE_USAGE, (Place){0}, wanted, "the level has no texture \"%s\"; %s", wanted,
               suggestion_for(&(Suggester){.names = names}, wanted, "--inspect lists them", arena));
    }
    return COOK_NONE;
}

static void write_dds(Session *session, const CookTexture *texture, const CookTextureData *data) {
    Bytes pieces[1 + COOK_MAX_MIPS] = {dds_header(texture, session->arena)};
    for (uint32_t level = 0; level < texture->mip_count; level++) {
        pieces[1 + level] = (Bytes){data->mips[level].bytes, data->mips[level].size};
    }
    session_write(session, pieces, 1 + texture->mip_count);
}

static void write_png(Session *session, const CookTexture *texture, const CookMip *mip) {
    const Image image = decode_mip(texture->format, mip, session->arena);
    if (texture->format == COOK_FORMAT_BC5) {
        decode_complete_normals(image, false);
    }
    const Bytes png = png_encode(image, session->arena);
    session_write(session, &png, 1);
}

void command_extract(Session *session) {
    const Options *options = session->options;
    const bool as_dds = text_equal_nocase(path_extension(options->output), ".dds");
    if (!options->texture || (!as_dds && !text_equal_nocase(path_extension(options->output), ".png"))) {
        report(&session->diagnostics, CODE_USAGE, (Place){0}, "", "--extract needs %s",
               options->texture ? "an output whose name ends in .png or .dds"
                                : "--texture NAME; --inspect lists the names");
        return;
    }
    CookLevel *level = session_level(session, options->files.items[0], EFFORT_COOK);
    if (!level || session_status(session) != EXIT_DONE) {
        return;
    }
    const uint32_t index = find_texture(session, cook_world(level), options->texture);
    if (index == COOK_NONE) {
        return;
    }
    const CookTexture *texture = &cook_world(level)->textures[index];
    CookError error;
    const CookTextureData *data = cook_load_texture(level, index, &error);
    if (!data) {
        session_report_error(session, options->files.items[0], &error);
    } else if (options->mip >= texture->mip_count || (as_dds && options->mip)) {
        report(&session->diagnostics, CODE_USAGE, (Place){0}, "",
               "--mip is for a PNG, and is from 0 to %u for this texture", texture->mip_count - 1);
    } else if (as_dds) {
        write_dds(session, texture, data);
    } else {
        write_png(session, texture, &data->mips[options->mip]);
    }
}
