// The library in an engine of your own: minimal LEVEL.pak. This is both C and C++.
#include <cook/visibility.h>

#include <stdio.h>

// Stands in for your renderer. `data` has the vertex and index buffers of the object's whole room or model.
static void draw(const CookWorld *world, uint32_t index, const CookGeometryData *data) {
    const CookObject *object = &world->objects[index];
    for (uint32_t m = object->meshes.first; m < object->meshes.first + object->meshes.count; m++) {
        const CookMesh *mesh = &world->meshes[m];
        const CookMatrix to_world = cook_mesh_matrix(world, NULL, index, m);
        for (uint32_t d = mesh->draws.first; d < mesh->draws.first + mesh->draws.count; d++) {
            const CookDraw *part = &world->draws[d];
            const CookVertex *first =
                &data->vertices[mesh->first_vertex + cook_mesh_index(data, mesh, part->first_index)];
            printf("%s: %u triangles of %s, from x = %g\n", cook_string(world, object->name), part->index_count / 3,
                   cook_string(world, world->materials[part->material].name), first->position.x + to_world.origin.x);
        }
    }
}

static CookStatus draw_frame(CookLevel *level, CookQuery *query, const CookCamera *camera, CookError *error) {
    const CookWorld *world = cook_world(level);
    const CookVisible *visible = cook_query_run(query, camera);
    for (uint32_t i = 0; i < visible->room_count; i++) {
        if (cook_load_room(level, visible->rooms[i], error) != COOK_OK) { // does nothing the second time
            return error->status;
        }
    }
    for (uint32_t i = 0; i < visible->object_count; i++) {
        draw(world, visible->objects[i], cook_geometry_data(level, world->objects[visible->objects[i]].geometry));
    }
    printf("%u of %u objects drawn\n", visible->object_count, world->object_count);
    return COOK_OK;
}

int main(int argc, char **argv) {
    CookError error;
    CookLevel *level = cook_open_file(argc > 1 ? argv[1] : "level.pak", NULL, &error);
    CookQuery *query = level ? cook_query_create(level, &error) : NULL;
    bool is_drawn = false;
    if (query) {
        const CookWorld *world = cook_world(level);
        const CookVec3 eye = world->rooms[0].bounds.box_centre.centre;
        const CookCamera camera = cook_camera(world, eye, world->summary->bounds.box_centre.centre);
        is_drawn = draw_frame(level, query, &camera, &error) == COOK_OK;
    }
    if (!is_drawn) {
        fprintf(stderr, "%s\n", error.message);
    }
    cook_query_destroy(query);
    cook_close(level);
    return is_drawn ? 0 : 1;
}
