// The images that a level's materials ask for. Each is cooked once for each way that it is used, on all cores.
#pragma once

#include "level/build.h"
#include "texture/texture.h"

typedef struct Textures Textures;

Textures *textures_create(Build *build);

// Asks for an image, and returns a ticket for the answer. `path` is NULL for one that was not found.
uint32_t textures_request(Textures *textures, const char *path, const TextureRecipe *recipe, Place named_at);

// Cooks all that was asked for, and reports what could not be.
void textures_cook(Textures *textures);

typedef struct StoredTexture {
    uint32_t index;
    CookMethod method; // that its alpha asks for
} StoredTexture;

// Adds the ticket's texture to the level, unless an equal one is there. An image that could not be had gives the
// placeholder for a diffuse map, and COOK_NONE for any other.
StoredTexture textures_store(Textures *textures, uint32_t ticket);
