// From a pixel to a place on a facade.
#include "../camera.glsl"
#include "../interior/masonry.glsl"
#include "room.glsl"

uniform sampler2D faces; // which face each pixel shows, from 1
uniform float sample_width;
uniform vec3 ground_color;
#ifdef FACADE_PICTURES
uniform sampler2DArray facade_pictures;
#endif

struct Surface {
    Face face;
    Look look;
    vec3 point;     // in the scene
    vec3 view;      // unit, in the scene
    float t;        // along the pixel's ray
    float stretch;  // metres for each unit of t
    vec2 on_wall;   // metres along and up from the face's origin
    vec2 blur;      // the pixel's size there
    vec2 slope;     // of the view ray
    ivec2 place;    // column and storey
    Cell cell;
    int storey_kind;
    Bay bay;
    float window;   // which of the room's bays, from the left
    vec2 in_bay;
};

int face_here() {
    return int(texelFetch(faces, ivec2(gl_FragCoord.xy), 0).r) - 1;
}

// The slope of a line, in the sense of facade.glsl.
vec2 slope_of(vec3 direction) {
    return direction.xz / (direction.y < 0.0 ? min(direction.y, -1e-3) : max(direction.y, 1e-3));
}

Surface surface_at(int face_index) {
    Surface it;
    Ray ray = pixel_ray();
    it.face = face_at(face_index);
    it.look = look_at(it.face.style);
    vec3 to_origin = it.face.origin - ray.origin;
    it.t = max(dot(to_origin, it.face.normal) / min(dot(ray.direction, it.face.normal), -1e-6), 0.0);
    it.point = ray.origin + it.t * ray.direction;
    it.stretch = length(ray.direction);
    it.view = ray.direction / it.stretch;
    it.slope = slope_of(it.view * it.face.axes);

    it.on_wall = ((it.t * ray.direction - to_origin) * it.face.axes).xz;
    vec2 across = (pixel_step(ray, it.t, it.face.normal, 0) * it.face.axes).xz;
    vec2 up = (pixel_step(ray, it.t, it.face.normal, 1) * it.face.axes).xz;
    it.blur = clamp(sqrt(across * across + up * up) * sample_width, 2e-4, 1e3);

    // The rasteriser may give a face a pixel whose centre is a hair outside it.
    vec2 extent = vec2(it.face.grid.xy) * it.face.room_size;
    vec2 inside = clamp(it.on_wall, vec2(1e-5), extent * (1.0 - 1e-6));
    it.on_wall = mix(it.on_wall, inside, lessThan(abs(it.on_wall - inside), 0.05 * it.blur + 1e-3));

    it.place = ivec2(floor(it.on_wall / it.face.room_size));
    it.cell = cell_at(it.face, it.place);
    bool has_room = it.cell.size.y > 0.0;
    if (it.face.kind != FACE_WALL || it.place.y >= it.face.grid.y || it.place.y < 0)
        it.look.style = all_glass(1.0);
    bool built = it.look.style.relief + it.look.style.setback > 0.0; // not open, a lattice or a picture
    it.storey_kind = built && has_room && is_shop(it.face, it.place.y) ? SHOP_FRONT
                   : it.place.y == it.face.grid.y - 1 ? TOP_STOREY : STOREY;
    it.bay = bay_of(it.look.style, it.face.room_size, it.storey_kind, has_room);

    vec2 in_cell = it.on_wall - vec2(it.place) * it.face.room_size;
    it.window = floor(clamp(in_cell.x, 0.0, it.face.room_size.x * 0.99999) / it.bay.size.x);
    it.in_bay = clamp(in_cell - vec2(it.window * it.bay.size.x, 0.0), vec2(0.0), it.bay.size);
    return it;
}

// The user's facade at a place on a wall: colour times coverage, and coverage.
vec4 facade_picture(Surface it, vec2 rooms, vec2 blur_in_rooms) {
#ifdef FACADE_PICTURES
    if (it.look.picture.z >= 0.0 && it.face.kind == FACE_WALL) {
        // Two taps along the pixel's longer side. Drivers' own anisotropic filters all differ.
        vec2 size = vec2(textureSize(facade_pictures, 0).xy);
        vec2 texels = blur_in_rooms / it.look.picture.xy * size;
        float each = max(min(texels.x, texels.y), 0.5 * max(texels.x, texels.y));
        vec3 uv = vec3(rooms * vec2(1, -1) / it.look.picture.xy, it.look.picture.z);
        vec3 tap = vec3(0.5 * max(texels - each, 0.0) / size, 0.0);
        return 0.5 * (textureLod(facade_pictures, uv + tap, log2(each))
                    + textureLod(facade_pictures, uv - tap, log2(each)));
    }
#endif
    return vec4(0.0);
}

// Each building's roof has weathered in its own way. Pitched ones are tiled, flat ones seamed.
vec3 roof_albedo(Surface it) {
    if (it.face.kind == FACE_GROUND) return 0.7 * ground_color;
    bool pitched = it.face.normal.z < 0.95;
    vec4 dice = chances(it.face.seed);
    vec3 tone = 0.55 + 1.3 * dice.x * dice.x + (dice.y - 0.5) * vec3(0.16, 0.03, -0.12);
    if (pitched) tone = 0.5 + 0.5 * tone;
    vec2 seams = lines(it.on_wall, it.blur, pitched ? vec2(0.25, 0.3) : vec2(1.9, 7.0), vec2(0.05));
    return roof_color(it.face.style, pitched) * (it.look.varied ? tone : vec3(1.0))
         * (1.0 - dot(seams, pitched ? vec2(0.15, 0.45) : vec2(0.22)));
}

// What the wall, the roof or the ground is made of at the point that a ray meets.
vec3 surface_pattern(Surface it, sampler2D noise, FacadeHit hit) {
    bool upright = it.face.kind < FACE_ROOF;
    int finish = !upright || (hit.part == TRIM && it.look.finish == BRICK) ? SMOOTH : it.look.finish;
    vec2 point = it.on_wall + it.slope * hit.depth + vec2(hit.depth, 0.0) - hit.normal.xz * 0.02;
    point.x += float(it.face.seed & 255u);
    if (!upright) point.y *= 4.0; // stains do not run on a roof
    return masonry(noise, finish, point, it.blur * vec2(1.0, upright ? 1.0 : 4.0), it.look.wall);
}
