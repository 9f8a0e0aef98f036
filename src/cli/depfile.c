#include "cli/depfile.h"

#include "base/path.h"

#include <string.h>

// Make would take what follows these for a command or a variable, and has no escape for them that Ninja shares. They
// are written as the wildcard `?`, by which Make still finds the file.
static const char SYNTAX_OF_MAKE[] = ";=|\\\t\r\n";
// Ninja 1.11 ends a name at these. It then misses the file, and so cooks every time.
static const char UNKNOWN_TO_NINJA[] = "'\"&*?<>^`";

bool depfile_carries(const char *path) {
    return !strpbrk(path, SYNTAX_OF_MAKE) && !strpbrk(path, UNKNOWN_TO_NINJA);
}

static const char *escape(Arena *arena, const char *path, Diagnostics *diagnostics) {
    path = path_with_slashes(text_copy(arena, path));
    char *escaped = ARENA_ZEROED(arena, char, 2 * strlen(path) + 1);
    char *end = escaped;
    for (const char *c = path; *c; c++) {
        const bool ends_drive = c == path + 1 && path_is_absolute(path) && path[0] != '/';
        if (*c == ' ' || *c == '#' || (*c == ':' && !ends_drive)) {
            *end++ = '\\';
        } else if (*c == '$') {
            *end++ = '$';
        }
        *end++ = strchr(SYNTAX_OF_MAKE, *c) ? '?' : *c;
    }
    const char *for_make = strpbrk(path, SYNTAX_OF_MAKE);
    const char *awkward = for_make ? for_make : strpbrk(path, UNKNOWN_TO_NINJA);
    if (awkward) {
        report(diagnostics, CODE_DEPFILE_NAME, (Place){path, 0}, "",
               "%s cannot read the `%c` of this name in a depfile%s, so Ninja will cook on every build; rename it",
               for_make ? "Make" : "Ninja 1.11", *awkward, for_make ? "; it is written as a wildcard" : "");
    }
    return escaped;
}

const char *depfile_text(Arena *arena, const char *target, Texts inputs, Diagnostics *diagnostics) {
    Texts rule = {0};
    Texts empty_rules = {0};
    Names seen = {0};
    LIST_PUSH(arena, &rule, text_format(arena, "%s:", escape(arena, target, diagnostics)));
    for (uint32_t i = 0; i < inputs.count; i++) {
        if (names_intern(arena, &seen, inputs.items[i], i) == i) {
            const char *name = escape(arena, inputs.items[i], diagnostics);
            LIST_PUSH(arena, &rule, name);
            // With `%` it is a pattern rule, which Make drops unless it has a recipe, if only a tab. Ninja rejects
            // `\%`.
            LIST_PUSH(arena, &empty_rules, text_format(arena, "\n%s:%s\n", name, strchr(name, '%') ? "\n\t" : ""));
        }
    }
    return text_format(arena, "%s\n%s", text_join(arena, rule, " \\\n "), text_join(arena, empty_rules, ""));
}
