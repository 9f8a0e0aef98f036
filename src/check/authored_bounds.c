#include "check/authored_bounds.h"

#include "base/suggestion.h"
#include "base/vector.h"

#include <stdlib.h>
#include <string.h>

// Twice the radius covers four times as much of the screen.
static const float LOOSEST_RADIUS = 2;

typedef LIST(uint32_t) Indices;

typedef struct Author {
    Build *build;
    const WorldRoom *room;
} Author;

// One <object> or <instance>, and the objects that it applies to.
typedef struct Claim {
    const char *name;
    uint32_t line;
    const WorldBounds *bounds;
    Indices objects;
} Claim;

static float rounded_up(double value) {
    return (float)value < value ? nextafterf((float)value, INFINITY) : (float)value;
}

// ---- Spheres as text

static const char *decimal_text(Arena *arena, double value, int decimals) {
    char *text = text_format(arena, "%.*f", decimals, value);
    char *end = text + strlen(text);
    while (end[-1] == '0') {
        end--;
    }
    end[-(end[-1] == '.')] = '\0';
    return strcmp(text, "-0") == 0 ? "0" : text;
}

const char *sphere_text(Arena *arena, CookSphere sphere, const char *separator) {
    int decimals = 4;
    double step = 1e-4;
    for (; decimals < 12 && sphere.radius > 0 && sphere.radius < 1000 * step; decimals++) {
        step /= 10;
    }
    Texts numbers = {0};
    double shift_squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double exact = vec3_at(sphere.centre, axis);
        const char *text = decimal_text(arena, exact, decimals);
        const double shift = fmax(fabs(strtod(text, NULL) - exact), fabs(strtof(text, NULL) - exact));
        shift_squared += shift * shift;
        LIST_PUSH(arena, &numbers, text);
    }
    // Rounding up to a float first means that no reader can round the text back below what is needed.
    const float stored = rounded_up(sphere.radius + sqrt(shift_squared));
    const char *radius = decimal_text(arena, stored, decimals);
    if (strtod(radius, NULL) < stored) {
        radius = decimal_text(arena, strtod(radius, NULL) + step, decimals);
    }
    LIST_PUSH(arena, &numbers, radius);
    return text_join(arena, numbers, separator);
}

// ---- Measuring

static double distance_between(CookVec3 a, CookVec3 b) {
    const double x = (double)a.x - b.x;
    const double y = (double)a.y - b.y;
    const double z = (double)a.z - b.z;
    return sqrt(x * x + y * y + z * z);
}

// Its volume holds more than its vertices: a motion, or the nodes below it.
static bool has_wider_volume(const Build *build, const CookObject *object) {
    return object->volume.sphere.radius != bounds_sphere(&object->bounds, build->settings->sphere).radius ||
           !vec3_equal(object->volume.box.min, object->bounds.box.min) ||
           !vec3_equal(object->volume.box.max, object->bounds.box.max);
}

// The radius about `centre` that the object needs.
static double reach_of(const Author *author, uint32_t index, CookVec3 centre) {
    const CookObject *object = &author->build->tables.objects.items[index];
    double reach = 0;
    if (has_wider_volume(author->build, object)) {
        for (unsigned corner = 0; corner < 8; corner++) {
            reach = fmax(reach, distance_between(centre, box_corner(object->volume.box, corner)));
        }
        return fmin(reach, distance_between(centre, object->volume.sphere.centre) + object->volume.sphere.radius);
    }
    for (uint32_t mesh = 0; mesh < object->meshes.count; mesh++) {
        const Cloud *cloud = &build_clouds_of(author->build, index)[mesh];
        for (uint32_t i = 0; i < cloud->count; i++) {
            const CookVec3 point =
                cloud->placement ? matrix_point(cloud->placement, cloud->points[i]) : cloud->points[i];
            reach = fmax(reach, distance_between(centre, point));
        }
    }
    return reach;
}

static double claim_reach(const Author *author, const Claim *claim, CookVec3 centre) {
    double reach = 0;
    for (uint32_t i = 0; i < claim->objects.count; i++) {
        reach = fmax(reach, reach_of(author, claim->objects.items[i], centre));
    }
    return reach;
}

