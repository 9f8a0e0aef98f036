// cook --explain [CODE...]
#include "cli/commands.h"
#include "cli/table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    PAGE_WIDTH = 80,
    MARKDOWN_WIDTH = 120
};

typedef LIST(const CodeInfo *) Codes;

static const struct {
    const char *name, *meaning;
} CLASSES[] = {
    [CLASS_SYSTEM] = {"system", "The machine failed. The exit status is 3."},
    [CLASS_USAGE] = {"usage", "The command line is wrong. The exit status is 2."},
    [CLASS_FATAL] = {"fatal", "An error with no safe repair, so it cannot be lowered. The exit status is 1."},
    [CLASS_ERROR] = {"error", "The exit status is 1, unless `--warn` or `--allow` lowers it."},
    [CLASS_WARNING] = {"warning", "`--deny` or `--werror` makes it an error, and `--allow` silences it."},
    [CLASS_NOTE] = {"note", "Information. `--werror` leaves it alone."},
    [CLASS_OFF] = {"off", "Silent, unless `--warn` or `--deny` asks for it."},
};

static void print_wrapped(Arena *arena, const char *text, size_t width) {
    const Texts words = text_split(arena, text, " ");
    size_t column = 0;
    bool in_code = false; // a line that started inside `<a b>` could be taken for HTML
    for (uint32_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        if (column > 0) {
            const bool fits = in_code || column + 1 + strlen(word) <= width;
            putchar(fits ? ' ' : '\n');
            column = fits ? column + 1 : 0;
        }
        column += (size_t)printf("%s", word);
        for (const char *mark = strchr(word, '`'); mark; mark = strchr(mark + 1, '`')) {
            in_code = !in_code;
        }
    }
    putchar('\n');
}

static void print_entry(Arena *arena, const CodeInfo *info, bool as_markdown) {
    const size_t width = as_markdown ? MARKDOWN_WIDTH : PAGE_WIDTH;
    if (as_markdown) {
        printf("## %s\n\n", info->name);
        print_wrapped(arena, text_format(arena, "*%s.* %s", CLASSES[info->class].name, info->summary), width);
    } else {
        print_wrapped(arena, text_format(arena, "%s: %s", info->name, info->summary), width);
    }
    putchar('\n');
    print_wrapped(arena, info->advice, width);
    if (!as_markdown) {
        putchar('\n');
        print_wrapped(
            arena, text_format(arena, "Level: %s. %s", CLASSES[info->class].name, CLASSES[info->class].meaning), width);
    }
}

static void print_page_head(void) {
    puts("# Diagnostics\n\n"
         "Each finding ends with its code, and `cook --explain CODE` prints that code's entry below.\n"
         "[Checking levels](checking.md) says how to change a code's level. This page is written by\n"
         "`cook --explain --format markdown`, from the tables in `src/base/codes`.\n\n"
         "| Level | Meaning |\n|---|---|");
    for (size_t i = 0; i < COUNT_OF(CLASSES); i++) {
        printf("| %s | %s |\n", CLASSES[i].name, CLASSES[i].meaning);
    }
    putchar('\n');
}

static void print_list(Arena *arena, Codes codes) {
    Table table = table_create(arena, "lll", "CODE\tLEVEL\tMEANING");
    for (uint32_t i = 0; i < codes.count; i++) {
        table_text(&table, codes.items[i]->name);
        table_text(&table, CLASSES[codes.items[i]->class].name);
        table_text(&table, codes.items[i]->summary);
    }
    table_print(&table);
}

static void add_json(cJSON *document, Codes codes) {
    cJSON *list = json_add(document, "codes", cJSON_CreateArray());
    for (uint32_t i = 0; i < codes.count; i++) {
        cJSON *entry = json_add(list, NULL, cJSON_CreateObject());
        json_add(entry, "code", json_text(codes.items[i]->name));
        json_add(entry, "level", json_text(CLASSES[codes.items[i]->class].name));
        json_add(entry, "summary", json_text(codes.items[i]->summary));
        json_add(entry, "advice", json_text(codes.items[i]->advice));
    }
}

static int compare_names(const void *a, const void *b) {
    return strcmp((*(const CodeInfo *const *)a)->name, (*(const CodeInfo *const *)b)->name);
}

static Codes all_codes(Arena *arena) {
    Codes codes = {ARENA_ARRAY(arena, const CodeInfo *, CODE_COUNT), CODE_COUNT, CODE_COUNT};
    for (Code code = 0; code < CODE_COUNT; code++) {
        codes.items[code] = code_info(code);
    }
    qsort(codes.items, codes.count, sizeof(const CodeInfo *), compare_names);
    return codes;
}

static Codes named_codes(Session *session) {
    Codes codes = {0};
    for (uint32_t i = 0; i < session->options->files.count; i++) {
        // It may have been copied from a message with its brackets.
        const char *typed = session->options->files.items[i];
        const char *name = text_join(session->arena, text_split(session->arena, typed, "[]"), "");
        Code code;
        if (code_find(name, &code)) {
            LIST_PUSH(session->arena, &codes, code_info(code));
            continue;
        }
        const char *nearest = code_nearest(name);
        report(&session->diagnostics, CODE_USAGE, (Place){0}, name, "there is no code '%s' to explain; %s", name,
               nearest ? text_format(session->arena, "did you mean %s?", nearest) : "cook --explain lists them");
    }
    return codes;
}

void command_explain(Session *session) {
    const bool shows_all = session->options->files.count == 0;
    const bool as_markdown = session->options->format.value == FORMAT_MARKDOWN;
    const Codes codes = shows_all ? all_codes(session->arena) : named_codes(session);
    if (session->json) {
        add_json(session->json, codes);
        return;
    }
    if (shows_all && !as_markdown) {
        print_list(session->arena, codes);
        return;
    }
    if (shows_all) {
        print_page_head();
    }
    for (uint32_t i = 0; i < codes.count; i++) {
        if (i > 0) {
            putchar('\n');
        }
        print_entry(session->arena, codes.items[i], as_markdown);
    }
}
