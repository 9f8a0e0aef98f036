// Hierarchies, animation, instances and their volumes, from ASE text to a posed pak.
#include "ase_files.h"
#include "cooking.h"

#include "base/file.h"
#include "runtime/transform.h"

#include <string.h>

#define NODE(tag, name, inside) "*" tag " {\n*NODE_NAME \"" name "\"\n" inside "}\n"
#define UNDER(parent) "*NODE_PARENT \"" parent "\"\n"
#define AT(origin) "*NODE_TM {\n*TM_ROW3 " origin "\n}\n"
#define ANIMATED(keys) "*TM_ANIMATION {\n" keys "}\n"
// A door leaf 2 wide and 3 high, with its hinge at (10, 0).
#define LEAF_MESH \
    "*MESH {\n*MESH_VERTEX 0 10 0 0\n*MESH_VERTEX 1 12 0 0\n*MESH_VERTEX 2 12 0 3\n*MESH_FACE 0 A: 0 B: 1 C: 2\n}\n"
#define LEAF(more) NODE("GEOMOBJECT", "Leaf", AT("10 0 0") LEAF_MESH more)
#define FLOOR(more)                                                                                              \
    NODE("GEOMOBJECT", "Floor",                                                                                  \
         "*MESH {\n*MESH_VERTEX 0 0 0 0\n*MESH_VERTEX 1 1 0 0\n*MESH_VERTEX 2 0 1 0\n*MESH_FACE 0 A: 0 B: 1 C: " \
         "2\n}\n" more)
// A quarter turn counter-clockwise in one second.
#define SWING ANIMATED("*CONTROL_ROT_SAMPLE 0 0 0 0 0\n*CONTROL_ROT_SAMPLE 4800 0 0 -1 1.5707963\n")
#define PLACING(room, instances) \
    "<world><model id='m' file='model.ase'/><room id='0' file='room.ase'>" room instances "</room></world>"

static const CookVec3 leaf_tip = {12, 0, 0};

typedef struct Level {
    CookLevel *level;
    const CookWorld *world;
    CookPose *pose;
} Level;

static void destroy_pose(void *pose) {
    cook_pose_destroy(pose);
}

static Level open_path(Fixture *fixture, const char *path) {
    CookLevel *level = fixture_open(fixture, fixture_cook(fixture, path));
    return (Level){level, cook_world(level), arena_defer(fixture->arena, destroy_pose, cook_pose_create(level, NULL))};
}

static const char *write_world(Fixture *fixture, const char *world, const char *room, const char *model) {
    const char *folder = scratch_folder(fixture);
    scratch_write(fixture, folder, "room.ase", room);
    scratch_write(fixture, folder, "model.ase", model);
    return scratch_write(fixture, folder, "world.xml", world);
}

static Level open_room(Fixture *fixture, const char *text) {
    return open_path(fixture, scratch_write(fixture, scratch_folder(fixture), "room.ase", text));
}

static void expect_near(CookVec3 found, CookVec3 expected, float tolerance) {
    if (!(vec3_length(vec3_sub(found, expected)) <= tolerance)) {
        fail_msg("found %g %g %g, expected %g %g %g", (double)found.x, (double)found.y, (double)found.z,
                 (double)expected.x, (double)expected.y, (double)expected.z);
    }
}

// Where a point of an object's first mesh is. Both points are in the source's axes.
static CookVec3 posed(const Level *level, uint32_t object, CookVec3 point) {
    const CookAxes axes = level->world->summary->axes;
    const CookMatrix matrix =
        cook_mesh_matrix(level->world, level->pose, object, level->world->objects[object].meshes.first);
    return axes_to_source(axes, matrix_point(&matrix, axes_from_source(axes, point)));
}

static void expect_tip(const Level *level, float seconds, CookVec3 expected) {
    assert_int_equal(cook_pose_set_time(level->pose, COOK_ALL_RIGS, seconds, NULL), COOK_OK);
    expect_near(posed(level, 0, leaf_tip), expected, 0.003F);
}

