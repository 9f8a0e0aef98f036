#include "source/xml_binding.h"

#include "base/suggestion.h"
#include "source/spelling.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_NUMBERS = 4
};

// Its square still fits a float.
static const float LARGEST_NUMBER = 1e18F;

static bool is_spelled(const Spellings names, const char *name) {
    for (size_t i = 0; i < MAX_SYNONYMS && names[i]; i++) {
        if (spelled_alike(names[i], name)) {
            return true;
        }
    }
    return false;
}

// The names that would have been right where a wrong one stands.
typedef struct Choices {
    Texts spellings;
    const char *listed;
} Choices;

static void choices_add(Arena *arena, Choices *choices, const Spellings names) {
    for (size_t i = 0; i < MAX_SYNONYMS && names[i]; i++) {
        LIST_PUSH(arena, &choices->spellings, names[i]);
    }
    choices->listed = choices->listed ? text_format(arena, "%s, %s", choices->listed, names[0]) : names[0];
}

static const char *choices_advice(Arena *arena, const Choices *choices, const char *wrong) {
    const char *nearest = nearest_name(wrong, choices->spellings);
    if (nearest) {
        return text_format(arena, "did you mean `%s`?", nearest);
    }
    return choices->listed ? text_format(arena, "it takes %s", choices->listed) : "delete it";
}

// ---- Values

static bool read_flag(const char *text, bool *flag) {
    static const Spellings yes = {"true", "1", "yes"};
    static const Spellings no = {"false", "0", "no"};
    *flag = is_spelled(yes, text);
    return *text != '-' && (*flag || is_spelled(no, text));
}

static bool read_whole(const char *text, const AttributeRule *rule, uint32_t *number) {
    text += *text == '+';
    const size_t digits = strspn(text, "0123456789");
    if (digits == 0 || digits > 9 || text[digits]) {
        return false;
    }
    const uint32_t value = (uint32_t)strtoul(text, NULL, 10);
    const bool fits = value >= rule->least && value <= rule->most;
    *number = fits ? value : *number;
    return fits;
}

static const char *read_choice(Arena *arena, const char *text, const AttributeRule *rule, uint32_t *choice) {
    const Texts names = text_split(arena, rule->choices, "|");
    for (uint32_t i = 0; i < names.count; i++) {
        if (spelled_alike(names.items[i], text)) {
            *choice = i;
            return NULL;
        }
    }
    return text_format(arena, "one of %s", text_join(arena, names, ", "));
}

// Returns how many there are, or 0 for anything else. Commas must part all of them or none, since the commas of
// "1,5 2" are more likely decimal.
static uint32_t parse_numbers(const char *text, float numbers[MAX_NUMBERS]) {
    uint32_t count = 0;
    uint32_t commas = 0;
    while (*text && count < MAX_NUMBERS) {
        const size_t length = strspn(text, "0123456789+-.eE");
        char *end;
        numbers[count] = strtof(text, &end) + 0.0F;
        if (length == 0 || end != text + length || fabsf(numbers[count++]) > LARGEST_NUMBER) {
            return 0;
        }
        text = end + strspn(end, SPELLING_SPACES);
        if (*text == ',') {
            commas++;
            text += 1 + strspn(text + 1, SPELLING_SPACES);
        }
    }
    return !*text && (commas == 0 || commas + 1 == count) ? count : 0;
}

static const char *read_numbers(Arena *arena, const char *text, const AttributeRule *rule, void *field) {
    float numbers[MAX_NUMBERS];
    uint32_t count = parse_numbers(text, numbers);
    if (rule->kind == VALUE_SCALE && count == 1) {
        numbers[2] = numbers[1] = numbers[0];
        count = 3;
    }
    if (count >= rule->least && count <= rule->most) {
        memcpy(field, numbers, count * sizeof(float));
        return NULL;
    }
    if (rule->most == 1) {
        return "a number of at most 1e18, with a point for any decimals";
    }
    const uint32_t fewest = rule->kind == VALUE_SCALE ? 1 : rule->least;
    return text_format(arena, "%s%u numbers of at most 1e18, between spaces, with a point for any decimals",
                       fewest < rule->most ? text_format(arena, "%u or ", fewest) : "", rule->most);
}

