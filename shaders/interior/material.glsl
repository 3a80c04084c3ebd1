// What a pixel shows, apart from how it is lit.

const int PART_TRIM = 0;      // piers, ledges, sills and lintels
const int PART_WALL = 1;
const int PART_REVEAL = 2;    // the sides of a window's opening
const int PART_FRAME = 3;
const int PART_GLASS = 4;     // its albedo is the tint of what is seen through it
const int PART_BLIND = 5;     // also curtains
const int PART_ROOM = 6;      // walls, floor and ceiling; from far away, the whole room
const int PART_FURNITURE = 7;
const int PART_ROOF = 8;
const int PART_MODEL = 9;     // what keeps a model's own colours

struct Material {
    int part;
    vec3 point;    // in the scene, in metres. For all of a facade, on the building's surface
    vec3 normal;   // in the scene
    vec3 albedo;   // linear. Far furniture and far rooms have only a colour, and give 0.5 here
    vec3 emission; // linear. A white wall in the sun sends back about 2
};

Material matte(int part, vec3 point, vec3 normal, vec3 albedo) {
    return Material(part, point, normal, albedo, vec3(0.0));
}

// Every surface is lit here. Irradiance is scaled so that white sends all of it back.
vec3 radiance(Material material, vec3 irradiance) {
    return material.albedo * irradiance + material.emission;
}