// Checks each vertex against its object's and its room's volumes, and returns the box of them all.
static CookBox expect_held(const Level *level, uint32_t index) {
    const CookWorld *world = level->world;
    const CookObject *object = &world->objects[index];
    assert_int_equal(cook_load_room(level->level, object->room, NULL), COOK_OK);
    const CookVertex *vertices = cook_geometry_data(level->level, object->geometry)->vertices;
    const CookVolume volume = cook_object_volume(world, level->pose, index);
    const CookVolume room = cook_room_volume(world, level->pose, object->room);
    CookBox box = box_empty();
    for (uint32_t mesh = object->meshes.first; mesh < object->meshes.first + object->meshes.count; mesh++) {
        const CookMatrix matrix = cook_mesh_matrix(world, level->pose, index, mesh);
        for (uint32_t i = 0; i < world->meshes[mesh].vertex_count; i++) {
            const CookVec3 point = matrix_point(&matrix, vertices[world->meshes[mesh].first_vertex + i].position);
            assert_true(volume_holds(&volume, point) && volume_holds(&room, point));
            box = box_with_point(box, point);
        }
    }
    return box;
}

// At 1,000 times. The cooked box may exceed the one that is swept by `slack` times its diagonal.
static void expect_motion_held(const Level *level, float end, float slack) {
    CookBox swept[100];
    assert_in_range(level->world->object_count, 1, COUNT_OF(swept));
    for (int step = 0; step < 1000; step++) {
        assert_int_equal(cook_pose_set_time(level->pose, COOK_ALL_RIGS, end * (float)step / 999, NULL), COOK_OK);
        for (uint32_t i = 0; i < level->world->object_count; i++) {
            swept[i] = box_union(step ? swept[i] : box_empty(), expect_held(level, i));
        }
    }
    for (uint32_t i = 0; i < level->world->object_count; i++) {
        expect_near(box_size(level->world->objects[i].volume.box), box_size(swept[i]),
                    slack * vec3_length(box_size(swept[i])));
    }
}

static void test_hierarchy_is_flat_with_parents_first(void **state) {
    const Level level =
        open_room(*state, LEAF(UNDER("Hinge")) NODE("HELPEROBJECT", "Loose", UNDER("Gone")) "*GROUP \"Door\" {\n" NODE(
                              "HELPEROBJECT", "Door", AT("4 0 0"))
                              NODE("HELPEROBJECT", "Hinge", AT("9 1 0")) "}\n" NODE("HELPEROBJECT", "Hinge", "")
                                  NODE("SHAPEOBJECT", "Hinge", UNDER("Hinge")));
    const char *const names[] = {"Loose", "Door", "Hinge", "Leaf", "Hinge", "Hinge"};
    const uint32_t parents[] = {COOK_NONE, COOK_NONE, 1, 2, COOK_NONE, 4};
    const uint32_t roots[] = {COOK_NONE, COOK_NONE, 1, 1, COOK_NONE, 4};
    const CookNode *nodes = level.world->nodes;
    assert_int_equal(level.world->node_count, COUNT_OF(names));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_string_equal(cook_string(level.world, nodes[i].name), names[i]);
        assert_true(nodes[i].parent == parents[i] && nodes[i].root == roots[i]);
    }
    assert_true(nodes[1].kind == COOK_NODE_GROUP && nodes[1].descendants == 2 && level.world->meshes->node == 3);
    expect_near(nodes[2].local.origin, (CookVec3){5, 1, 0}, 0);
    expect_near(nodes[3].local.origin, (CookVec3){1, -1, 0}, 0);
    assert_int_equal(fixture_reported(*state, CODE_PARENT_MISSING)->count, 1);
}

static void test_lights_and_cameras(void **state) {
    Fixture *fixture = *state;
    fixture->settings.axes = COOK_AXES_GL;
    const Level level = open_room(
        fixture,
        FLOOR("") NODE("CAMERAOBJECT", "Spawn",
                       AT("1 2 3") "*NODE_TM {\n*NODE_NAME \"Aim\"\n}\n*CAMERA_SETTINGS {\n*CAMERA_HITHER "
                                   "2\n*CAMERA_YON 50\n*CAMERA_NEAR 0\n*CAMERA_FOV 1.25\n}\n" ANIMATED(
                                       "*NODE_NAME \"Aim\"\n*CONTROL_POS_KEY 0 0 0 0\n*CONTROL_POS_KEY 4800 8 0 0\n"))
            NODE("LIGHTOBJECT", "Lamp",
                 "*LIGHT_TYPE Free\n*LIGHT_SHADOWS Mapped\n*LIGHT_USELIGHT 0\n*LIGHT_SETTINGS {\n*LIGHT_COLOR 1 0.5 "
                 "0\n*LIGHT_FALLOFF 90\n*LIGHT_ATTNEND 7\n}\n"));
    const CookWorld *world = level.world;
    const uint32_t spawn = cook_find_node(world, 0, "Spawn");
    const CookSceneCamera *camera = &world->cameras[world->nodes[spawn].settings];
    assert_int_equal(cook_pose_set_time(level.pose, 0, 0.5F, NULL), COOK_OK);
    const CookMatrix matrix = cook_node_matrix(world, level.pose, 0, spawn);
    expect_near(matrix.origin, (CookVec3){1, 3, -2}, 0);
    expect_near(matrix_vector(&matrix, camera->aim.forward), (CookVec3){0, -1, 0}, 0);
    expect_near(cook_node_matrix(world, level.pose, 0, camera->aim.target).origin, (CookVec3){4, 0, 0}, 0);
    assert_true(camera->field_of_view == 1.25F && camera->near_clip == 2 && camera->far_clip == 50);
    const CookLight *light = &world->lights[world->nodes[cook_find_node(world, 0, "Lamp")].settings];
    assert_true(light->kind == COOK_LIGHT_SPOT && light->flags == COOK_LIGHT_SHADOWS && light->fade_end == 7);
    assert_float_equal(light->colour[1], 0.214, 0.001);
    assert_float_equal(light->falloff, 1.5708, 0.001);
    assert_int_equal(cook_find_node(world, 0, "None"), COOK_NONE);
}