// Returns NULL, or what the value should have been.
static const char *read_value(Arena *arena, const AttributeRule *rule, const char *written, void *field) {
    const char *text = spelling_trimmed(arena, written);
    switch (rule->kind) {
    case VALUE_TEXT:
        *(const char **)field = written;
        return NULL;
    case VALUE_NAME:
        if (*text) {
            *(const char **)field = text;
        }
        return *text || !rule->required ? NULL : "a name";
    case VALUE_FLAG:
        return read_flag(text, field) ? NULL : "true or false";
    case VALUE_WHOLE:
        return read_whole(text, rule, field)
                   ? NULL
                   : text_format(arena, "a whole number from %u to %u", rule->least, rule->most);
    case VALUE_CHOICE:
        return read_choice(arena, text, rule, field);
    case VALUE_NUMBERS:
    case VALUE_SCALE:
        return read_numbers(arena, text, rule, field);
    }
    return NULL;
}

// ---- Attributes

static const AttributeRule *find_attribute(const ElementRule *rule, const char *name) {
    for (const AttributeRule *attribute = rule->attributes; attribute->names[0]; attribute++) {
        if (is_spelled(attribute->names, name)) {
            return attribute;
        }
    }
    return NULL;
}

static void report_unknown_attribute(const Binder *binder, const ElementRule *rule, const char *name, Place place) {
    Choices choices = {0};
    for (const AttributeRule *attribute = rule->attributes; attribute->names[0]; attribute++) {
        choices_add(binder->arena, &choices, attribute->names);
    }
    report(binder->diagnostics, CODE_XML_UNKNOWN, place, text_format(binder->arena, "<%s %s>", rule->names[0], name),
           "<%s> has no attribute `%s`, so it is ignored; %s", rule->names[0], name,
           choices_advice(binder->arena, &choices, name));
}

// The start tag, which tells one faulty element from another without its line.
static const char *tag_text(Arena *arena, const XmlElement *element) {
    const char *text = element->name;
    for (uint32_t i = 0; i < element->attribute_count && i < 3; i++) {
        text = text_format(arena, "%s %s=\"%.60s\"", text, element->attributes[i].name, element->attributes[i].value);
    }
    return text_format(arena, "<%s>", text);
}

static void report_attribute(const Binder *binder, const XmlElement *element, const AttributeRule *rule,
                             const char *message) {
    const char *subject = text_format(binder->arena, "%s of %s", rule->names[0], tag_text(binder->arena, element));
    report(binder->diagnostics, CODE_XML_ATTRIBUTE, (Place){binder->path, element->line}, subject, "%s", message);
}

void xml_report_values(const Binder *binder, const Binding *element, const char *name, const char *message) {
    const char *subject = text_format(binder->arena, "<%s> %s", binder->rules[element->rule].names[0], name);
    report(binder->diagnostics, CODE_XML_ATTRIBUTE, (Place){binder->path, element->line}, subject, "%s", message);
}

static bool is_ascii(const char *text) {
    while (*text && (unsigned char)*text < 0x80) {
        text++;
    }
    return !*text;
}

// Returns false when the attribute has no sound value and needs one.
static bool bind_attribute(const Binder *binder, const XmlElement *element, const AttributeRule *rule,
                           Binding *binding) {
    Arena *arena = binder->arena;
    const XmlAttribute *given = NULL;
    for (uint32_t i = 0; i < element->attribute_count; i++) {
        const XmlAttribute *attribute = &element->attributes[i];
        if (!is_spelled(rule->names, attribute->name)) {
            continue;
        }
        if (!given) {
            given = attribute;
        } else if (strcmp(given->value, attribute->value) != 0) {
            report_attribute(binder, element, rule,
                             text_format(arena, "`%s` and `%s` of <%s> mean the same thing but differ; keep one",
                                         given->name, attribute->name, element->name));
        }
    }
    if (!given) {
        if (rule->required) {
            report_attribute(
                binder, element, rule,
                text_format(arena, "<%s> has no `%s`; add %s=\"...\"", element->name, rule->names[0], rule->names[0]));
        }
        return !rule->required;
    }
    if (rule->kind == VALUE_NAME && strlen(given->value) > XML_MAX_NAME_BYTES) {
        report(binder->diagnostics, CODE_LIMIT_EXCEEDED, (Place){binder->path, element->line}, tag_text(arena, element),
               "`%s` of <%s> has more than %d bytes, which is the limit; shorten it, or look for a missing quote",
               given->name, element->name, XML_MAX_NAME_BYTES);
        return false;
    }
    const char *wanted = read_value(arena, rule, given->value, (char *)binding->record + rule->offset);
    binding->marks |= wanted ? 0 : rule->mark;
    if (wanted) {
        report_attribute(
            binder, element, rule,
            text_format(arena, "`%s` of <%s> is \"%.200s\"; it must be %s%s", given->name, element->name, given->value,
                        wanted,
                        is_ascii(given->value)
                            ? ""
                            : ". It holds a character outside ASCII, such as a no-break space, so type it again"));
    }
    return !wanted;
}

