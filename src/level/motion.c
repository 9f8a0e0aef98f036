// A node is posed at every time at which it or an ancestor has a key. Between two such times its points move
// smoothly, and a curve strays from its chord by at most an eighth of its largest second derivative.
#include "level/motion.h"

#include "runtime/animation.h"

#include <string.h>

// A node's matrix at one time, and bounds over the step that ends there. Derivatives are per step.
typedef struct Sample {
    CookMatrix matrix;
    float stretch, speed, bend; // the norms of its linear part, and of the first and second derivatives of that
    float origin_bend;          // the length of its origin's second derivative
} Sample;

typedef struct Path {
    uint32_t count;
    float *times;
    Sample *samples;
} Path;

// A moving node under one that does not move, and all below it.
typedef struct Limb {
    uint32_t geometry, node;
    bool too_deep, too_far;
} Limb;

typedef struct Motion {
    const Build *build;
    CookWorld world;
    LIST(Limb) limbs;
    uint32_t *first_mesh; // of each node of the tables
    uint32_t *next_mesh;  // of the same node
    CookVolume *volumes;
} Motion;

// One job: a limb, and the nodes from its top down to the one in hand.
typedef struct Walk {
    const Motion *motion;
    Limb *limb;
    const CookNode *nodes; // of the hierarchy
    Arena *scratch;
    const CookNode *chain[1 + MOTION_MAX_DEPTH];
} Walk;

// The path's times and the track's together, without samples; or the path itself if the track adds none.
static Path with_times(Path path, const CookKey *keys, CookRange track, Arena *arena) {
    if (track.count < 2) {
        return path;
    }
    const ArenaMark mark = arena_mark(arena);
    Path merged = {0, ARENA_ARRAY(arena, float, (size_t)path.count + track.count), NULL};
    const CookKey *key = keys + track.first;
    const CookKey *end = key + track.count;
    for (uint32_t i = 0; i < path.count || key < end;) {
        const float time = min_float(i < path.count ? path.times[i] : INFINITY, key < end ? key->time : INFINITY);
        merged.times[merged.count++] = time;
        i += i < path.count && path.times[i] == time;
        key += key < end && key->time == time;
    }
    if (merged.count == path.count) {
        arena_rewind(arena, mark);
        return path;
    }
    return merged;
}

// The bounds of a local matrix that goes linearly, part by part, from one frame to the next.
static Sample local_step(const Frame *from, const Frame *to) {
    const Quaternion a = from->rotation;
    const Quaternion b = to->rotation;
    const Quaternion change = {b.x - a.x, b.y - a.y, b.z - a.z, b.w - a.w};
    const double chord = sqrt(quaternion_dot(change, change));
    // Keys are unit quaternions under a right angle apart, so what lies between them is longer than 0.7.
    const double shortest = fmax(sqrt(fmin(quaternion_dot(a, a), quaternion_dot(b, b))) - chord / 2, 0.7);
    const float turn = (float)(2 * chord / shortest);
    const CookMatrix growth = {vec3_sub(to->stretch.x, from->stretch.x),
                               vec3_sub(to->stretch.y, from->stretch.y),
                               vec3_sub(to->stretch.z, from->stretch.z),
                               {0, 0, 0}};
    const float grown = matrix_stretch(&growth);
    const float stretch = max_float(matrix_stretch(&from->stretch), matrix_stretch(&to->stretch));
    return (Sample){cook_frame_matrix(to), stretch, grown + stretch * turn, 2 * turn * (grown + stretch * turn), 0};
}

// The product rule. `reach` and `travel` bound the local origin's length and its change.
static Sample under(const Sample *local, float reach, float travel, const Sample *parent) {
    return (Sample){
        matrix_then(&local->matrix, &parent->matrix),
        local->stretch * parent->stretch,
        local->speed * parent->stretch + local->stretch * parent->speed,
        local->bend * parent->stretch + 2 * local->speed * parent->speed + local->stretch * parent->bend,
        reach * parent->bend + 2 * travel * parent->speed + parent->origin_bend,
    };
}

