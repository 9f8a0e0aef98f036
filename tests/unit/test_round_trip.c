// Writes seeded triangles as ASE text, cooks them, and finds each one again through the library.
#include "base/vector.h"
#include "cooking.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    OBJECTS = 3,
    MATERIALS = 4,
};

typedef struct Corner {
    CookVec3 position, normal;
    float u, v;
} Corner;

typedef struct SourceTriangle {
    Corner corners[3];
    uint32_t vertices[3];
    uint32_t material;
    bool found;
} SourceTriangle;

// Rough ground of side * side squares, each cut along its rising diagonal.
typedef struct Ground {
    uint32_t side;
    SourceTriangle *triangles;
} Ground;

// Whole multiples of 1/16 survive four decimal places exactly.
static float sixteenths(uint64_t *seed, int limit) {
    return (float)(random_next(seed) % (uint64_t)limit) / 16;
}

static Ground make_ground(Arena *arena, uint32_t side, uint64_t seed) {
    const uint32_t row = side + 1;
    Corner *grid = ARENA_ARRAY(arena, Corner, row * row);
    for (uint32_t i = 0; i < row * row; i++) {
        const uint32_t y = i / row;
        grid[i] = (Corner){{4.0F * (float)(i % row), 4.0F * (float)y, sixteenths(&seed, 16)},
                           {sixteenths(&seed, 4), sixteenths(&seed, 4), 1},
                           sixteenths(&seed, 160000),
                           sixteenths(&seed, 64)};
    }
    const Ground ground = {side, ARENA_ZEROED(arena, SourceTriangle, 2 * side * side)};
    for (uint32_t i = 0; i < 2 * side * side; i++) {
        const uint32_t low = i / 2 / side * row + i / 2 % side;
        SourceTriangle *triangle = &ground.triangles[i];
        *triangle =
            (SourceTriangle){.vertices = {low, i % 2 ? low + row + 1 : low + 1, i % 2 ? low + row : low + row + 1},
                             .material = random_next(&seed) % MATERIALS};
        for (int k = 0; k < 3; k++) {
            // One corner in eight is a seam in its UV, and one in its normal.
            triangle->corners[k] = grid[triangle->vertices[k]];
            triangle->corners[k].u += (float)(random_next(&seed) % 8 == 0);
            triangle->corners[k].normal.x -= random_next(&seed) % 8 == 0 ? 0.25F : 0;
        }
    }
    return ground;
}

static void write_positions(FILE *file, Arena *arena, const Ground *ground) {
    const uint32_t count = (ground->side + 1) * (ground->side + 1);
    CookVec3 *positions = ARENA_ZEROED(arena, CookVec3, count);
    for (uint32_t i = 0; i < 6 * ground->side * ground->side; i++) {
        positions[ground->triangles[i / 3].vertices[i % 3]] = ground->triangles[i / 3].corners[i % 3].position;
    }
    for (uint32_t i = 0; i < count; i++) {
        fprintf(file, "\t*MESH_VERTEX %4u\t%.4f\t%.4f\t%.4f\n", i, positions[i].x, positions[i].y, positions[i].z);
    }
}

static void write_ground(FILE *file, Arena *arena, const Ground *ground) {
    const uint32_t count = 2 * ground->side * ground->side;
    const SourceTriangle *triangles = ground->triangles;
    fputs("*GEOMOBJECT {\n*NODE_NAME \"Ground\"\n*MESH {\n*MESH_VERTEX_LIST {\n", file);
    write_positions(file, arena, ground);
    fputs("}\n*MESH_FACE_LIST {\n", file);
    for (uint32_t i = 0; i < count; i++) {
        fprintf(file,
                "\t*MESH_FACE %4u:    A: %4u B: %4u C: %4u AB: 1 BC: 1 CA: 0\t*MESH_SMOOTHING 1 \t*MESH_MTLID %u\n", i,
                triangles[i].vertices[0], triangles[i].vertices[1], triangles[i].vertices[2], triangles[i].material);
    }
    fputs("}\n*MESH_TVERTLIST {\n", file);
    for (uint32_t i = 0; i < 3 * count; i++) {
        const Corner *corner = &triangles[i / 3].corners[i % 3];
        fprintf(file, "\t*MESH_TVERT %u\t%.4f\t%.4f\t0.0000\n", i, corner->u, corner->v);
    }
    fputs("}\n*MESH_TFACELIST {\n", file);
    for (uint32_t i = 0; i < count; i++) {
        fprintf(file, "\t*MESH_TFACE %u\t%u\t%u\t%u\n", i, 3 * i, 3 * i + 1, 3 * i + 2);
    }
    fputs("}\n*MESH_NORMALS {\n", file);
    for (uint32_t i = 0; i < count; i++) {
        fprintf(file, "\t*MESH_FACENORMAL %u\t0.0000\t0.0000\t1.0000\n", i);
        for (int k = 0; k < 3; k++) {
            const CookVec3 normal = vec3_normalise(triangles[i].corners[k].normal);
            fprintf(file, "\t\t*MESH_VERTEXNORMAL %u\t%.4f\t%.4f\t%.4f\n", triangles[i].vertices[k], normal.x, normal.y,
                    normal.z);
        }
    }
    fputs("}\n}\n*MATERIAL_REF 0\n}\n", file);
}

