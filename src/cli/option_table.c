#include "base/record_names.h"
#include "cli/commands.h"

#define BIT(number) (1U << (number))

enum {
    PLAIN = BIT(FORMAT_TEXT) | BIT(FORMAT_JSON),
    FOR_CI = PLAIN | BIT(FORMAT_SARIF) | BIT(FORMAT_GITHUB),
    MANY = 1 << 30,
};

const Command commands[COMMAND_COUNT] = {
    [COMMAND_COOK] = {NULL, "FILE -o level.pak", "Cook a level", command_cook, 1, 1, true, FOR_CI, NULL},
    [COMMAND_INSPECT] = {"inspect", "FILE", "Show bounds and contents", command_inspect, 1, 1, false,
                         PLAIN | BIT(FORMAT_SPHEREF), NULL},
    [COMMAND_CHECK] = {"check", "FILE|FOLDER...", "Run every check, writing nothing", command_check, 1, MANY, false,
                       FOR_CI, NULL},
    [COMMAND_VISIBLE] = {"visible", "FILE --eye X,Y,Z", "List what is drawn from a point", command_visible, 1, 1, false,
                         PLAIN, NULL},
    [COMMAND_PREVIEW] = {"preview", "FILE -o shot.png", "Draw a picture, with no GPU", command_preview, 1, 1, true,
                         PLAIN, ".png"},
    [COMMAND_DIFF] = {"diff", "OLD NEW", "Show what changed, by name", command_diff, 2, 2, false,
                      PLAIN | BIT(FORMAT_MARKDOWN), NULL},
    [COMMAND_REPORT] = {"report", "FILE -o report.html", "Write a one-page report", command_report, 1, 1, true, PLAIN,
                        ".html"},
    [COMMAND_EXPORT] = {"export", "FILE -o level.glb", "Write the level as glTF 2.0", command_export, 1, 1, true, PLAIN,
                        ".glb"},
    [COMMAND_EXTRACT] = {"extract", "FILE --texture NAME -o OUT", "Write a cooked texture as PNG or DDS",
                         command_extract, 1, 1, true, PLAIN, NULL},
    [COMMAND_INIT] = {"init", "FOLDER -o world.xml", "Draft a world, doors included", command_init, 1, 1, false, PLAIN,
                      NULL},
    [COMMAND_EXPLAIN] = {"explain", "[CODE...]", "Say what a diagnostic means", command_explain, 0, MANY, false,
                         PLAIN | BIT(FORMAT_MARKDOWN), NULL},
    [COMMAND_HELP] = {"help", "", "Show this text", command_help, 0, MANY, false, PLAIN, NULL},
    [COMMAND_VERSION] = {"version", "", "Show the version", command_version, 0, MANY, false, PLAIN, NULL},
};

enum {
    COOK = BIT(COMMAND_COOK),
    INSPECT = BIT(COMMAND_INSPECT),
    CHECK = BIT(COMMAND_CHECK),
    VISIBLE = BIT(COMMAND_VISIBLE),
    PREVIEW = BIT(COMMAND_PREVIEW),
    DIFF = BIT(COMMAND_DIFF),
    EXTRACT = BIT(COMMAND_EXTRACT),
    INIT = BIT(COMMAND_INIT),
    CAMERA = VISIBLE | PREVIEW,
    WRITERS = COOK | PREVIEW | BIT(COMMAND_REPORT) | BIT(COMMAND_EXPORT) | EXTRACT | INIT,
    ANY = BIT(COMMAND_COUNT) - 1,
    LARGE = 1000000000,
};

#define AT(member) offsetof(Options, member)

