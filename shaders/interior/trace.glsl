// Interior mapping (van Dongen, 2008): the whole method.
//
// Room space: walls lie on whole numbers. To get there, multiply a point on the building and the
// view ray by the number of rooms per metre along each axis. Z is up.

struct WallHit {
    vec3 room;        // F: the room that the ray is in
    vec3 walls_ahead; // S: the three walls that it is heading for
    vec3 distances;   // T: how far along the ray each one is
    float t;          // the least of those
    vec3 axis;        // 1 on the axis of the wall that is met first, 0 on the others
    vec3 point;       // H: where the ray meets it
};

// The first wall that a ray meets inside a given room.
WallHit first_wall_of(vec3 room, vec3 entry, vec3 direction) {
    WallHit hit;
    hit.room = room;
    hit.walls_ahead = room + step(0.0, direction);

    // A ray parallel to a wall never reaches it. Dividing by at least 1e-20 says so without
    // infinities, and the absolute values keep a direction of -0.0 from turning "never" negative.
    hit.distances = abs(hit.walls_ahead - entry) / (abs(direction) + 1e-20);
    hit.t = min(hit.distances.x, min(hit.distances.y, hit.distances.z));

    // Exactly one wall wins, also at an edge where two are equally far.
    hit.axis.z = step(hit.distances.z, hit.t);
    hit.axis.y = step(hit.distances.y, hit.t) * (1.0 - hit.axis.z);
    hit.axis.x = 1.0 - hit.axis.y - hit.axis.z;
    hit.point = entry + hit.t * direction;
    return hit;
}

// The first wall behind a point on a building.
WallHit first_wall(vec3 entry, vec3 direction) {
    return first_wall_of(floor(entry), entry, direction);
}
