// Each object's culling sphere, as a line of source for engines that take one.
#include "cli/inspect.h"

#include "check/authored_bounds.h"

#include <stdio.h>

void inspect_spheref(const Inspection *inspection) {
    Arena *arena = inspection->session->arena;
    const CookWorld *world = inspection->world;
    uint32_t shown_count = 0;
    for (uint32_t i = 0; i < world->object_count; i++) {
        shown_count += inspection->shows_object[i];
    }
    for (uint32_t i = 0; i < world->object_count; i++) {
        const CookObject *object = &world->objects[i];
        if (!inspection->shows_object[i]) {
            continue;
        }
        // The closing quote keeps a name's last backslash from carrying the comment on to the next line.
        if (shown_count > 1) {
            printf("// \"%s\" in room \"%s\"\n", text_printable(arena, cook_string(world, object->name)),
                   text_printable(arena, cook_string(world, world->rooms[object->room].id)));
        }
        printf("TNode.BoundingSphere Spheref( %s );\n", sphere_text(arena, object->volume.sphere, ", "));
    }
}
