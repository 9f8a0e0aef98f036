#include "level/pipeline.h"

#include "base/path.h"
#include "check/authored_bounds.h"
#include "check/budgets.h"
#include "check/outliers.h"
#include "level/asset.h"
#include "level/materials.h"
#include "level/progress.h"
#include "level/rooms.h"
#include "runtime/format.h"
#include "sight/sight.h"
#include "sight/survey.h"
#include "source/xml.h"

#include <string.h>

static InputKind kind_of_content(const Input *input, const char *extension, Diagnostics *diagnostics) {
    char start[16] = {0};
    const int error = input_read(input, 0, start, input->size < sizeof start ? input->size : sizeof start);
    if (error) {
        input_report_failure(input, error, diagnostics);
        return INPUT_UNREADABLE;
    }
    if (text_equal_nocase(extension, ".pak") || memcmp(start, PAK_MAGIC, sizeof PAK_MAGIC - 1) == 0) {
        return INPUT_PAK;
    }
    return memchr(start, '<', sizeof start) ? INPUT_WORLD : INPUT_ASE;
}

InputKind pipeline_input_kind(const char *path, Worker *worker, Diagnostics *diagnostics) {
    const char *extension = path_extension(path);
    const ArenaMark mark = arena_mark(worker->scratch);
    const char *world_inside = path_join(worker->scratch, path, "world.xml");
    Input input;
    InputKind kind = INPUT_UNREADABLE;
    if (file_kind(world_inside) == FILE_REGULAR) {
        report(diagnostics, CODE_FILE_MISSING, (Place){path, 0}, path_name(path), "%s is a folder; did you mean %s?",
               path, world_inside);
    } else if (input_open(&input, worker->scratch, path, (Place){path, 0}, diagnostics)) {
        kind = text_equal_nocase(extension, ".xml")   ? INPUT_WORLD
               : text_equal_nocase(extension, ".ase") ? INPUT_ASE
                                                      : kind_of_content(&input, extension, diagnostics);
    }
    arena_rewind(worker->scratch, mark);
    return kind;
}

static bool read_world(Build *build, const char *path, InputKind kind) {
    if (kind == INPUT_ASE) {
        build->world = world_of_ase(path, build->arena);
        return true;
    }
    Bytes bytes;
    LIST_PUSH(build->arena, &build->inputs, path);
    return file_read(&bytes, build->arena, path, XML_MAX_BYTES, (Place){path, 0}, build->diagnostics) &&
           world_read(&build->world, path, bytes, build->arena, build->diagnostics);
}

bool pipeline_run_world(Pak *pak, Build *build) {
    Progress *progress = build->settings->progress;
    build_string(build, "");
    build->finder = finder_create(build->arena, &build->world, build->settings, build->diagnostics);
    build->graph = door_graph_build(&build->world, build->arena, build->diagnostics);
    progress_stage(progress, "rooms and models");
    assets_cook(build);
    progress_stage(progress, "textures");
    materials_cook(build);
    progress_stage(progress, "objects and bounds");
    rooms_assemble(build);
    outliers_check(build);
    authored_bounds_apply(build);
    rooms_enclose_objects(build);
    progress_stage(progress, "openings");
    sight_find(build);
    progress_stage(progress, "packing");
    const bool packed = pak_assemble(pak, build);
    if (packed) {
        progress_stage(progress, "checks");
        sight_survey(build);
        budgets_check(build, pak);
    }
    progress_stage(progress, NULL);
    return packed;
}

bool pipeline_run(Pak *pak, Build *build, const char *path, InputKind kind) {
    progress_stage(build->settings->progress, "the world");
    const bool read = read_world(build, path, kind);
    progress_stage(build->settings->progress, NULL);
    return read && pipeline_run_world(pak, build);
}
