// What a scene has. The host defines these names, and the compiler drops the work for the rest.

#ifdef ALL_GLASS
const bool HAS_RELIEF = false; // no facade has a frame or any depth
#else
const bool HAS_RELIEF = true;
#endif

#ifdef FURNITURE
const bool HAS_FURNITURE = true;
#else
const bool HAS_FURNITURE = false;
#endif

#ifdef SCREENS
const bool HAS_SCREENS = true;
#else
const bool HAS_SCREENS = false;
#endif

#ifdef CARDS
const bool HAS_CARDS = true; // some room has cut-outs or curtain pictures
#else
const bool HAS_CARDS = false;
#endif

#ifdef FACADE_PICTURES
const bool HAS_FACADE_PICTURES = true;
#else
const bool HAS_FACADE_PICTURES = false;
#endif

#ifdef WALL_TEXTURES
const bool HAS_WALL_TEXTURES = true;
#else
const bool HAS_WALL_TEXTURES = false;
#endif

#if defined(SIGNS) && !defined(NO_FRONTS) // that is for a pass which leaves them to another
const bool HAS_SIGNS = true;
#else
const bool HAS_SIGNS = false;
#endif

#if defined(DOORS) && !defined(NO_FRONTS)
const bool HAS_DOORS = true;
#else
const bool HAS_DOORS = false;
#endif

#ifdef LOW_QUALITY
const bool HIGH_QUALITY = false;
#else
const bool HIGH_QUALITY = true;
#endif

#ifdef OPAQUE_WINDOWS
const bool HAS_ROOMS = false; // the benchmark's baseline
#else
const bool HAS_ROOMS = true;
#endif
