#include "cli/options.h"

#include "base/path.h"
#include "base/record_names.h"
#include "base/suggestion.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct Parser {
    Options *options;
    Arena *arena;
    Diagnostics *diagnostics;
    char *const *next; // ends in NULL
} Parser;

__attribute__((format(PRINTF_STYLE, 2, 3))) static void mistake(const Parser *parser, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = text_format_list(parser->arena, format, arguments);
    va_end(arguments);
    report(parser->diagnostics, CODE_USAGE, (Place){0}, message, "%s", message);
}

static uint64_t bit_of(const Option *option) {
    return UINT64_C(1) << (option - option_table);
}

static const Option *find_option(const char *name, char letter) {
    for (size_t i = 0; i < option_count; i++) {
        if (name ? strcmp(option_table[i].name, name) == 0 : option_table[i].letter == letter) {
            return &option_table[i];
        }
    }
    return NULL;
}

bool options_given(const Options *options, const char *name) {
    return options->given & bit_of(find_option(name, 0));
}

const char *options_choice_name(Arena *arena, const char *option, uint32_t value) {
    return choice_name(arena, find_option(option, 0)->argument, value);
}

static void set_choice(const Parser *parser, const Option *option, const char *value, Choice *choice) {
    const Texts names = text_split(parser->arena, option->argument, "|");
    for (uint32_t i = 0; i < names.count; i++) {
        if (text_equal_nocase(names.items[i], value)) {
            *choice = (Choice){i, true};
            return;
        }
    }
    mistake(parser, "--%s takes %s, not '%s'", option->name, option->argument, value);
}

static bool read_number(const char *text, uint32_t least, uint32_t limit, uint32_t *number) {
    char *end;
    errno = 0;
    const long long value = strtoll(text, &end, 10);
    const bool valid = !errno && end != text && !*end && value >= least && value <= limit;
    *number = valid ? (uint32_t)value : 0;
    return valid;
}

static bool read_real(const char *text, float *real) {
    char *end;
    *real = strtof(text, &end);
    return end != text && !end[strspn(end, " ")] && isfinite(*real);
}

static bool read_point(Arena *arena, const char *text, Point *point) {
    const Texts parts = text_split(arena, text, ",");
    point->given = true;
    return parts.count == 3 && read_real(parts.items[0], &point->value.x) &&
           read_real(parts.items[1], &point->value.y) && read_real(parts.items[2], &point->value.z);
}

static bool read_size(Arena *arena, const char *text, uint32_t limit, ImageSize *size) {
    const Texts parts = text_split(arena, text, "xX");
    return parts.count == 2 && read_number(parts.items[0], 1, limit, &size->width) &&
           read_number(parts.items[1], 1, limit, &size->height);
}

static void set_severities(const Parser *parser, const Option *option, const char *list, Policy *policy) {
    const Texts names = text_split(parser->arena, list, ",");
    for (uint32_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        Code code;
        if (!code_find(name, &code)) {
            const char *nearest = code_nearest(name);
            mistake(parser, "no diagnostic has the code '%s'%s", name,
                    nearest ? text_format(parser->arena, "; did you mean %s?", nearest) : "");
        } else if (!policy_set(policy, code, (Severity)option->limit)) {
            mistake(parser, "%s has no safe repair, so --%s cannot lower it", name, option->name);
        }
    }
}