static void test_a_swinging_door(void **state) {
    Fixture *fixture = *state;
    for (CookAxes axes = COOK_AXES_SOURCE; axes <= COOK_AXES_GL; axes++) {
        fixture->settings.axes = axes;
        // The middle of this swing reaches farther along X than either key.
        const Level level = open_room(
            fixture, LEAF(ANIMATED("*CONTROL_ROT_KEY 0 0 0 1 0.7853982\n*CONTROL_ROT_KEY 4800 0 0 -1 1.5707963\n")));
        expect_near(posed(&level, 0, leaf_tip), leaf_tip, 0);
        expect_tip(&level, -5, (CookVec3){11.4142F, -1.4142F, 0});
        expect_tip(&level, 0.5F, leaf_tip);
        expect_tip(&level, 1, (CookVec3){11.4142F, 1.4142F, 0});
        expect_motion_held(&level, 1, 0.01F);
    }
}

static void test_each_kind_of_track(void **state) {
    const struct {
        const char *text;
        float seconds;
        CookVec3 tip;
    } cases[] = {
        // Each turn is added in the parent's space.
        {LEAF(ANIMATED("*CONTROL_ROT_SAMPLE 2400 0 0 -1 1.5707963\n*CONTROL_ROT_SAMPLE 4800 -1 0 0 1.5707963\n")),
         1,
         {10, 0, 2}},
        // A sample takes the short way round, and a TCB key the way that it states.
        {LEAF(ANIMATED("*CONTROL_ROT_SAMPLE 4800 0 0 1 4.712389\n")), 0.5F, {11.4142F, 1.4142F, 0}},
        {LEAF(ANIMATED("*CONTROL_TCB_ROT_KEY 0 1 0 0 0\n*CONTROL_TCB_ROT_KEY 4800 0 0 -1 6.2831853\n")),
         0.5F,
         {8, 0, 0}},
        // Samples that Max left out are a pause.
        {LEAF(ANIMATED("*CONTROL_POS_SAMPLE 0 0 0 0\n*CONTROL_POS_SAMPLE 4800 1 0 0\n*CONTROL_POS_SAMPLE 4960 2 0 "
                       "0\n*CONTROL_POS_SAMPLE 5120 3 0 0\n")),
         0.9F,
         {2, 0, 0}},
        {LEAF(
             ANIMATED("*CONTROL_POS_SAMPLE 0 0 0 0\n*CONTROL_POS_SAMPLE 4800 1 0 0\n*CONTROL_POS_SAMPLE 4960 2 0 0\n")),
         0.9F,
         {2.9F, 0, 0}},
        // A natural spline over a peak, full tension, and an ease.
        {LEAF(ANIMATED(
             "*CONTROL_TCB_POS_KEY 0 0 0 0\n*CONTROL_TCB_POS_KEY 4800 0 16 0\n*CONTROL_TCB_POS_KEY 9600 0 0 0\n")),
         0.5F,
         {2, 11, 0}},
        {LEAF(ANIMATED("*CONTROL_TCB_POS_KEY 0 0 0 0 1\n*CONTROL_TCB_POS_KEY 4800 0 32 0 1\n")), 0.25F, {2, 5, 0}},
        {LEAF(ANIMATED("*CONTROL_TCB_POS_KEY 0 0 0 0 0 0 0 0 1\n*CONTROL_TCB_POS_KEY 4800 0 16 0\n")),
         0.25F,
         {2, 1, 0}},
        // Bezier tangents, then a step.
        {LEAF(ANIMATED("*CONTROL_BEZIER_POS_KEY 0 0 0 0 0 0 0 0 0.01 0 0\n*CONTROL_BEZIER_POS_KEY 4800 0 0 0 0 0.01 0 "
                       "0 0 0 0\n")),
         0.5F,
         {2, 12, 0}},
        {LEAF(ANIMATED(
             "*CONTROL_BEZIER_POS_KEY 0 0 0 0 0 0 0 0 0 0 2048\n*CONTROL_BEZIER_POS_KEY 4800 9 0 0 0 0 0 0 0 0 0\n")),
         0.99F,
         {2, 0, 0}},
        // Three times as long, along the line X = -Y.
        {LEAF(ANIMATED("*CONTROL_SCALE_KEY 0 1 1 1 0 0 0 0\n*CONTROL_SCALE_KEY 4800 3 1 1 0 0 1 0.7853982\n")),
         1,
         {14, -2, 0}},
        // A mirrored node's samples lack their sign.
        {NODE("GEOMOBJECT", "Leaf",
              "*NODE_TM {\n*TM_ROW0 -1 0 0\n*TM_ROW3 10 0 0\n}\n" LEAF_MESH ANIMATED(
                  "*CONTROL_SCALE_SAMPLE 0 1 1 1\n*CONTROL_SCALE_SAMPLE 4800 2 2 2\n")),
         1,
         {14, 0, 0}},
        {NODE("GEOMOBJECT", "Leaf",
              "*NODE_TM {\n*TM_ROW0 0 2 0\n*TM_ROW1 3 0 1\n}\n" LEAF_MESH ANIMATED(
                  "*CONTROL_POS_KEY 0 0 0 0\n*CONTROL_POS_KEY 4800 0 0 5\n")),
         1,
         {12, 0, 5}},
        // A flattened node, and one whose parent at (7, 0, 0) was not exported.
        {NODE("GEOMOBJECT", "Leaf", "*NODE_TM {\n*TM_ROW1 0 0 0\n*TM_ROW3 10 0 0\n}\n" LEAF_MESH SWING), 1, {10, 2, 0}},
        {LEAF(UNDER("Gone") ANIMATED("*CONTROL_POS_KEY 0 3 0 0\n*CONTROL_POS_KEY 4800 3 0 5\n")), 1, {12, 0, 5}},
        {"*SCENE {\n*SCENE_FRAMESPEED 10\n*SCENE_TICKSPERFRAME 240\n}\n" LEAF(SWING), 1, {11.4142F, 1.4142F, 0}},
        {NODE("HELPEROBJECT", "Arm", SWING) LEAF(UNDER("Arm") SWING), 1, {-2, 10, 0}},
    };
    Fixture *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (CookAxes axes = COOK_AXES_SOURCE; axes <= COOK_AXES_GL; axes++) {
            fixture->settings.axes = axes;
            const Level level = open_room(fixture, cases[i].text);
            expect_tip(&level, cases[i].seconds, cases[i].tip);
            expect_motion_held(&level, 2, INFINITY);
        }
    }
}

