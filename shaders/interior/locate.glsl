// Step 1, locate: from a pixel's ray and the face that it meets, to a place on a facade.
//
// World space is the scene's, less `Lighting.scene_origin`: metres, with Z up. Wall space is in
// facade.glsl, and room space in room.glsl.
#include "facade.glsl"
#include "features.glsl"

struct PixelRay {
    vec3 origin;
    vec3 direction; // a step of 1 along it is 1 m further from the camera's plane
    vec3 right;     // the screen's axes, unit
    vec3 up;
    vec2 cone;      // a sample is x + y * t metres wide
};

// How far a plane's two coordinates run under one sample. `axes` has them as its first and last
// columns. `facing` is the ray's direction along the plane's normal, which must be negative.
vec2 blur_on_plane(PixelRay ray, float t, mat3 axes, vec3 normal, float facing) {
    vec2 along = (ray.direction * axes).xz / facing;
    vec2 across = (ray.right * axes).xz - along * dot(ray.right, normal);
    vec2 up = (ray.up * axes).xz - along * dot(ray.up, normal);
    return sqrt(across * across + up * up) * (ray.cone.x + ray.cone.y * t);
}

struct Surface {
    Face face;
    mat3 axes;      // world from wall space
    vec2 room_size; // along the wall, and up it
    vec3 point;
    vec3 view;      // unit
    float t;        // along the pixel's ray
    float stretch;  // metres for each unit of t
    float width;    // of a sample, in metres
    float spread;   // what that grows by for each metre further on
    vec2 on_wall;   // metres along and up from the face's origin
    vec2 blur;      // a sample's size there
    vec2 slope;     // of the view ray
    ivec2 place;    // column and storey
    Cell cell;
    Direction direction;
};

// Outside the face's grid this is a cell with no room.
Cell cell_of(TABLE buildings, Face face, ivec2 place) {
    bool inside = all(lessThan(uvec2(place), uvec2(ivec2(face.columns, face.storeys))));
    int index = face.first_cell + place.x + min(place.y, face.last_row) * face.columns;
    Cell cell = cell_at(buildings, inside ? index : 0);
    cell.direction = inside ? cell.direction : 0;
    cell.depth = inside ? cell.depth : 0.0;
    cell.room += place.y;
    return cell;
}

Surface locate(TABLE buildings, int face_index, PixelRay ray) {
    Surface surface;
    Face face = face_at(buildings, face_index);
    surface.face = face;
    surface.axes = mat3(face.right, cross(face.up, face.right), face.up);
    surface.room_size = vec2(face.room_width, face.storey_height);

    vec3 to_origin = face.origin - ray.origin;
    float facing = min(dot(ray.direction, face.normal), -1e-6);
    surface.t = max(dot(to_origin, face.normal) / facing, 0.0);
    surface.point = ray.origin + surface.t * ray.direction;
    surface.stretch = length(ray.direction);
    surface.view = ray.direction / surface.stretch;
    surface.width = ray.cone.x + ray.cone.y * surface.t;
    surface.spread = ray.cone.y / surface.stretch;
    surface.slope = slope_of(surface.view * surface.axes);
    surface.blur =
        clamp(blur_on_plane(ray, surface.t, surface.axes, face.normal, facing), 2e-4, 1e3);

    // The rasteriser may give a face a pixel whose centre is a hair outside it.
    vec2 on_wall = ((surface.t * ray.direction - to_origin) * surface.axes).xz;
    vec2 extent = vec2(float(face.columns), float(face.storeys)) * surface.room_size;
    vec2 inside = clamp(on_wall, vec2(1e-5), extent * (1.0 - 1e-6));
    surface.on_wall =
        mix(on_wall, inside, lessThan(abs(on_wall - inside), 0.05 * surface.blur + 1e-3));

    // The method's `floor`: which room this is.
    surface.place = ivec2(floor(surface.on_wall / surface.room_size));
    surface.cell = cell_of(buildings, face, surface.place);
    surface.direction = direction_at(buildings, face.first_direction + surface.cell.direction);
    return surface;
}

// Metres from the lower left corner of the room's front.
vec2 point_in_cell(Surface surface) {
    return surface.on_wall - vec2(surface.place) * surface.room_size;
}

bool has_room(Surface surface) {
    return surface.cell.depth > 0.0;
}

bool is_plain(Face face) {
    return face.kind >= FACE_MASONRY;
}

bool is_shop(Surface surface) {
    return surface.direction.use == USE_SHOP;
}

// How many bays one side of the room has. Sides count from the pixel's own wall.
float bays_along(Surface surface, int side) {
    return ((surface.cell.turn + side) & 1) == 0 ? float(max(surface.direction.bays, 1)) : 1.0;
}

// Which of its room's bays the pixel is in, from the left.
float bay_in_room(Surface surface) {
    Face face = surface.face;
    float start = dot(surface.cell.start - face.plan_origin, face.plan_right) / face.room_width;
    return clamp(floor(float(surface.place.x) - start + 0.5), 0.0, bays_along(surface, 0) - 1.0);
}

// A wide room with too few windows runs on behind its neighbours. Of the bays that it does show on
// the pixel's wall, which one the pixel is in, and how many there are.
vec2 shown_bay(Surface surface) {
    vec2 hidden = vec2(surface.direction.hidden_bays);
    return vec2(bay_in_room(surface), bays_along(surface, 0) - hidden.y) - hidden.x;
}

// Modelled glass has no facade in front of it, and neither has a wall above or below its storeys.
Style style_of(TABLE materials, Surface surface) {
    int ruled = surface.direction.style;
    Style style = style_at(materials, ruled != 0 ? ruled : surface.face.style);
    bool walled =
        surface.face.kind == FACE_WALL && uint(surface.place.y) < uint(surface.face.storeys);
    if (HAS_RELIEF && walled) return style;
    style.windows = walled ? style.windows : 1.0;
    style.window_width = 1.0;
    style.window_height = 1.0;
    style.sill_height = 0.0;
    style.setback = 0.0;
    style.relief = 0.0;
    style.pier_width = 0.0;
    style.ledge_height = 0.0;
    style.frame_width = 0.0;
    style.panes = vec2(1.0);
    style.sill = 0.0;
    style.cornice = 0.0;
    return style;
}

int storey_kind(Surface surface, Style style) {
    bool built = style.relief + style.setback > 0.0; // not open, a lattice or a picture
    if (built && has_room(surface) && is_shop(surface)) return SHOP_FRONT;
    return surface.place.y == surface.face.storeys - 1 ? TOP_STOREY : STOREY;
}

// A point on one side of a room, in the bay that it lies in.
struct BayPoint {
    Bay bay;
    float index; // which of the side's bays, from the left
    vec2 point;
};

BayPoint bay_point(Bay bay, vec2 on_side, float side_width) {
    float index = floor(clamp(on_side.x, 0.0, side_width * 0.99999) / bay.size.x);
    return BayPoint(bay, index,
                    clamp(on_side - vec2(index * bay.size.x, 0.0), vec2(0.0), bay.size));
}

BayPoint locate_bay(Surface surface, Style style) {
    Bay bay = bay_of(style, surface.room_size, storey_kind(surface, style), has_room(surface));
    BayPoint here = bay_point(bay, point_in_cell(surface), surface.room_size.x);
    here.index += bay_in_room(surface) * floor(surface.room_size.x / bay.size.x + 0.5);
    return here;
}
