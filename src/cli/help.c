// cook --help and cook --version
#include "cli/commands.h"

#include <stdio.h>
#include <string.h>

enum {
    COMMAND_COLUMN = 44,
    OPTION_COLUMN = 28,
};

static void print_entry(const char *form, int column, const char *help) {
    if ((int)strlen(form) + 2 > column) {
        printf("  %s\n", form);
        form = "";
    }
    printf("  %-*s%s\n", column, form, help);
}

// Those that exactly these commands take.
static void print_options(Arena *arena, uint32_t takers) {
    for (const Option *option = option_table; option < option_table + option_count; option++) {
        if (option->commands == takers) {
            const char *letter = option->letter ? text_format(arena, "-%c, ", option->letter) : "";
            print_entry(text_format(arena, "%s--%s %s", letter, option->name, option->argument ? option->argument : ""),
                        OPTION_COLUMN, option->help);
        }
    }
}

static bool starts_a_group(const Option *option) {
    const Option *first = option_table;
    while (first->commands != option->commands) {
        first++;
    }
    return first == option;
}

static const char *takers_text(Arena *arena, const Option *option) {
    Texts names = {0};
    for (CommandId id = 0; id < COMMAND_COUNT; id++) {
        if (option->commands >> id & 1) {
            LIST_PUSH(arena, &names, commands[id].name ? text_format(arena, "--%s", commands[id].name) : "a cook");
        }
    }
    return text_join(arena, names, ", ");
}

// For other programs; the manual page and the shell's completion are made from it.
static void describe(cJSON *json) {
    cJSON *list = json_add(json, "commands", cJSON_CreateArray());
    for (const Command *command = commands; command < commands + COMMAND_COUNT; command++) {
        cJSON *entry = json_add(list, NULL, cJSON_CreateObject());
        json_add(entry, "name", json_text(command->name ? command->name : ""));
        json_add(entry, "usage", json_text(command->usage));
        json_add(entry, "help", json_text(command->help));
        cJSON *taken = json_add(entry, "options", cJSON_CreateArray());
        for (const Option *option = option_table; option < option_table + option_count; option++) {
            if (option->commands >> (command - commands) & 1) {
                json_add(taken, NULL, json_text(option->name));
            }
        }
    }
    list = json_add(json, "options", cJSON_CreateArray());
    for (const Option *option = option_table; option < option_table + option_count; option++) {
        cJSON *entry = json_add(list, NULL, cJSON_CreateObject());
        json_add(entry, "name", json_text(option->name));
        json_add(entry, "letter", json_text((char[]){option->letter, '\0'}));
        json_add(entry, "argument", json_text(option->argument ? option->argument : ""));
        json_add(entry, "help", json_text(option->help));
    }
    list = json_add(json, "codes", cJSON_CreateArray());
    for (Code code = 0; code < CODE_COUNT; code++) {
        json_add(list, NULL, json_text(code_info(code)->name));
    }
}

void command_help(Session *session) {
    Arena *arena = session->arena;
    if (session->json) {
        describe(session->json);
        return;
    }
    puts("Cooks 3ds Max ASE rooms, their doors and their textures into one packed level.\n"
         "FILE is a world.xml, a lone .ase or a cooked .pak.\n\nCommands:");
    for (const Command *command = commands; command < commands + COMMAND_COUNT; command++) {
        const char *name = command->name ? text_format(arena, "--%s ", command->name) : "";
        print_entry(text_format(arena, "cook %s%s", name, command->usage), COMMAND_COLUMN, command->help);
    }
    const uint32_t every_command = (1U << COMMAND_COUNT) - 1;
    puts("\nOptions (the first choice is the default):");
    print_options(arena, every_command);
    for (const Option *option = option_table; option < option_table + option_count; option++) {
        if (option->commands != every_command && starts_a_group(option)) {
            printf("\nFor %s:\n", takers_text(arena, option));
            print_options(arena, option->commands);
        }
    }
    puts("\nExit status: 0 done, 1 the level is wrong, 2 the command line is wrong, 3 the system failed.");
}

void command_version(Session *session) {
    if (session->json) {
        json_add(session->json, "version", json_text(COOK_VERSION));
        json_add(session->json, "format", json_integer(COOK_FORMAT_VERSION));
    } else {
        printf("cook %s (pak format %d)\n", COOK_VERSION, COOK_FORMAT_VERSION);
    }
}