static void test_keys_that_never_change_are_not_motion(void **state) {
    const Level level = open_room(*state, LEAF(ANIMATED("*CONTROL_POS_KEY 0 10 0 0\n*CONTROL_POS_KEY 4800 10 0 0\n")));
    assert_true(!level.world->objects->flags && !level.world->key_count && !level.world->hierarchies->animated);
}

// A camera with a target must look at it, which checks the chain of relative turns against the positions.
static void expect_cameras_aimed(const Level *level, float seconds) {
    const CookWorld *world = level->world;
    assert_int_equal(cook_pose_set_time(level->pose, 0, seconds, NULL), COOK_OK);
    for (uint32_t i = 0; i < world->node_count; i++) {
        if (world->nodes[i].kind == COOK_NODE_CAMERA) {
            const CookAim *aim = &world->cameras[world->nodes[i].settings].aim;
            const CookMatrix eye = cook_node_matrix(world, level->pose, 0, i);
            const CookVec3 target = cook_node_matrix(world, level->pose, 0, aim->target).origin;
            expect_near(vec3_normalise(matrix_vector(&eye, aim->forward)), vec3_normalise(vec3_sub(target, eye.origin)),
                        0.01F);
        }
    }
}

static void test_real_animations(void **state) {
    const char *const names[] = {"anim.ASE",
                                 "anim2.ASE",
                                 "RotatingCube.ASE",
                                 "CameraRollAnim.ase",
                                 "CameraRollAnimWithChildObject.ase",
                                 "TargetCameraAnim.ase",
                                 "MotionCaptureROM.ase"};
    Fixture *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *path = text_format(fixture->arena, "/usr/share/assimp/models/ASE/%s", names[i]);
        if (file_kind(path) != FILE_REGULAR) {
            skip();
        }
        fixture->settings.axes = i % 3;
        const Level level = open_path(fixture, path);
        const float end = level.world->hierarchies->end;
        assert_true(end > 0);
        expect_motion_held(&level, end, 0.25F);
        for (int frame = 0; frame < 30 * end; frame++) {
            expect_cameras_aimed(&level, (float)frame / 30);
        }
    }
}

