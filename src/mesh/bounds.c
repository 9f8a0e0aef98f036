// Every sphere comes from one question: which point is farthest from here? The minimal sphere asks it again after each
// answer has joined the support, as in Gärtner, "Fast and Robust Smallest Enclosing Balls" (1999).
#include "mesh/bounds.h"

#include "base/lanes4.h"
#include "base/vector.h"
#include "mesh/support_set.h"

// Placed points are worked out this many at a time, on the stack.
#define BLOCK_POINTS 256

// A squared distance in float32 is within this factor of the true one, unless it is too small to be a normal number.
#define FLOAT_SHORTFALL (1 - 2e-6)
#define SMALLEST_TRUSTED 1e-30

// A sphere that misses by this factor, in squared distance, misses by less than float32 can show.
#define NEGLIGIBLE_EXCESS (1 + 1e-8)

// A lone cloud need not be measured yet.
typedef struct Clouds {
    const Cloud *items;
    size_t count;
} Clouds;

// The farthest point so far.
typedef struct Search {
    Point centre;
    Point farthest;
    double squared_distance;
} Search;

static Point widened(CookVec3 v) {
    return (Point){v.x, v.y, v.z};
}

static CookVec3 narrowed(Point p) {
    return (CookVec3){(float)p.x + 0.0F, (float)p.y + 0.0F, (float)p.z + 0.0F};
}

// The placed points from `first` on, in `buffer` if they need working out. Returns how many there are.
static uint32_t cloud_block(const Cloud *cloud, uint32_t first, CookVec3 buffer[BLOCK_POINTS], const CookVec3 **block) {
    if (!cloud->placement) {
        *block = cloud->points + first;
        return cloud->count - first;
    }
    const CookMatrix placement = *cloud->placement;
    const uint32_t count = min_u32(cloud->count - first, BLOCK_POINTS);
    for (uint32_t i = 0; i < count; i++) {
        buffer[i] = matrix_point(&placement, cloud->points[first + i]);
    }
    *block = buffer;
    return count;
}

static float nearest_rival(const Search *search) {
    const double squared = search->squared_distance * FLOAT_SHORTFALL;
    return squared < SMALLEST_TRUSTED ? -1.0F : (float)(squared < FLT_MAX / 2 ? squared : FLT_MAX / 2);
}

// The squared distances of four points from `coarse` + `fine`.
static Floats squared_distances(const CookVec3 points[LANES], CookVec3 coarse, CookVec3 fine) {
    Floats sum = {0};
    for (int axis = 0; axis < 3; axis++) {
        // A load that starts at a component of one point ends at the same component of the next.
        Floats low;
        Floats high;
        memcpy(&low, (const char *)points + axis * sizeof(float), sizeof low);
        memcpy(&high, (const char *)(points + 2) + axis * sizeof(float), sizeof high);
        const Floats offset =
            __builtin_shufflevector(low, high, 0, 3, 4, 7) - vec3_at(coarse, axis) - vec3_at(fine, axis);
        sum = axis ? sum + offset * offset : offset * offset;
    }
    return sum;
}

// Float32 lanes rule out most points, and the rest are measured in double precision.
static void search_points(Search *search, const CookVec3 *points, uint32_t count) {
    const CookVec3 coarse = narrowed(search->centre);
    const CookVec3 fine = narrowed(point_sub(search->centre, widened(coarse)));
    Floats rival = floats(nearest_rival(search));
    for (uint32_t first = 0; first < count; first += LANES) {
        if (first + LANES <= count && !any(squared_distances(points + first, coarse, fine) > rival)) {
            continue;
        }
        for (uint32_t i = first; i < min_u32(first + LANES, count); i++) {
            const double squared = point_squared_distance(widened(points[i]), search->centre);
            if (squared > search->squared_distance) {
                search->squared_distance = squared;
                search->farthest = widened(points[i]);
            }
        }
        rival = floats(nearest_rival(search));
    }
}

static void search_cloud(Search *search, const Cloud *cloud) {
    CookVec3 buffer[BLOCK_POINTS];
    for (uint32_t first = 0, count; first < cloud->count; first += count) {
        const CookVec3 *block;
        count = cloud_block(cloud, first, buffer, &block);
        search_points(search, block, count);
    }
}

// No point of a measured cloud is farther than this, squared.
static double cloud_squared_reach(const Cloud *cloud, Point centre) {
    const CookSphere sphere = cloud->measure.bounds.minimal;
    const double reach = sqrt(point_squared_distance(widened(sphere.centre), centre)) + sphere.radius;
    return reach * reach * NEGLIGIBLE_EXCESS;
}

