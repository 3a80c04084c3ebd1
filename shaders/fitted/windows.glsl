// What the facade passes leave for the room passes, in two words a pixel: the face and five bytes.
#include "../interior/window.glsl"

uniform usampler2D windows;

struct StoredWindow {
    int face;     // -1 where no room shows
    Window window;
    float traced; // as in Traced.share
};

// A byte for each number. The offset's scale makes 0 exact.
uvec2 packed_window(StoredWindow stored) {
    vec4 numbers = vec4(stored.window.lamp * 255.0, stored.traced * 255.0,
                        stored.window.offset * 127.0 + 127.0);
    uvec4 bytes = uvec4(numbers + 0.5);
    uint open = uint(stored.window.open * 255.0 + 0.5);
    return uvec2(uint(stored.face + 1) | open << 24,
                 bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24);
}

StoredWindow window_here() {
    uvec2 words = texelFetch(windows, ivec2(gl_FragCoord.xy), 0).xy;
    vec4 bytes = vec4(uvec4(words.y) >> uvec4(0, 8, 16, 24) & 255u);
    Window window =
        Window(bytes.x / 255.0, (bytes.zw - 127.0) / 127.0, float(words.x >> 24) / 255.0);
    return StoredWindow(int(words.x & 0xffffffu) - 1, window, bytes.y / 255.0);
}
