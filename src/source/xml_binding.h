// Fills records from an XML tree, as a table of elements and attributes directs. Names and keywords match whatever
// their letter case, '_' and '-'.
#pragma once

#include "source/xml.h"

enum {
    MAX_SYNONYMS = 5,
    XML_MAX_NAME_BYTES = 4096, // of a VALUE_NAME, which each element inside its own may repeat in a message
};

// The documented spelling, then its synonyms.
typedef const char *Spellings[MAX_SYNONYMS];

typedef enum ValueKind {
    VALUE_TEXT,    // const char *, exactly as written
    VALUE_NAME,    // const char *, trimmed; only an optional one may be empty, which is the same as leaving it out
    VALUE_FLAG,    // bool
    VALUE_WHOLE,   // uint32_t
    VALUE_CHOICE,  // uint32_t: an index into `choices`
    VALUE_NUMBERS, // from `least` to `most` finite floats; those left out keep their defaults
    VALUE_SCALE,   // three floats, or one that stands for all three
} ValueKind;

typedef struct AttributeRule {
    Spellings names;
    size_t offset;       // of its field in the record
    const char *choices; // between bars
    ValueKind kind;
    uint32_t least, most;
    uint32_t mark; // bits to set in Binding.marks when it is given a sound value
    bool required;
} AttributeRule;

typedef struct Binder {
    const char *path;
    Arena *arena;
    Diagnostics *diagnostics;
    const struct ElementRule *rules; // the first is the root's
    size_t rule_count;
} Binder;

// An element that is being read.
typedef struct Binding {
    const struct Binding *parent;
    uint32_t rule; // an index into the binder's
    uint32_t line;
    void *record;
    uint32_t marks;
    bool complete; // it has every required attribute, and no value was refused
} Binding;

typedef struct ElementRule {
    Spellings names;
    uint32_t parents;                // a bit for each rule whose element may hold it
    const AttributeRule *attributes; // ends with one that has no name
    size_t record_size;
    const void *defaults; // the record before any attribute is read
    // Called once the element's attributes and children are read. May be NULL.
    void (*finish)(const Binder *binder, const Binding *element);
} ElementRule;

// Reports `xml-attribute` for values that are sound alone but wrong together. `name` tells the element from others.
void xml_report_values(const Binder *binder, const Binding *element, const char *name, const char *message);

// Reads the whole tree, reporting each name and value that the rules do not allow. Returns the root's record.
void *xml_bind(const Binder *binder, const XmlElement *root);