// From the samples of a node's parent, which may be the path's own, to those of the node.
static void apply_node(const CookWorld *world, const CookNode *node, const Sample *parent, const Path *path) {
    if (node->animation == COOK_NONE) {
        const Sample local = {.matrix = node->local, .stretch = matrix_stretch(&node->local)};
        for (uint32_t i = 0; i < path->count; i++) {
            path->samples[i] = under(&local, vec3_length(node->local.origin), 0, &parent[i]);
        }
        return;
    }
    const CookAnimation *animation = &world->animations[node->animation];
    Frame from = cook_animation_frame(world->keys, animation, path->times[0]);
    for (uint32_t i = 0; i < path->count; i++) {
        const Frame to = cook_animation_frame(world->keys, animation, path->times[i]);
        const Sample local = local_step(&from, &to);
        const float reach = max_float(vec3_length(from.position), vec3_length(to.position));
        path->samples[i] = under(&local, reach, vec3_length(vec3_sub(to.position, from.position)), &parent[i]);
        from = to;
    }
}

// The path of the node at `depth` in the chain, given its parent's.
static Path path_of(const Walk *walk, uint32_t depth, Path parent) {
    const CookWorld *world = &walk->motion->world;
    const CookNode *node = walk->chain[depth];
    Path path = parent;
    for (int channel = 0; channel < COOK_CHANNEL_COUNT && node->animation != COOK_NONE; channel++) {
        path = with_times(path, world->keys, world->animations[node->animation].tracks[channel], walk->scratch);
    }
    path.samples = ARENA_ARRAY(walk->scratch, Sample, path.count);
    if (path.count == parent.count) {
        apply_node(world, node, parent.samples, &path);
        return path;
    }
    const uint32_t above = walk->chain[0]->parent;
    const CookMatrix base = above == COOK_NONE ? matrix_identity() : walk->nodes[above].exported;
    for (uint32_t i = 0; i < path.count; i++) {
        path.samples[i] = (Sample){.matrix = base, .stretch = matrix_stretch(&base)};
    }
    for (uint32_t level = 0; level <= depth; level++) {
        apply_node(world, walk->chain[level], path.samples, &path);
    }
    return path;
}

static void bound_mesh(const Walk *walk, uint32_t mesh, uint32_t depth, const Path *path) {
    const Motion *motion = walk->motion;
    const Geometry *geometry = &motion->build->assets.items[walk->limb->geometry].geometry;
    const Shape *shape = &geometry->shapes[mesh - motion->world.geometries[walk->limb->geometry].meshes.first];
    const CookBounds *exported = &shape->measure.bounds;
    const CookMatrix to_node = matrix_inverse(&walk->chain[depth]->exported);
    const float stored_size = box_magnitude(exported->box) * matrix_stretch(&to_node) + vec3_length(to_node.origin);
    if (!(stored_size <= ASE_MAX_COORDINATE)) {
        walk->limb->too_far = true;
        return;
    }
    const CookBounds own =
        cloud_measure(geometry->points + shape->points.first, shape->points.count, &to_node).measure.bounds;
    const float reach = radius_to_hold((CookVec3){0, 0, 0}, own.minimal);

    const ArenaMark mark = arena_mark(walk->scratch);
    CookSphere *spheres = ARENA_ARRAY(walk->scratch, CookSphere, path->count);
    CookBox box = exported->box;
    CookVolume before = volume_placed(own.box, own.minimal, &path->samples->matrix);
    for (uint32_t i = 0; i < path->count; i++) {
        const Sample *sample = &path->samples[i];
        const CookVolume now = volume_placed(own.box, own.minimal, &sample->matrix);
        const float rounding =
            8 * FLT_EPSILON * (float)(depth + 2) * (box_magnitude(now.box) + stored_size * sample->stretch);
        const float margin = (reach * sample->bend + sample->origin_bend) / 8 + rounding;
        walk->limb->too_far |= !(margin + now.sphere.radius + vec3_length(now.sphere.centre) <= ASE_MAX_COORDINATE);
        box = box_union(box, box_grown(box_union(before.box, now.box), margin));
        spheres[i] = (CookSphere){now.sphere.centre, now.sphere.radius + margin};
        spheres[i - (i > 0)].radius = max_float(spheres[i - (i > 0)].radius, before.sphere.radius + margin);
        before = now;
    }
    CookVolume volume = volume_of_box(box);
    float radius = radius_to_hold(volume.sphere.centre, exported->minimal);
    for (uint32_t i = 0; i < path->count; i++) {
        radius = max_float(radius, radius_to_hold(volume.sphere.centre, spheres[i]));
    }
    volume.sphere.radius = min_float(volume.sphere.radius, radius);
    motion->volumes[mesh] = volume;
    arena_rewind(walk->scratch, mark);
}

