#include "sight/cuts.h"

#include "sight/box_tree.h"

enum {
    CROWD = 96,       // fragments in a piece that is better halved than cut along one of them
    SAMPLES = 15,     // fragments that say where the middle of a crowd is
    SEAM_TRIALS = 16, // the most linings of a room whose edges are tried as a seam
};

// A plane along an axis with about half the fragments on each side, unless too many would cross it.
static bool halve(Plane *plane, const Piece *piece, const Precision *precision) {
    const Fragment *samples[SAMPLES];
    CookVec3 middles[SAMPLES];
    CookBox spread = box_empty();
    for (uint32_t i = 0; i < SAMPLES; i++) {
        samples[i] = &piece->fragments[(2 * (uint64_t)i + 1) * piece->fragment_count / (2 * SAMPLES)];
        middles[i] = vec3d_rounded(polygon_middle(samples[i]->polygon));
        spread = box_with_point(spread, middles[i]);
    }
    const int axis = box_longest_axis(spread);
    for (uint32_t i = 0; i < SAMPLES; i++) {
        // Corners are likelier than middles to be on a line that crosses nothing.
        *plane = plane_through(samples[i]->polygon.corners[0], (Vec3d){axis == 0, axis == 1, axis == 2});
        uint32_t counts[2] = {0, 0};
        for (uint32_t k = 0; k < SAMPLES; k++) {
            const Span span = polygon_span(samples[k]->polygon, plane);
            counts[BELOW] += span.low < 0 && span.high <= precision->tolerance;
            counts[ABOVE] += span.high > 0 && span.low >= -precision->tolerance;
        }
        if (min_u32(counts[BELOW], counts[ABOVE]) >= SAMPLES / 3 && piece_is_crossed(piece, plane, precision)) {
            return true;
        }
    }
    return false;
}

// Large faces of large objects first: walls then come before jambs and furniture, and their planes are the most exact.
static float merit(const Fragment *fragment) {
    return fragment->area * fragment->face->weight;
}

// Returns the merit of the face, or -1 when none is left.
static float follow_best_face(Plane *plane, Piece *piece, const Precision *precision) {
    for (;;) {
        Fragment *best = NULL;
        for (Fragment *fragment = piece->fragments; fragment < piece->fragments + piece->fragment_count; fragment++) {
            if (fragment->role == ROLE_PENDING && (!best || merit(fragment) > merit(best))) {
                best = fragment;
            }
        }
        if (!best) {
            return -1;
        }
        *plane = best->face->plane;
        if (piece_is_crossed(piece, plane, precision)) {
            return merit(best);
        }
        best->role = ROLE_SHEER;
    }
}

// The search for a plane with the linings of one room below it, and those of all others above.
typedef struct Seam {
    const Piece *piece;
    const Precision *precision;
    double slack;
    uint32_t room;
    float areas[2];   // of the other rooms' linings, and of this one's
    Vec3d moments[2]; // their middles, times their areas
    float best_gain;  // in area that is on the right side
    Plane *best;
} Seam;

static void try_seam(Seam *seam, const Plane *plane, float worth) {
    const Piece *piece = seam->piece;
    const float uncut = min_float(seam->areas[0], seam->areas[1]);
    const float least_gain = max_float(seam->best_gain, uncut / 3);
    float gain = uncut * worth;
    for (uint32_t i = 0; i < piece->fragment_count && gain > least_gain; i++) {
        const Fragment *fragment = &piece->fragments[i];
        if (fragment->role == ROLE_LINING) {
            const Span span = polygon_span(fragment->polygon, plane);
            const bool is_wrong =
                fragment->face->room == seam->room ? span.high > seam->slack : span.low < -seam->slack;
            gain -= is_wrong ? fragment->area : 0;
        }
    }
    if (gain > least_gain && piece_is_crossed(piece, plane, seam->precision)) {
        *seam->best = *plane;
        seam->best_gain = gain;
    }
}

// Tries the planes that stand on the edges of the room's linings, then the one halfway between them and the others.
static void try_room(Seam *seam) {
    const Fragment *const end = seam->piece->fragments + seam->piece->fragment_count;
    for (const Fragment *lining = seam->piece->fragments; lining < end; lining++) {
        if (lining->role == ROLE_LINING) {
            const int own = lining->face->room == seam->room;
            seam->areas[own] += lining->area;
            seam->moments[own] =
                vec3d_add(seam->moments[own], vec3d_scale(polygon_middle(lining->polygon), lining->area));
        }
    }
    if (min_float(seam->areas[0], seam->areas[1]) <= seam->best_gain) {
        return;
    }
    Plane plane;
    for (const Fragment *lining = seam->piece->fragments; lining < end; lining++) {
        const bool is_tried = lining->role == ROLE_LINING && lining->face->room == seam->room &&
                              lining->area * SEAM_TRIALS >= seam->areas[1];
        for (uint32_t edge = 0; is_tried && edge < lining->polygon.count; edge++) {
            if (polygon_edge_plane(lining->polygon, edge, lining->face->plane.normal, seam->slack, &plane)) {
                try_seam(seam, &plane, 1);
            }
        }
    }
    const Vec3d theirs = vec3d_scale(seam->moments[0], 1.0 / seam->areas[0]);
    const Vec3d ours = vec3d_scale(seam->moments[1], 1.0 / seam->areas[1]);
    if (vec3d_length(vec3d_sub(theirs, ours)) > seam->slack) {
        plane = plane_through(vec3d_scale(vec3d_add(ours, theirs), 0.5), vec3d_sub(theirs, ours));
        try_seam(seam, &plane, 0.5F);
    }
}

// Where the linings of one room end and those of another begin, as in the middle of a doorway, there is no face to
// cut along. Returns whether there is a cut that gains more area than `least_gain`.
static bool follow_seam(Plane *plane, const Piece *piece, const Precision *precision, const Site *site,
                        float least_gain) {
    if (piece->fragment_count == 0 || piece->fragment_count > 4 * CROWD ||
        piece->fragments[0].face->room == piece->fragments[piece->fragment_count - 1].face->room) {
        return false;
    }
    float best_gain = least_gain;
    for (uint32_t i = 0; i < piece->fragment_count; i++) {
        const uint32_t room = piece->fragments[i].face->room;
        if (i == 0 || room != piece->fragments[i - 1].face->room) {
            const float size = site_size_at(site, room);
            const float start = max_float(best_gain, size * size / 8192);
            Seam seam = {piece, precision, size / 1024, room, .best_gain = start, .best = plane};
            try_room(&seam);
            best_gain = seam.best_gain > start ? seam.best_gain : best_gain;
        }
    }
    return best_gain > least_gain;
}

bool cuts_choose(Plane *plane, Piece *piece, const Precision *precision, const Site *site) {
    uint32_t opaque_count = 0;
    for (uint32_t i = 0; i < piece->fragment_count && opaque_count <= CROWD; i++) {
        opaque_count += piece->fragments[i].role == ROLE_PENDING || piece->fragments[i].role == ROLE_LINING;
    }
    if (opaque_count > CROWD && halve(plane, piece, precision)) {
        return true;
    }
    // A seam goes before faces far smaller than it, which would slice the piece into tubes that do not show it.
    const float face_merit = follow_best_face(plane, piece, precision);
    return follow_seam(plane, piece, precision, site, 16 * face_merit) || face_merit >= 0;
}