static void test_instances(void **state) {
    Fixture *fixture = *state;
    for (CookAxes axes = COOK_AXES_SOURCE; axes <= COOK_AXES_GL; axes++) {
        fixture->settings.axes = axes;
        const Level level =
            open_path(fixture, write_world(fixture,
                                           PLACING("", "<instance model='m' scale='-1 1 1'/><instance model='m' "
                                                       "name='b' scale='2 1 1' rotation='90 90 0' position='1 2 3'/>"),
                                           FLOOR(""), LEAF("")));
        const CookWorld *world = level.world;
        assert_true(world->mesh_count == 2 && world->object_count == 3 && world->rooms->triangle_count == 3);
        assert_int_equal(cook_find_instance_rig(world, "b"), cook_object_rig(world, 2));
        assert_true(matrix_determinant(&world->instances->placement) < 0);
        expect_near(posed(&level, 1, leaf_tip), (CookVec3){-12, 0, 0}, 0);
        expect_near(posed(&level, 2, (CookVec3){12, 0, 3}), (CookVec3){1, -1, -21}, 0);
        for (uint32_t i = 1; i < 3; i++) {
            const CookBox box = expect_held(&level, i);
            expect_near(world->objects[i].bounds.box.min, box.min, 0);
            expect_near(world->objects[i].bounds.box.max, box.max, 0);
        }
    }
}

static void test_a_turned_and_stretched_ball(void **state) {
    Fixture *fixture = *state;
    // Three points of a unit ball, two of which the turn takes to the X axis.
    const char *ball = NODE("GEOMOBJECT", "Ball",
                            "*MESH {\n*MESH_VERTEX 0 0.70710678 -0.70710678 0\n*MESH_VERTEX 1 -0.70710678 0.70710678 "
                            "0\n*MESH_VERTEX 2 0 0 1\n*MESH_FACE 0 A: 0 B: 1 C: 2\n}\n");
    const Level level = open_path(fixture, write_world(fixture, PLACING("", "<instance model='m'/>"), FLOOR(""), ball));
    const CookMatrix turned_then_stretched = {
        {2.828427F, 0.7071068F, 0}, {-2.828427F, 0.7071068F, 0}, {0, 0, 1}, {0, 0, 0}};
    assert_int_equal(cook_pose_set_placement(level.pose, 1, &turned_then_stretched, NULL), COOK_OK);
    expect_held(&level, 1);
    assert_float_equal(cook_object_volume(level.world, level.pose, 1).sphere.radius, 4.0005, 0.0005);
}

