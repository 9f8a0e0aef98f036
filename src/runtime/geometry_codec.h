// The payload of a geometry chunk.
#pragma once

#include "cook/level.h"

// The most bytes that a payload for this validated geometry can take.
uint64_t cook_geometry_payload_limit(const CookWorld *world, uint32_t geometry);

// The bytes that cook_decode_geometry writes.
uint64_t cook_geometry_decoded_size(const CookWorld *world, uint32_t geometry);

// Decodes into `memory` and points `data` at it. Any payload is safe: false means that it is damaged.
bool cook_decode_geometry(const CookWorld *world, uint32_t geometry, const uint8_t *payload, size_t payload_size,
                          void *memory, CookGeometryData *data);