static const char *write_file(Fixture *fixture, const Ground *grounds) {
    const char *path = text_format(fixture->arena, "%s/ground.ase", scratch_folder(fixture));
    FILE *file = fopen(path, "w");
    fputs("*3DSMAX_ASCIIEXPORT 200\n*MATERIAL_LIST {\n*MATERIAL 0 {\n", file);
    for (int i = 0; i < MATERIALS; i++) {
        fprintf(file, "*SUBMATERIAL %d {\n*MATERIAL_NAME \"%d\"\n*MATERIAL_DIFFUSE 0.%d 0 0\n}\n", i, i, i);
    }
    fputs("}\n}\n", file);
    for (int i = 0; i < OBJECTS; i++) {
        write_ground(file, fixture->arena, &grounds[i]);
    }
    assert_int_equal(fclose(file), 0);
    return path;
}

// The source triangle under the middle of a cooked one.
static SourceTriangle *triangle_at(const Ground *ground, CookVec3 middle) {
    const uint32_t x = (uint32_t)middle.x / 4;
    const uint32_t y = (uint32_t)middle.y / 4;
    assert_true(x < ground->side && y < ground->side);
    return &ground->triangles[2 * (y * ground->side + x) + (middle.y - 4.0F * (float)y > middle.x - 4.0F * (float)x)];
}

static void match_triangle(const Ground *ground, const CookVertex *vertices[3], CookAxes axes, const char *material) {
    const CookVec3 sum = vec3_add(vertices[0]->position, vec3_add(vertices[1]->position, vertices[2]->position));
    SourceTriangle *source = triangle_at(ground, axes_to_source(axes, vec3_scale(sum, 1.0F / 3)));
    assert_false(source->found);
    source->found = true;
    assert_int_equal(strtol(material, NULL, 10), source->material);
    const CookVec3 front = vec3_cross(vec3_sub(vertices[1]->position, vertices[0]->position),
                                      vec3_sub(vertices[2]->position, vertices[0]->position));
    assert_true(vec3_dot(front, axes_up(axes)) > 0);
    int matches = 0;
    for (int pair = 0; pair < 9; pair++) {
        const Corner *corner = &source->corners[pair / 3];
        const CookVertex *vertex = vertices[pair % 3];
        if (vec3_equal(vertex->position, axes_from_source(axes, corner->position))) {
            const CookVec3 normal = axes_from_source(axes, vec3_normalise(corner->normal));
            assert_true(vec3_length(vec3_sub(cook_direction(vertex->normal), normal)) < 0.002F);
            assert_true(vertex->u == corner->u && vertex->v == 1 - corner->v);
            matches++;
        }
    }
    assert_int_equal(matches, 3);
}

static void match_mesh(const CookLevel *level, const CookMesh *mesh, const Ground *ground) {
    const CookWorld *world = cook_world(level);
    const CookGeometryData *data = cook_geometry_data(level, 0);
    assert_int_equal(mesh->index_size, mesh->vertex_count <= 65535 ? 2 : 4);
    assert_int_equal(mesh->index_count, 6 * ground->side * ground->side);
    assert_true(mesh->draws.count <= MATERIALS);
    for (uint32_t i = 0; i < mesh->draws.count; i++) {
        const CookDraw *draw = &world->draws[mesh->draws.first + i];
        for (uint32_t at = draw->first_index; at < draw->first_index + draw->index_count; at += 3) {
            const CookVertex *vertices[3];
            for (uint32_t k = 0; k < 3; k++) {
                vertices[k] = &data->vertices[mesh->first_vertex + cook_mesh_index(data, mesh, at + k)];
            }
            match_triangle(ground, vertices, world->summary->axes,
                           cook_string(world, world->materials[draw->material].name));
        }
    }
    for (uint32_t i = 0; i < mesh->index_count / 3; i++) {
        assert_true(ground->triangles[i].found);
    }
}

static void round_trip(Fixture *fixture, CookAxes axes, uint32_t largest_side) {
    const Ground grounds[OBJECTS] = {make_ground(fixture->arena, 1, axes), make_ground(fixture->arena, largest_side, 7),
                                     make_ground(fixture->arena, 13, axes + 20)};
    fixture->settings.axes = axes;
    CookLevel *level = fixture_open(fixture, fixture_cook(fixture, write_file(fixture, grounds)));
    const CookWorld *world = cook_world(level);
    assert_int_equal(cook_load_room(level, 0, NULL), COOK_OK);
    assert_int_equal(world->object_count, OBJECTS);
    for (int i = 0; i < OBJECTS; i++) {
        match_mesh(level, &world->meshes[world->objects[i].meshes.first], &grounds[i]);
    }
    assert_int_equal(world->meshes[1].index_size, largest_side > 150 ? 4 : 2);
}

static void every_triangle_survives_under_each_axes(void **state) {
    round_trip(*state, COOK_AXES_SOURCE, 40);
    round_trip(*state, COOK_AXES_D3D, 40);
    round_trip(*state, COOK_AXES_GL, 40);
}

static void every_triangle_survives_with_32_bit_indices(void **state) {
    round_trip(*state, COOK_AXES_SOURCE, 190);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_triangle_survives_under_each_axes),
        FIXTURE_TEST(every_triangle_survives_with_32_bit_indices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