// `known` is any point of the clouds. The farther it is, the less there is to look at.
static Search find_farthest(Clouds clouds, Point centre, Point known) {
    Search search = {centre, known, point_squared_distance(known, centre)};
    size_t likeliest = 0;
    double longest = 0;
    for (size_t i = 0; clouds.count > 1 && i < clouds.count; i++) {
        const double reach = cloud_squared_reach(&clouds.items[i], centre);
        if (reach > longest) {
            longest = reach;
            likeliest = i;
        }
    }
    search_cloud(&search, &clouds.items[likeliest]);
    for (size_t i = 0; i < clouds.count; i++) {
        if (i != likeliest && cloud_squared_reach(&clouds.items[i], centre) > search.squared_distance) {
            search_cloud(&search, &clouds.items[i]);
        }
    }
    return search;
}

// Rounds the centre, measures from there, and rounds the radius up. `known` is left at the farthest point.
static CookSphere sphere_at(Clouds clouds, Point centre, Point *known) {
    CookSphere sphere = {.centre = narrowed(centre)};
    const Search search = find_farthest(clouds, widened(sphere.centre), *known);
    sphere.radius = (float)sqrt(search.squared_distance);
    if ((double)sphere.radius * sphere.radius < search.squared_distance) {
        sphere.radius = nextafterf(sphere.radius, INFINITY);
    }
    *known = search.farthest;
    return sphere;
}

static CookSphere minimal_sphere(Clouds clouds, Point outer) {
    Support support = {.points = {outer}, .count = 1, .centre = outer};
    Search search;
    do {
        search = find_farthest(clouds, support.centre, support.points[0]);
    } while (search.squared_distance > support.squared_radius * NEGLIGIBLE_EXCESS &&
             support_add(&support, search.farthest));
    return sphere_at(clouds, support.centre, &search.farthest);
}

static CookBounds fit_spheres(Clouds clouds, CookBox box, const double sum[3], double point_count) {
    const Point low = widened(box.min);
    const Point high = widened(box.max);
    const Point middle = {(low.x + high.x) / 2, (low.y + high.y) / 2, (low.z + high.z) / 2};
    const Point mean = {sum[0] / point_count, sum[1] / point_count, sum[2] / point_count};
    const Cloud *first = &clouds.items[0];
    Point known = widened(first->placement ? matrix_point(first->placement, first->points[0]) : first->points[0]);

    CookBounds bounds = {.box = box};
    bounds.box_centre = sphere_at(clouds, middle, &known);
    bounds.centroid = sphere_at(clouds, mean, &known);
    bounds.minimal = minimal_sphere(clouds, known);

    // Where the three nearly agree, rounding the centre can leave the minimal sphere the largest.
    if (bounds.box_centre.radius <= bounds.minimal.radius) {
        bounds.minimal = bounds.box_centre;
    }
    if (bounds.centroid.radius < bounds.minimal.radius) {
        bounds.minimal = bounds.centroid;
    }
    return bounds;
}

Cloud cloud_measure(const CookVec3 *points, uint32_t count, const CookMatrix *placement) {
    Cloud cloud = {.points = points, .count = count, .placement = placement};
    CookBox box = box_empty();
    double sum[3] = {0};
    CookVec3 buffer[BLOCK_POINTS];
    for (uint32_t first = 0, size; first < count; first += size) {
        const CookVec3 *block;
        size = cloud_block(&cloud, first, buffer, &block);
        for (uint32_t i = 0; i < size; i++) {
            box = box_with_point(box, block[i]);
            sum[0] += block[i].x;
            sum[1] += block[i].y;
            sum[2] += block[i].z;
        }
    }
    cloud.measure = (Measure){fit_spheres((Clouds){&cloud, 1}, box, sum, count), {sum[0], sum[1], sum[2]}};
    return cloud;
}

CookBounds clouds_bounds(const Cloud *clouds, size_t count) {
    if (count == 1) {
        return clouds[0].measure.bounds;
    }
    CookBox box = box_empty();
    double sum[3] = {0};
    double point_count = 0;
    for (size_t i = 0; i < count; i++) {
        box = box_union(box, clouds[i].measure.bounds.box);
        for (int axis = 0; axis < 3; axis++) {
            sum[axis] += clouds[i].measure.sum[axis];
        }
        point_count += clouds[i].count;
    }
    return count ? fit_spheres((Clouds){clouds, count}, box, sum, point_count) : (CookBounds){0};
}

CookSphere bounds_sphere(const CookBounds *bounds, CookSphereKind kind) {
    return kind == COOK_SPHERE_BOX_CENTRE ? bounds->box_centre
           : kind == COOK_SPHERE_CENTROID ? bounds->centroid
                                          : bounds->minimal;
}