const Option option_table[] = {
    {"output", 'o', "FILE", OPTION_TEXT, AT(output), 0, WRITERS, "The file to write"},
    {"format", 0, "text|json|sarif|github|markdown|spheref", OPTION_CHOICE, AT(format), 0, ANY,
     "How to print results and diagnostics"},
    {"config", 0, "FILE", OPTION_TEXT, AT(config), 0, ANY, "The project's cook.json: budgets, severities, paths"},
    {"axes", 0, AXES_NAMES, OPTION_CHOICE, AT(axes), 0, ANY, "Keep Z up, or store (x, z, y) or (x, z, -y)"},
    {"sphere", 0, "minimal|box-centre|centroid", OPTION_CHOICE, AT(sphere), 0, ANY, "The sphere used for culling"},
    {"texture-format", 0, "auto|bc7|rgba8", OPTION_CHOICE, AT(texture_format), 0, ANY, "How to store textures"},
    {"max-texture-size", 0, "N", OPTION_NUMBER, AT(max_texture_size), 16384, ANY, "Scale larger textures down"},
    {"grid", 0, "STEP", OPTION_REAL, AT(grid), LARGE, ANY, "Snap positions, and round UVs and normals, to save space"},
    {"smallest-opening", 0, "SIZE", OPTION_REAL, AT(smallest_opening), LARGE, ANY,
     "The smallest hole between rooms to look for"},
    {"include", 'I', "DIR", OPTION_TEXTS, AT(search_folders), 0, ANY, "A further folder to search for textures"},
    {"code-page", 0, "NAME", OPTION_TEXT, AT(code_page), 0, ANY,
     "The encoding of ASE names that are not UTF-8 (CP1252)"},

    {"deny", 0, "CODE", OPTION_SEVERITY, AT(policy), SEVERITY_ERROR, ANY, "Make a diagnostic an error"},
    {"warn", 0, "CODE", OPTION_SEVERITY, AT(policy), SEVERITY_WARNING, ANY, "Make a diagnostic a warning"},
    {"allow", 0, "CODE", OPTION_SEVERITY, AT(policy), SEVERITY_SILENT, ANY, "Make a diagnostic silent"},
    {"werror", 0, NULL, OPTION_FLAG, AT(policy.warnings_are_errors), 0, ANY, "Make every warning an error"},
    {"baseline", 0, "FILE", OPTION_TEXT, AT(baseline), 0, ANY, "Pass over the findings that this file records"},
    {"update-baseline", 0, NULL, OPTION_FLAG, AT(update_baseline), 0, CHECK, "Record today's findings in the baseline"},

    {"jobs", 'j', "N", OPTION_NUMBER, AT(threads), 1024, ANY, "Threads (one for each core)"},
    {"cache", 0, "DIR", OPTION_TEXT, AT(cache), 0, ANY, "Reuse rooms and textures that have not changed"},
    {"cache-size", 0, "MIB", OPTION_NUMBER, AT(cache_mebibytes), LARGE, ANY, "The most that the cache may hold"},
    {"depfile", 0, "FILE", OPTION_TEXT, AT(depfile), 0, WRITERS & ~INIT, "List the inputs for Make or Ninja"},
    {"watch", 0, NULL, OPTION_FLAG, AT(watch), 0, COOK, "Cook again whenever an input changes"},
    {"verbose", 'v', NULL, OPTION_FLAG, AT(verbose), 0, ANY, "Say what was redone and where the time went"},

    {"room", 0, "ID", OPTION_TEXT, AT(room), 0, INSPECT | PREVIEW, "Only this room"},
    {"object", 0, "NAME", OPTION_TEXT, AT(object), 0, INSPECT | VISIBLE, "Only objects of this name"},
    {"texture", 0, "NAME", OPTION_TEXT, AT(texture), 0, EXTRACT, "The texture to write"},
    {"mip", 0, "N", OPTION_INDEX, AT(mip), COOK_MAX_MIPS - 1, EXTRACT, "The mip to write as PNG, from 0"},
    {"eye", 0, "X,Y,Z", OPTION_POINT, AT(eye), 0, CAMERA, "Where the camera is"},
    {"look", 0, "X,Y,Z", OPTION_POINT, AT(look), 0, CAMERA, "A point that it looks at"},
    {"fov", 0, "DEGREES", OPTION_REAL, AT(field_of_view), 170, CAMERA, "Its vertical field of view"},
    {"size", 0, "WxH", OPTION_SIZE, AT(size), 16384, CAMERA, "The picture's size (1280x720)"},
    {"cull", 0, "doors|depth|frustum|none", OPTION_CHOICE, AT(cull), 0, CAMERA,
     "How to cull; depth when the world sets one"},
    {"depth", 0, "N", OPTION_NUMBER, AT(depth), LARGE, CAMERA | CHECK, "Rooms to walk, counting the camera's"},
    {"shut", 0, "ROOM:ROOM", OPTION_TEXTS, AT(shut_doors), 0, CAMERA, "Shut the door between two rooms"},
    {"time", 0, "SECONDS", OPTION_REAL, AT(seconds), LARGE, PREVIEW, "The moment of the animation to draw"},
    {"overlay", 0, NULL, OPTION_FLAG, AT(overlay), 0, PREVIEW, "Draw bounds, doors and openings"},
    {"exit-code", 0, NULL, OPTION_FLAG, AT(exit_code), 0, DIFF, "Exit with 1 when the levels differ"},
    {"force", 0, NULL, OPTION_FLAG, AT(force), 0, INIT, "Let --init overwrite a file"},
};

const size_t option_count = COUNT_OF(option_table);

_Static_assert(COUNT_OF(option_table) <= 64, "Options.given has a bit for each");