// The sphere to recommend: one that holds every object of the claim.
static CookSphere fitted_sphere(const Author *author, const Claim *claim) {
    const Build *build = author->build;
    LIST(Cloud) clouds = {0};
    for (uint32_t i = 0; i < claim->objects.count; i++) {
        const uint32_t index = claim->objects.items[i];
        for (uint32_t mesh = 0; mesh < build->tables.objects.items[index].meshes.count; mesh++) {
            LIST_PUSH(build->arena, &clouds, build_clouds_of(build, index)[mesh]);
        }
    }
    const CookObject *first = &build->tables.objects.items[claim->objects.items[0]];
    const CookVec3 centre = has_wider_volume(build, first) ? first->volume.sphere.centre
                                                           : clouds_bounds(clouds.items, clouds.count).minimal.centre;
    return (CookSphere){centre, rounded_up(claim_reach(author, claim, centre))};
}

// ---- Applying

static void report_claim(const Author *author, const Claim *claim, Code code, const char *fault, CookSphere right) {
    Build *build = author->build;
    right.centre = axes_to_source(build->settings->axes, right.centre);
    report(build->diagnostics, code, (Place){build->world.path, claim->line},
           text_format(build->arena, "%s in %s", claim->name, author->room->id),
           "the %s of \"%s\" %s; write sphere=\"%s\", or delete it and cook will fit one",
           claim->bounds->has_sphere ? "sphere" : "margin", claim->name, fault, sphere_text(build->arena, right, " "));
}

static void report_loose(const Author *author, const Claim *claim, float radius, CookSphere right) {
    if (radius > LOOSEST_RADIUS * right.radius) {
        report_claim(author, claim, CODE_BOUNDS_TOO_LARGE,
                     text_format(author->build->arena,
                                 "gives %.3g times the radius needed, so it is drawn when off screen",
                                 (double)radius / right.radius),
                     right);
    }
}

static CookBox box_grown_outward(CookBox box, float margin) {
    return (CookBox){{-rounded_up((double)margin - box.min.x), -rounded_up((double)margin - box.min.y),
                      -rounded_up((double)margin - box.min.z)},
                     {rounded_up((double)margin + box.max.x), rounded_up((double)margin + box.max.y),
                      rounded_up((double)margin + box.max.z)}};
}

// The game may move vertices anywhere within the sphere, so the box that culling also tests must hold all of it.
static void apply_sphere(const Author *author, const Claim *claim) {
    const CookSphere sphere = {axes_from_source(author->build->settings->axes, claim->bounds->sphere.centre),
                               claim->bounds->sphere.radius};
    const CookSphere right = fitted_sphere(author, claim);
    const double outside = claim_reach(author, claim, sphere.centre) - sphere.radius;
    if (outside > 0) {
        report_claim(author, claim, CODE_BOUNDS_TOO_SMALL,
                     text_format(author->build->arena,
                                 "leaves it sticking out by %.4g, so it would vanish while on screen", outside),
                     right);
        return;
    }
    report_loose(author, claim, sphere.radius, right);
    for (uint32_t i = 0; i < claim->objects.count; i++) {
        CookObject *object = &author->build->tables.objects.items[claim->objects.items[i]];
        const CookSphere fitted = object->volume.sphere;
        object->margin =
            rounded_up(fmax(0, distance_between(sphere.centre, fitted.centre) + sphere.radius - fitted.radius));
        object->volume =
            (CookVolume){box_grown_outward((CookBox){sphere.centre, sphere.centre}, sphere.radius), sphere};
    }
}

static void apply_margin(const Author *author, const Claim *claim) {
    const float margin = claim->bounds->margin;
    const CookSphere right = fitted_sphere(author, claim);
    if (margin < 0) {
        report_claim(author, claim, CODE_BOUNDS_TOO_SMALL,
                     "is below 0, which leaves it sticking out, so it would vanish while on screen", right);
        return;
    }
    report_loose(author, claim, right.radius + margin, right);
    for (uint32_t i = 0; i < claim->objects.count; i++) {
        CookObject *object = &author->build->tables.objects.items[claim->objects.items[i]];
        CookVolume *volume = &object->volume;
        object->margin = margin;
        volume->box = box_grown_outward(volume->box, margin);
        volume->sphere.radius = rounded_up((double)volume->sphere.radius + margin);
    }
}