static void set_value(const Parser *parser, const Option *option, const char *value) {
    void *field = (char *)parser->options + option->offset;
    switch (option->kind) {
    case OPTION_FLAG:
        *(bool *)field = true;
        break;
    case OPTION_TEXT:
        if (field == &parser->options->code_page && !text_decode(parser->arena, (Bytes){0}, value).data) {
            mistake(parser, "'%s' is not a known code page; give a name such as CP1252, CP932 or CP949", value);
        }
        *(const char **)field = value;
        break;
    case OPTION_TEXTS:
        LIST_PUSH(parser->arena, (Texts *)field, value);
        break;
    case OPTION_NUMBER:
    case OPTION_INDEX:
        if (!read_number(value, option->kind == OPTION_NUMBER, option->limit, field)) {
            mistake(parser, "--%s takes a whole number from %d to %u, not '%s'", option->name,
                    option->kind == OPTION_NUMBER, option->limit, value);
        }
        break;
    case OPTION_REAL:
        if (!read_real(value, field) || *(float *)field < 0 || *(float *)field > (float)option->limit) {
            mistake(parser, "--%s takes a number from 0 to %u, not '%s'", option->name, option->limit, value);
        }
        break;
    case OPTION_POINT:
        if (!read_point(parser->arena, value, field)) {
            mistake(parser, "--%s takes three numbers with commas between, such as 0,-12.5,64, not '%s'", option->name,
                    value);
        }
        break;
    case OPTION_SIZE:
        if (!read_size(parser->arena, value, option->limit, field)) {
            mistake(parser, "--%s takes a size such as 1280x720, each side at most %u, not '%s'", option->name,
                    option->limit, value);
        }
        break;
    case OPTION_CHOICE:
        set_choice(parser, option, value, field);
        break;
    case OPTION_SEVERITY:
        set_severities(parser, option, value, field);
        break;
    }
}

static void take_value(const Parser *parser, const Option *option, const char *value) {
    if (!option->argument && value) {
        mistake(parser, "--%s takes no value", option->name);
    } else if (option->argument && (!value || !*value)) {
        mistake(parser, "--%s needs a value: %s", option->name, option->argument);
    } else {
        set_value(parser, option, value ? value : "");
    }
}

// `attached` is the value in `--name=value`, `-X=value` or `-Xvalue`, or NULL.
static void take_option(Parser *parser, const Option *option, const char *attached) {
    // One dash may start a negative number; two start the next option, so the value was forgotten.
    const bool follows = !attached && option->argument && *parser->next && strncmp(*parser->next, "--", 2) != 0;
    parser->options->given |= bit_of(option);
    take_value(parser, option, follows ? *parser->next++ : attached);
}

static void report_unknown(const Parser *parser, const char *word, const char *name) {
    Texts known = {0};
    for (size_t i = 0; i < option_count; i++) {
        LIST_PUSH(parser->arena, &known, option_table[i].name);
    }
    for (CommandId id = COMMAND_COOK + 1; id < COMMAND_COUNT; id++) {
        LIST_PUSH(parser->arena, &known, commands[id].name);
    }
    const char *nearest = nearest_name(name, known);
    mistake(parser, "there is no option '%s'; %s", word,
            nearest ? text_format(parser->arena, "did you mean --%s?", nearest) : "see cook --help");
}

static bool take_command(const Parser *parser, const char *name) {
    CommandId *chosen = &parser->options->command;
    for (CommandId id = COMMAND_COOK + 1; id < COMMAND_COUNT; id++) {
        if (strcmp(commands[id].name, name) != 0) {
            continue;
        }
        if (*chosen == COMMAND_COOK || id == COMMAND_HELP) {
            *chosen = id;
        } else if (*chosen != id && *chosen != COMMAND_HELP) {
            mistake(parser, "--%s and --%s are separate commands; give one", commands[*chosen].name, name);
        }
        return true;
    }
    return false;
}

static void take_dashed(Parser *parser, const char *word) {
    if (word[1] != '-') {
        const Option *option = find_option(NULL, word[1]);
        if (option) {
            take_option(parser, option, word[2] ? word + 2 + (word[2] == '=') : NULL);
        } else if (strcmp(word, "-h") != 0 || !take_command(parser, "help")) {
            report_unknown(parser, word, word + 1);
        }
        return;
    }
    const char *equals = strchr(word, '=');
    const char *name = text_slice(parser->arena, word + 2, strcspn(word + 2, "="));
    const Option *option = find_option(name, 0);
    if (option) {
        take_option(parser, option, equals ? equals + 1 : NULL);
    } else if (!take_command(parser, name)) {
        report_unknown(parser, word, name);
    } else if (equals) {
        LIST_PUSH(parser->arena, &parser->options->files, equals + 1);
    }
}