// ---- Elements

static bool may_hold(const ElementRule *child, uint32_t parent) {
    return child->parents >> parent & 1;
}

// `known` is the rule of its name, if there is one.
static void report_stray_element(const Binder *binder, const XmlElement *element, const ElementRule *known,
                                 uint32_t parent) {
    Arena *arena = binder->arena;
    Choices choices = {0};
    for (uint32_t i = 0; i < binder->rule_count; i++) {
        if (known ? may_hold(known, i) : may_hold(&binder->rules[i], parent)) {
            choices_add(arena, &choices, binder->rules[i].names);
        }
    }
    const char *parent_name = binder->rules[parent].names[0];
    const char *advice = known && choices.listed ? text_format(arena, "it belongs inside %s", choices.listed)
                                                 : choices_advice(arena, &choices, element->name);
    report(binder->diagnostics, CODE_XML_UNKNOWN, (Place){binder->path, element->line},
           text_format(arena, "<%s> in <%s>", element->name, parent_name),
           "<%s> has no element <%s>, so it is ignored; %s", parent_name, element->name, advice);
}

static const ElementRule *find_element(const Binder *binder, const char *name) {
    for (size_t i = 0; i < binder->rule_count; i++) {
        if (is_spelled(binder->rules[i].names, name)) {
            return &binder->rules[i];
        }
    }
    return NULL;
}

static void *bind_element(const Binder *binder, const XmlElement *element, const ElementRule *rule,
                          const Binding *parent) {
    Binding binding = {
        .parent = parent,
        .rule = (uint32_t)(rule - binder->rules),
        .line = element->line,
        .record = arena_copy(binder->arena, rule->defaults, 1, rule->record_size),
        .complete = true,
    };
    for (uint32_t i = 0; i < element->attribute_count; i++) {
        if (!find_attribute(rule, element->attributes[i].name)) {
            report_unknown_attribute(binder, rule, element->attributes[i].name, (Place){binder->path, element->line});
        }
    }
    for (const AttributeRule *attribute = rule->attributes; attribute->names[0]; attribute++) {
        binding.complete &= bind_attribute(binder, element, attribute, &binding);
    }
    if (element->text_line) {
        report(binder->diagnostics, CODE_XML_UNKNOWN, (Place){binder->path, element->text_line},
               text_format(binder->arena, "text in <%s>", rule->names[0]),
               "text inside <%s> is ignored; look for a tag that has lost its <, and put remarks between <!-- and -->",
               element->name);
    }
    for (const XmlElement *child = element->first_child; child; child = child->next) {
        const ElementRule *known = find_element(binder, child->name);
        if (known && may_hold(known, binding.rule)) {
            bind_element(binder, child, known, &binding);
        } else {
            report_stray_element(binder, child, known, binding.rule);
        }
    }
    if (rule->finish) {
        rule->finish(binder, &binding);
    }
    return binding.record;
}

void *xml_bind(const Binder *binder, const XmlElement *root) {
    const ElementRule *rule = &binder->rules[0];
    if (!is_spelled(rule->names, root->name)) {
        report(binder->diagnostics, CODE_XML_UNKNOWN, (Place){binder->path, root->line}, "the outermost element",
               "the outermost element is <%s>, which is read as <%s>; rename it", root->name, rule->names[0]);
    }
    return bind_element(binder, root, rule, NULL);
}