static void apply_claim(const Author *author, const Claim *claim) {
    if (claim->objects.count > 0 && claim->bounds->has_sphere) {
        apply_sphere(author, claim);
    } else if (claim->objects.count > 0 && claim->bounds->has_margin) {
        apply_margin(author, claim);
    }
}

// ---- Finding what each names

// Returns a claim for each <object>, after reporting those that name no node of the asset.
static Claim *claim_nodes(Build *build, const Asset *asset, const WorldObjects *objects, const char *owner) {
    Claim *claims = ARENA_ZEROED(build->arena, Claim, objects->count);
    Texts names = {0};
    Names meshes_by_name = {0};
    for (uint32_t i = 0; objects->count > 0 && i < asset->scene.node_count; i++) {
        LIST_PUSH(build->arena, &names, ase_text(&asset->scene, asset->scene.nodes[i].name));
    }
    for (uint32_t i = 0; names.count > 0 && i < asset->geometry.mesh_count; i++) {
        names_intern(build->arena, &meshes_by_name, names.items[asset->geometry.meshes[i].node], true);
    }
    for (uint32_t i = 0; i < names.count; i++) {
        names_intern(build->arena, &meshes_by_name, names.items[i], false);
    }
    Suggester suggester = {.names = names};
    for (uint32_t i = 0; i < objects->count; i++) {
        const WorldObject *object = &objects->items[i];
        claims[i] = (Claim){.name = object->name, .line = object->line, .bounds = &object->bounds};
        const uint32_t is_mesh = names_find(&meshes_by_name, object->name);
        const Place place = {build->world.path, object->line};
        const char *subject = text_format(build->arena, "%s in %s", object->name, owner);
        if (is_mesh == COOK_NONE && asset->geometry.mesh_count > 0) {
            report(build->diagnostics, CODE_OBJECT_UNKNOWN, place, subject, "%s has nothing named \"%s\"; %s",
                   asset->path, object->name,
                   suggestion_for(&suggester, object->name, "cook --inspect lists the names", build->arena));
        } else if (!is_mesh && (object->bounds.has_sphere || object->bounds.has_margin)) {
            report(build->diagnostics, CODE_OBJECT_UNKNOWN, place, subject,
                   "\"%s\" has no triangle, so a sphere or margin does nothing for it; name a mesh", object->name);
        }
    }
    return claims;
}

static void apply_room(const Author *author, uint32_t index) {
    Build *build = author->build;
    const WorldRoom *room = author->room;
    Claim *claims = claim_nodes(build, &build->assets.items[index], &room->objects, room->id);
    Names claims_by_name = {0};
    for (uint32_t i = 0; i < room->objects.count; i++) {
        names_intern(build->arena, &claims_by_name, claims[i].name, i);
    }
    const CookRange objects = build->tables.rooms.items[index].objects;
    const uint32_t own_count = objects.count - room->instances.count; // the instances follow these
    for (uint32_t i = objects.first; i < objects.first + own_count; i++) {
        const CookString name = build->tables.objects.items[i].name;
        const uint32_t claim = names_find(&claims_by_name, build->tables.strings.items + name);
        if (claim != COOK_NONE) {
            LIST_PUSH(build->arena, &claims[claim].objects, i);
        }
    }
    for (uint32_t i = 0; i < room->instances.count; i++) {
        const WorldInstance *instance = &room->instances.items[i];
        uint32_t object = objects.first + own_count + i;
        // A model that could not be read has nothing to measure.
        if (build->tables.objects.items[object].meshes.count > 0) {
            apply_claim(author, &(Claim){instance->name, instance->line, &instance->bounds, {&object, 1, 1}});
        }
    }
    for (uint32_t i = 0; i < room->objects.count; i++) {
        apply_claim(author, &claims[i]);
    }
}

void authored_bounds_apply(Build *build) {
    const World *world = &build->world;
    for (uint32_t i = 0; i < world->rooms.count; i++) {
        apply_room(&(Author){build, &world->rooms.items[i]}, i);
    }
    for (uint32_t i = world->rooms.count; i < build->assets.count; i++) {
        const WorldModel *model = &world->models.items[i - world->rooms.count];
        claim_nodes(build, &build->assets.items[i], &model->objects, model->id);
    }
}
