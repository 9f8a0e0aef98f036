// XML bytes as a plain tree, through libxml2.
#pragma once

#include "base/diagnostics.h"

enum {
    XML_MAX_BYTES = 64 << 20,
    XML_MAX_ELEMENTS = 1000000,
    XML_MAX_NESTING = 32,
    XML_MAX_ATTRIBUTES = 256, // of one element
};

typedef struct XmlAttribute {
    const char *name;
    const char *value;
} XmlAttribute;

// Names have no namespace prefix. Attributes that have one, such as xsi:schemaLocation, are left out.
typedef struct XmlElement {
    const char *name;
    uint32_t line;      // where its start tag opens
    uint32_t text_line; // of the first text directly inside it that is not white space; 0 for none
    const XmlAttribute *attributes;
    uint32_t attribute_count;
    struct XmlElement *first_child, *next;
} XmlElement;

// The root, or NULL after reporting why there is none. Any bytes are safe, and no other file or address is opened.
const XmlElement *xml_parse(const char *path, Bytes bytes, Arena *arena, Diagnostics *diagnostics);
