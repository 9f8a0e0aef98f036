#include "ase_files.h"

#include "base/vector.h"

#include <string.h>

static bool arrays_equal(const void *a, const void *b, size_t count, size_t size) {
    return !count || (a && b ? memcmp(a, b, count * size) == 0 : a == b);
}

static bool mesh_equal(const AseMesh *a, const AseMesh *b) {
    return a->position_count == b->position_count && a->face_count == b->face_count && a->uv_count == b->uv_count &&
           a->colour_count == b->colour_count &&
           arrays_equal(a->positions, b->positions, a->position_count, sizeof(CookVec3)) &&
           arrays_equal(a->faces, b->faces, a->face_count, sizeof(AseFace)) &&
           arrays_equal(a->uvs, b->uvs, a->uv_count, sizeof(AseUv)) &&
           arrays_equal(a->uv_faces, b->uv_faces, a->face_count, sizeof(AseCorners)) &&
           arrays_equal(a->colours, b->colours, a->colour_count, sizeof(CookVec3)) &&
           arrays_equal(a->colour_faces, b->colour_faces, a->face_count, sizeof(AseCorners)) &&
           arrays_equal(a->normals, b->normals, a->face_count, 3 * sizeof(CookVec3));
}

bool ase_meshes_equal(const AseFile *a, const AseFile *b) {
    bool equal = a->mesh_count == b->mesh_count;
    for (uint32_t i = 0; equal && i < a->mesh_count; i++) {
        equal = mesh_equal(&a->meshes[i], &b->meshes[i]);
    }
    return equal;
}

bool ase_scenes_equal(const AseScene *a, const AseScene *b) {
    bool equal = true;
#define COMPARE_ARRAY(Record, array, count) \
    equal &= a->count == b->count && arrays_equal(a->array, b->array, a->count, sizeof(Record));
    ASE_SCENE_ARRAYS(COMPARE_ARRAY)
#undef COMPARE_ARRAY
    return equal;
}

static bool corners_fit(const AseCorners *corners, uint32_t count) {
    return corners->index[0] < count && corners->index[1] < count && corners->index[2] < count;
}

bool ase_indices_fit(const AseFile *file) {
    const AseScene *scene = &file->scene;
    bool fit = true;
    for (uint32_t i = 0; i < file->mesh_count; i++) {
        const AseMesh *mesh = &file->meshes[i];
        for (uint32_t face = 0; face < mesh->face_count; face++) {
            const uint32_t material =
                ase_face_material(scene, scene->nodes[mesh->node].material, mesh->faces[face].material_id);
            fit &= material < scene->material_count &&
                   corners_fit(&mesh->faces[face].positions, mesh->position_count) &&
                   (!mesh->uv_faces || corners_fit(&mesh->uv_faces[face], mesh->uv_count)) &&
                   (!mesh->colour_faces || corners_fit(&mesh->colour_faces[face], mesh->colour_count));
        }
    }
    return fit;
}

bool volume_holds(const CookVolume *volume, CookVec3 point) {
    const double x = (double)point.x - volume->sphere.centre.x;
    const double y = (double)point.y - volume->sphere.centre.y;
    const double z = (double)point.z - volume->sphere.centre.z;
    return vec3_is_finite(point) && box_overlaps(volume->box, (CookBox){point, point}) &&
           sqrt(x * x + y * y + z * z) <= volume->sphere.radius;
}
