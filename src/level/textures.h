// The images that a level's materials ask for. Each is read once and cooked once, on all cores.
#pragma once

#include "level/build.h"

typedef struct Textures Textures;

Textures *textures_create(Build *build);

// Asks for an image, and returns a ticket for the answer. A NULL `path` asks for the placeholder.
uint32_t textures_request(Textures *textures, const char *path, CookMapSlot slot, Place named_at);

// Cooks all that was asked for, and reports what could not be.
void textures_cook(Textures *textures);

// Adds the ticket's texture to the level, unless an equal one is there, and returns its index. An image that could
// not be had gives the placeholder for a diffuse map, and COOK_NONE for any other.
uint32_t textures_store(Textures *textures, uint32_t ticket);