static const char *formats_text(Arena *arena, const Command *command) {
    Texts names = {0};
    for (uint32_t format = 0; command->formats >> format; format++) {
        if (command->formats >> format & 1) {
            LIST_PUSH(arena, &names, options_choice_name(arena, "format", format));
        }
    }
    return text_join(arena, names, "|");
}

// A name that promises another format than the command writes is a mistake. Any other name is the user's own affair.
static void check_output_name(const Parser *parser, const Command *command, const char *output) {
    static const char *const promises[] = {".bmp", ".dds", ".fbx", ".glb", ".gltf", ".html", ".jpeg",
                                           ".jpg", ".obj", ".pak", ".pdf", ".png",  ".tga"};
    const char *extension = path_extension(output);
    for (size_t i = 0; command->extension && i < COUNT_OF(promises); i++) {
        if (text_equal_nocase(extension, promises[i]) && !text_equal_nocase(extension, command->extension)) {
            mistake(parser, "--%s cannot write a %s file; end the name in %s", command->name, extension,
                    command->extension);
        }
    }
    if (strcmp(output, "-") == 0) {
        mistake(parser, "-o takes a file's name; for standard output give /dev/stdout");
    }
}

static void check_against_command(const Parser *parser) {
    const Options *options = parser->options;
    const Command *command = &commands[options->command];
    const char *usage = command->name ? text_format(parser->arena, "cook --%s %s", command->name, command->usage)
                                      : text_format(parser->arena, "cook %s", command->usage);
    if (options->files.count < command->least_files) {
        mistake(parser, "an argument is missing; the form is `%s`, and cook --help shows the others", usage);
    } else if (options->files.count > command->most_files) {
        mistake(parser, "'%s' is one argument too many for `%s`", options->files.items[command->most_files], usage);
    } else if (command->needs_output && !options->output) {
        mistake(parser, "name the file to write with -o, as in `%s`", usage);
    }
    if (!(command->formats >> options->format.value & 1)) {
        mistake(parser, "`%s` cannot print the format %s; it takes %s", usage,
                options_choice_name(parser->arena, "format", options->format.value),
                formats_text(parser->arena, command));
    }
    for (size_t i = 0; i < option_count && options->command != COMMAND_HELP; i++) {
        if ((options->given & bit_of(&option_table[i])) && !(option_table[i].commands >> options->command & 1)) {
            mistake(parser, "--%s has no effect on `%s`", option_table[i].name, usage);
        }
    }
    if (options->output) {
        check_output_name(parser, command, options->output);
    }
    if (options->look.given && !options->eye.given) {
        mistake(parser, "--look needs --eye, the point to look from");
    }
}

void options_parse(Options *options, int argc, char *const *argv, Arena *arena, Diagnostics *diagnostics) {
    Parser parser = {options, arena, diagnostics, argv + (argc > 0)};
    bool only_files = false;
    while (*parser.next) {
        const char *word = *parser.next++;
        if (only_files || word[0] != '-' || !word[1]) {
            LIST_PUSH(arena, &options->files, word);
        } else if (strcmp(word, "--") == 0) {
            only_files = true;
        } else {
            take_dashed(&parser, word);
        }
    }
    // After one mistake, the rest is often its echo: a value taken for a file, say.
    if (!diagnostics_fatal(diagnostics)) {
        check_against_command(&parser);
    }
}

void options_default(Options *options, const char *name, const char *value, Arena *arena, Diagnostics *diagnostics) {
    const Option *option = find_option(name, 0);
    Options overruled = {0};
    const Parser parser = {options->given & bit_of(option) ? &overruled : options, arena, diagnostics, NULL};
    take_value(&parser, option, value);
}
