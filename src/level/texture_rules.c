#include "level/texture_rules.h"

#include "base/path.h"
#include "base/suggestion.h"
#include "source/folded_name.h"

#include <string.h>

typedef struct Pattern {
    const TextureRule *rule;
    const char *text; // folded
    uint32_t next;    // the next rule with the same file name
    uint32_t last;    // of those, kept by the first
    bool used;
} Pattern;

struct TextureRules {
    Build *build;
    Pattern *patterns;
    LIST(uint32_t) globs;
    Names first_by_name; // of the rules that are not globs
    Names images_seen;
    Texts image_names;
};

// As folded_name, with single forward slashes and no leading "./".
static const char *folded(const char *path, Arena *arena) {
    char *text = text_copy(arena, folded_name(arena, path));
    char *end = text;
    for (const char *c = text; *c; c++) {
        const char next = (char)(*c == '\\' ? '/' : *c);
        if (next != '/' || end == text || end[-1] != '/') {
            *end++ = next;
        }
    }
    *end = 0;
    return strncmp(text, "./", 2) == 0 ? text + 2 : text;
}

// Whether it starts with an accent, a voicing mark, or the vowel or final of a Hangul syllable.
static bool starts_with_mark(const char *text) {
    static const char *const RANGES[][2] = {{"\u0300", "\u0370"}, {"\u1160", "\u1200"}, {"\u3099", "\u309B"}};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(RANGES); i++) {
        found |= strcmp(text, RANGES[i][0]) >= 0 && strcmp(text, RANGES[i][1]) < 0;
    }
    return found;
}

// Passes one character, with the parts that folding has split from it.
static const char *after_character(const char *text) {
    do {
        const size_t length = text_sequence_length(text);
        text += length ? length : 1;
    } while (starts_with_mark(text));
    return text;
}

// '*' is any text, slashes included, and '?' is any one character.
static bool glob_matches(const char *pattern, const char *text) {
    const char *after_star = NULL;
    const char *retry = NULL;
    while (*text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = text;
        } else if (*pattern == '?' || *pattern == *text) {
            text = *pattern++ == '?' ? after_character(text) : text + 1;
        } else if (after_star) {
            pattern = after_star;
            text = retry = after_character(retry);
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == 0;
}

// A pattern with no slash is for the file's name. One with a slash may start at any folder of the path.
static bool matches(const char *pattern, const char *path) {
    if (!strchr(pattern, '/')) {
        return glob_matches(pattern, path_name(path));
    }
    while (!glob_matches(pattern, path)) {
        path = strchr(path, '/');
        if (!path) {
            return false;
        }
        path++;
    }
    return true;
}

TextureRules *texture_rules_create(Build *build) {
    Arena *arena = build->arena;
    const uint32_t count = build->world.texture_rules.count;
    TextureRules *rules = ARENA_ZEROED(arena, TextureRules, 1);
    rules->build = build;
    rules->patterns = ARENA_ARRAY(arena, Pattern, count);
    for (uint32_t i = 0; i < count; i++) {
        const TextureRule *rule = &build->world.texture_rules.items[i];
        rules->patterns[i] = (Pattern){rule, folded(rule->name, arena), COOK_NONE, i, false};
        if (strpbrk(rule->name, "*?")) {
            LIST_PUSH(arena, &rules->globs, i);
            continue;
        }
        Pattern *first =
            &rules->patterns[names_intern(arena, &rules->first_by_name, path_name(rules->patterns[i].text), i)];
        rules->patterns[first->last].next = first->last == i ? COOK_NONE : i;
        first->last = i;
    }
    return rules;
}

static void overlay(TextureRule *settings, const TextureRule *rule) {
#define TAKE(bit, field)                                                \
    if (rule->sets & TEXTURE_SETS_##bit) {                              \
        memcpy(&settings->field, &rule->field, sizeof settings->field); \
    }
    TAKE(ADDRESS_U, address_u)
    TAKE(ADDRESS_V, address_v)
    TAKE(BORDER, border)
    TAKE(FILTER, filter)
    TAKE(FORMAT, format)
    TAKE(MAX_SIZE, max_size)
    TAKE(ALPHA, alpha)
    TAKE(BUMP, bump)
    TAKE(GREEN, green)
#undef TAKE
}

static void try_pattern(TextureRule *settings, Pattern *pattern, const char *const paths[2]) {
    if (matches(pattern->text, paths[0]) || matches(pattern->text, paths[1])) {
        overlay(settings, pattern->rule);
        pattern->used = true;
    }
}

TextureRule texture_rules_for(TextureRules *rules, const char *wrote, const char *path) {
    Build *build = rules->build;
    TextureRule settings = {.border = {0, 0, 0, 1},
                            .format = build->settings->texture_format,
                            .max_size = build->settings->max_texture_size};
    if (!build->world.texture_rules.count) {
        return settings;
    }
    const char *found = folded(path ? finder_stored_path(build->finder, path) : wrote, build->arena);
    const char *const paths[2] = {wrote ? folded(wrote, build->arena) : found, found};
    for (uint32_t i = 0; i < rules->globs.count; i++) {
        try_pattern(&settings, &rules->patterns[rules->globs.items[i]], paths);
    }
    for (int i = 0; i < 2; i++) {
        for (uint32_t at = names_find(&rules->first_by_name, path_name(paths[i])); at != COOK_NONE;
             at = rules->patterns[at].next) {
            try_pattern(&settings, &rules->patterns[at], paths);
        }
    }
    const uint32_t count = rules->image_names.count;
    if (names_intern(build->arena, &rules->images_seen, path_name(found), count) == count) {
        LIST_PUSH(build->arena, &rules->image_names, path_name(found));
    }
    return settings;
}

void texture_rules_report_unused(const TextureRules *rules) {
    Build *build = rules->build;
    Suggester images = {.names = rules->image_names};
    for (uint32_t i = 0; i < build->world.texture_rules.count; i++) {
        const Pattern *pattern = &rules->patterns[i];
        if (pattern->used) {
            continue;
        }
        report(build->diagnostics, CODE_TEXTURE_RULE_UNUSED, (Place){build->world.path, pattern->rule->line},
               pattern->rule->name, "<texture> \"%s\" matches no image that the level draws; %s", pattern->rule->name,
               suggestion_for(&images, path_name(pattern->text), "correct its name or remove it", build->arena));
    }
}
