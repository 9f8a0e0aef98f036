#include "cli/commands.h"

#define BIT(number) (1U << (number))

enum {
    TEXT_OR_JSON = BIT(FORMAT_TEXT) | BIT(FORMAT_JSON),
};

const Command commands[COMMAND_COUNT] = {
    [COMMAND_COOK] = {NULL, "FILE -o level.pak", "Cook a level", command_cook, 1, 1, true, TEXT_OR_JSON},
    [COMMAND_INSPECT] = {"inspect", "FILE", "Show bounds and contents", command_inspect, 1, 1, false, TEXT_OR_JSON},
    [COMMAND_HELP] = {"help", "", "Show this text", command_help, 0, UINT32_MAX, false, TEXT_OR_JSON},
    [COMMAND_VERSION] = {"version", "", "Show the version", command_version, 0, UINT32_MAX, false, TEXT_OR_JSON},
};

enum {
    COOK = BIT(COMMAND_COOK),
    INSPECT = BIT(COMMAND_INSPECT),
    ANY = BIT(COMMAND_COUNT) - 1,
};

#define AT(member) offsetof(Options, member)

const Option option_table[] = {
    {"output", 'o', "FILE", OPTION_TEXT, AT(output), 0, COOK, "The file to write"},
    {"format", 0, "text|json", OPTION_CHOICE, AT(format), 0, ANY, "How to print results and diagnostics"},
    {"axes", 0, "source|d3d|gl", OPTION_CHOICE, AT(axes), 0, ANY, "Keep Z up, or store (x, z, y) or (x, z, -y)"},
    {"sphere", 0, "minimal|box-centre|centroid", OPTION_CHOICE, AT(sphere), 0, ANY, "The sphere used for culling"},
    {"include", 'I', "DIR", OPTION_TEXTS, AT(search_folders), 0, ANY, "A further folder to search for textures"},
    {"code-page", 0, "NAME", OPTION_TEXT, AT(code_page), 0, ANY,
     "The encoding of ASE names that are not UTF-8 (CP1252)"},
    {"jobs", 'j', "N", OPTION_NUMBER, AT(threads), 1024, ANY, "Threads (one for each core)"},
    {"deny", 0, "CODE", OPTION_SEVERITY, AT(policy), SEVERITY_ERROR, ANY, "Make a diagnostic an error"},
    {"warn", 0, "CODE", OPTION_SEVERITY, AT(policy), SEVERITY_WARNING, ANY, "Make a diagnostic a warning"},
    {"allow", 0, "CODE", OPTION_SEVERITY, AT(policy), SEVERITY_SILENT, ANY, "Make a diagnostic silent"},
    {"werror", 0, NULL, OPTION_FLAG, AT(policy.warnings_are_errors), 0, ANY, "Make every warning an error"},
    {"room", 0, "ID", OPTION_TEXT, AT(room), 0, INSPECT, "Only this room"},
    {"object", 0, "NAME", OPTION_TEXT, AT(object), 0, INSPECT, "Only objects of this name"},
};

const size_t option_count = COUNT_OF(option_table);