static void walk_down(Walk *walk, uint32_t index, uint32_t depth, Path parent) {
    if (depth > MOTION_MAX_DEPTH) {
        walk->limb->too_deep = true;
        return;
    }
    const Motion *motion = walk->motion;
    const CookNode *node = walk->chain[depth] = &walk->nodes[index];
    if (!node->descendants && !(node->flags & COOK_NODE_HAS_MESH)) {
        return;
    }
    const ArenaMark mark = arena_mark(walk->scratch);
    const Path path = path_of(walk, depth, parent);
    for (uint32_t mesh = motion->first_mesh[node - motion->world.nodes]; mesh != COOK_NONE;
         mesh = motion->next_mesh[mesh]) {
        bound_mesh(walk, mesh, depth, &path);
    }
    for (uint32_t child = index + 1; child <= index + node->descendants; child += 1 + walk->nodes[child].descendants) {
        walk_down(walk, child, depth + 1, path);
    }
    arena_rewind(walk->scratch, mark);
}

static void bound_limb(void *context, size_t index, Worker *worker) {
    const Motion *motion = context;
    Walk walk;
    walk.motion = motion;
    walk.limb = &motion->limbs.items[index];
    walk.nodes = motion->world.nodes + motion->world.hierarchies[walk.limb->geometry].nodes.first;
    walk.scratch = worker->scratch;
    walk_down(&walk, walk.limb->node, 0, (Path){0});
}

static void find_limbs(Motion *motion, uint32_t geometry, Arena *arena) {
    const CookWorld *world = &motion->world;
    const CookRange nodes = world->hierarchies[geometry].nodes;
    for (uint32_t i = 0; i < nodes.count; i++) {
        if (world->nodes[nodes.first + i].flags & COOK_NODE_MOVES) {
            LIST_PUSH(arena, &motion->limbs, (Limb){.geometry = geometry, .node = i});
            i += world->nodes[nodes.first + i].descendants;
        }
    }
    const CookRange meshes = world->geometries[geometry].meshes;
    for (uint32_t mesh = meshes.first; mesh < meshes.first + meshes.count; mesh++) {
        uint32_t *first = &motion->first_mesh[nodes.first + world->meshes[mesh].node];
        motion->next_mesh[mesh] = *first;
        *first = mesh;
    }
}

static void report_limb(Build *build, const CookWorld *world, const Limb *limb) {
    const Place place = {build->assets.items[limb->geometry].path, 0};
    const char *name =
        cook_string(world, world->nodes[world->hierarchies[limb->geometry].nodes.first + limb->node].name);
    if (limb->too_deep) {
        report(build->diagnostics, CODE_LIMIT_EXCEEDED, place, name,
               "the animated '%s' has more than %d levels of objects below it; link them less deeply", name,
               MOTION_MAX_DEPTH);
    } else if (limb->too_far) {
        report(build->diagnostics, CODE_LIMIT_EXCEEDED, place, name,
               "the animation of '%s' takes a mesh too far out to compute with; correct its position and scale keys",
               name);
    }
}

const CookVolume *motion_volumes(Build *build) {
    Motion motion = {.build = build, .world = build_world(build)};
    const CookWorld *world = &motion.world;
    if (!world->animation_count) {
        return NULL;
    }
    Arena *scratch = build->worker->scratch;
    motion.volumes = ARENA_ZEROED(scratch, CookVolume, world->mesh_count);
    motion.next_mesh = ARENA_ARRAY(scratch, uint32_t, world->mesh_count);
    motion.first_mesh =
        memset(ARENA_ARRAY(scratch, uint32_t, world->node_count), 0xFF, world->node_count * sizeof(uint32_t));
    for (uint32_t geometry = 0; geometry < world->geometry_count; geometry++) {
        find_limbs(&motion, geometry, scratch);
    }
    jobs_run(build->worker, motion.limbs.count, bound_limb, &motion);
    for (uint32_t i = 0; i < motion.limbs.count; i++) {
        report_limb(build, world, &motion.limbs.items[i]);
    }
    return motion.volumes;
}