static void test_each_instance_has_its_own_pose(void **state) {
    Fixture *fixture = *state;
    const Level level = open_path(
        fixture,
        write_world(
            fixture,
            PLACING("",
                    "<instance model='m'/><instance model='m' scale='-1 2 1'/><instance model='m' bounds='dynamic'/>"),
            FLOOR(""), LEAF(SWING)));
    const CookWorld *world = level.world;
    expect_motion_held(&level, 1, 0.01F);
    assert_int_equal(cook_pose_set_time(level.pose, 1, 0, NULL), COOK_OK);
    expect_near(posed(&level, 1, leaf_tip), leaf_tip, 1e-4F);
    expect_near(posed(&level, 2, leaf_tip), (CookVec3){-10, 4, 0}, 1e-4F);
    expect_near(box_size(cook_object_volume(world, level.pose, 3).box), (CookVec3){0, 2, 3}, 1e-3F);

    const CookMatrix far_away = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {100, 0, 0}};
    assert_int_equal(cook_pose_set_node(level.pose, 1, 0, &far_away, NULL), COOK_OK);
    assert_int_equal(cook_pose_set_time(level.pose, COOK_ALL_RIGS, 1, NULL), COOK_OK);
    expect_near(posed(&level, 1, leaf_tip), (CookVec3){102, 0, 0}, 1e-4F);
    expect_held(&level, 1);
    uint32_t count;
    assert_true(*cook_pose_steered_rooms(level.pose, &count) == 0 && count == 1);
    assert_int_equal(cook_pose_set_node(level.pose, 1, 0, NULL, NULL), COOK_OK);
    expect_near(posed(&level, 1, leaf_tip), (CookVec3){10, 2, 0}, 1e-4F);

    assert_int_equal(cook_pose_set_node(level.pose, 1, 1, &far_away, NULL), COOK_ERROR_ARGUMENT);
    assert_int_equal(cook_pose_set_placement(level.pose, 0, &far_away, NULL), COOK_ERROR_ARGUMENT);
    assert_int_equal(cook_pose_set_time(level.pose, 4, 0, NULL), COOK_ERROR_ARGUMENT);
    assert_int_equal(cook_pose_set_time(level.pose, 0, NAN, NULL), COOK_ERROR_ARGUMENT);
}

static void test_bounding_modes(void **state) {
    Fixture *fixture = *state;
    const char *room = FLOOR("") LEAF(UNDER("Floor") SWING);
    Level level = open_path(fixture, write_world(fixture, PLACING("", ""), room, room));
    assert_true(level.world->objects[0].volume.box.max.x == 1 && level.world->objects[0].flags == 0);

    level = open_path(fixture,
                      write_world(fixture, PLACING("<object name='Floor' bounds='static-subtree'/>", ""), room, room));
    assert_memory_equal(&level.world->objects[0].volume, &level.world->objects[1].volume, sizeof(CookVolume));
    expect_near(level.world->objects[0].volume.box.max, (CookVec3){12, 2, 3}, 0.02F);
    expect_motion_held(&level, 1, INFINITY);

    level =
        open_path(fixture, write_world(fixture, PLACING("<object name='Floor' bounds='dynamic'/>", ""), room, room));
    assert_true(level.world->objects[0].flags == COOK_OBJECT_MOVES &&
                level.world->nodes[1].bounding == COOK_BOUNDING_DYNAMIC);
    expect_motion_held(&level, 1, 0.01F);
    expect_near(cook_object_volume(level.world, level.pose, 1).box.max, (CookVec3){10, 2, 3}, 1e-3F);
}

static size_t size_with_instances(Fixture *fixture, int count) {
    Texts lines = {0};
    uint64_t seed = 3;
    for (int i = 0; i < count; i++) {
        double values[9];
        for (size_t k = 0; k < COUNT_OF(values); k++) {
            values[k] = random_between(&seed, 0.5F, k < 6 ? 360 : 3);
        }
        const char *line = text_format(
            fixture->arena,
            "<instance model='m' name='crate%d' position='%f %f %f' rotation='%f %f %f' scale='%f %f %f'/>", i,
            values[0], values[1], values[2], values[3], values[4], values[5], values[6], values[7], values[8]);
        LIST_PUSH(fixture->arena, &lines, line);
    }
    const char *world = text_format(fixture->arena, PLACING("", "%s"), text_join(fixture->arena, lines, "\n"));
    return fixture_cook(fixture, write_world(fixture, world, FLOOR(""), FLOOR("") LEAF(SWING))).size;
}

static void test_an_instance_costs_under_200_bytes(void **state) {
    const size_t each = (size_with_instances(*state, 1001) - size_with_instances(*state, 1)) / 1000;
    print_message("%zu bytes for each instance\n", each);
    assert_in_range(each, 1, 199);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_hierarchy_is_flat_with_parents_first),
        FIXTURE_TEST(test_lights_and_cameras),
        FIXTURE_TEST(test_a_swinging_door),
        FIXTURE_TEST(test_each_kind_of_track),
        FIXTURE_TEST(test_keys_that_never_change_are_not_motion),
        FIXTURE_TEST(test_real_animations),
        FIXTURE_TEST(test_instances),
        FIXTURE_TEST(test_a_turned_and_stretched_ball),
        FIXTURE_TEST(test_each_instance_has_its_own_pose),
        FIXTURE_TEST(test_bounding_modes),
        FIXTURE_TEST(test_an_instance_costs_under_200_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
