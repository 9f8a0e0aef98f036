// The command line. One table drives parsing and --help.
#pragma once

#include "base/diagnostics.h"
#include "base/policy.h"
#include "base/settings.h"

typedef struct Session Session;

typedef enum CommandId {
    COMMAND_COOK,
    COMMAND_INSPECT,
    COMMAND_CHECK,
    COMMAND_VISIBLE,
    COMMAND_PREVIEW,
    COMMAND_DIFF,
    COMMAND_REPORT,
    COMMAND_EXPORT,
    COMMAND_EXTRACT,
    COMMAND_INIT,
    COMMAND_EXPLAIN,
    COMMAND_HELP,
    COMMAND_VERSION,
    COMMAND_COUNT,
} CommandId;

typedef enum Format {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_SARIF,
    FORMAT_GITHUB,
    FORMAT_MARKDOWN,
    FORMAT_SPHEREF,
} Format;

// An enum's value, and whether the user chose it.
typedef struct Choice {
    uint32_t value;
    bool given;
} Choice;

typedef struct Point {
    CookVec3 value;
    bool given;
} Point;

typedef struct ImageSize {
    uint32_t width, height;
} ImageSize;

// Zeroed means the defaults.
typedef struct Options {
    CommandId command;
    uint64_t given; // a bit for each row of the option table that the command line has
    Texts files;
    const char *output;
    Choice format; // Format
    Choice axes, sphere, texture_format;
    uint32_t max_texture_size;
    float grid, smallest_opening;
    const char *code_page;
    Texts search_folders;
    Policy policy;
    uint32_t threads;
    const char *config, *baseline;
    bool update_baseline;

    const char *cache, *depfile;
    uint32_t cache_mebibytes;
    bool watch, verbose;

    const char *room, *object, *texture;
    Point eye, look;
    float field_of_view; // vertical, in degrees
    ImageSize size;
    Choice cull; // doors, depth, frustum, none
    uint32_t depth, mip;
    Texts shut_doors;
    float seconds;
    bool overlay, exit_code, force;
} Options;

typedef struct Command {
    const char *name; // the option that selects it; NULL for the default
    const char *usage;
    const char *help;
    void (*run)(Session *session);
    uint32_t least_files, most_files;
    bool needs_output;
    uint32_t formats;      // a bit for each Format
    const char *extension; // of its output, where people may expect another; or NULL
} Command;

typedef enum OptionKind {
    OPTION_FLAG,     // bool
    OPTION_TEXT,     // const char *
    OPTION_TEXTS,    // Texts; may repeat
    OPTION_NUMBER,   // uint32_t, from 1 to `limit`
    OPTION_INDEX,    // uint32_t, from 0 to `limit`
    OPTION_REAL,     // float, from 0 to `limit`
    OPTION_POINT,    // Point
    OPTION_SIZE,     // ImageSize, each side from 1 to `limit`
    OPTION_CHOICE,   // Choice; the argument lists the names in the enum's order, between bars
    OPTION_SEVERITY, // Policy; gives a code the severity `limit`
} OptionKind;

typedef struct Option {
    const char *name;
    char letter;
    const char *argument;
    OptionKind kind;
    size_t offset; // in Options
    uint32_t limit;
    uint32_t commands; // a bit for each CommandId that takes it
    const char *help;
} Option;

extern const Command commands[COMMAND_COUNT];
extern const Option option_table[];
extern const size_t option_count;

// Reports each mistake as `usage`, and reads on, so that --format still applies to the report.
void options_parse(Options *options, int argc, char *const *argv, Arena *arena, Diagnostics *diagnostics);

// Sets the option `name` as `--name=value` would, unless the command line gave it. A bad value is reported either way.
void options_default(Options *options, const char *name, const char *value, Arena *arena, Diagnostics *diagnostics);

// Whether the command line has the option `name`.
bool options_given(const Options *options, const char *name);

// The name of a value of the choice option `option`, as it is typed.
const char *options_choice_name(Arena *arena, const char *option, uint32_t value);
