"""Adds the buildings in this folder to Blender's scene, with their rooms, camera and sun.

Run `blender --python build.py`, or open this file in the Text Editor and choose Run Script.
Pictures are packed into the .blend, which then needs neither this script nor this folder.
"""

import functools
import json
import math
from pathlib import Path
from typing import Any

import bpy
from mathutils import Vector

Value = Any
"""A node's output, or a number or three to type into an input."""

UP = (0, 0, 1)
HAIR = 1e-4  # in rooms: keeps a point that lies exactly on a wall in the room behind it
GROUND_SIDE = 20_000


class Nodes:
    """Writes a node tree as expressions."""

    def __init__(self, tree: Any) -> None:
        self.tree = tree

    def add(self, kind: str, *inputs: Value, **properties: Any) -> Any:
        node = self.tree.nodes.new(kind if kind.startswith("Node") else f"ShaderNode{kind}")
        for name, value in properties.items():
            setattr(node, name, value)
        for socket, value in zip(node.inputs, inputs, strict=False):
            self.connect(value, socket)
        return node

    def connect(self, value: Value, socket: Any) -> None:
        if isinstance(value, bpy.types.NodeSocket):
            self.tree.links.new(value, socket)
        elif socket.type == "VECTOR" and isinstance(value, int | float):
            socket.default_value = (value,) * 3
        else:
            socket.default_value = (*value, 1) if socket.type == "RGBA" else value

    def math(self, operation: str, *inputs: Value) -> Value:
        return self.add("Math", *inputs, operation=operation).outputs[0]

    def vector(self, operation: str, *inputs: Value, label: str = "") -> Value:
        node = self.add("VectorMath", *inputs, operation=operation, label=label)
        return node.outputs["Value" if operation == "DOT_PRODUCT" else "Vector"]

    def split(self, vector: Value) -> list[Value]:
        return list(self.add("SeparateXYZ", vector).outputs)

    def join(self, *numbers: Value) -> Value:
        return self.add("CombineXYZ", *numbers).outputs[0]

    def mix(self, first: Value, second: Value, share: Value) -> Value:
        return self.vector("MULTIPLY_ADD", self.vector("SUBTRACT", second, first), share, first)

    def uv(self, index: int) -> Value:
        """The importer's name for glTF's TEXCOORD of that number."""
        return self.add("UVMap", uv_map=f"UVMap.{index:03}" if index else "UVMap").outputs[0]

    def picture(self, name: str, place: Value) -> Value:
        """The nearest pixel to a shaken place, which over several samples is bilinear filtering.

        With its own filters EEVEE picks mipmaps by how the place differs between neighbouring
        pixels, and that jumps at every wall.
        """
        noise = self.vector("SUBTRACT", self.add("TexWhiteNoise", place).outputs["Color"], 0.5)
        width, height = image(name).size
        shaken = self.vector("MULTIPLY_ADD", noise, (1 / width, 1 / height, 0), place)
        return self.add("TexImage", shaken, image=image(name), interpolation="Closest").outputs[0]

    def table(self, name: str, place: Value) -> Value:
        pixels = image(name, data=True)
        return self.add("TexImage", place, image=pixels, interpolation="Closest").outputs[0]

    def lay_out(self) -> None:
        """In columns, with each node to the left of all that it feeds."""
        links = [(link.from_node, link.to_node) for link in self.tree.links]
        column = dict.fromkeys(self.tree.nodes, 0)
        while late := [(source, fed) for source, fed in links if column[source] >= column[fed]]:
            for source, fed in late:
                column[source] = min(column[source], column[fed] - 1)
        filled = dict.fromkeys(column.values(), 0)
        for node, index in column.items():
            node.location = 280 * index, -300 * filled[index]
            filled[index] += 1


def folder() -> Path:
    """In the Text Editor, `__file__` is the text's name inside the .blend."""
    if Path(__file__).is_file():
        return Path(__file__).resolve().parent
    return Path(bpy.path.abspath(bpy.data.texts[Path(__file__).name].filepath)).parent


@functools.cache
def image(name: str, *, data: bool = False) -> Any:
    loaded = bpy.data.images.load(str(folder() / name))
    if data:
        loaded.colorspace_settings.is_data = True
    loaded.pack()
    return loaded


def new_group(name: str) -> Nodes:
    tree = bpy.data.node_groups.new(name, "ShaderNodeTree")
    tree.interface.new_socket("Color", in_out="OUTPUT", socket_type="NodeSocketColor")
    return Nodes(tree)


def finished(nodes: Nodes, color: Value) -> Any:
    nodes.add("NodeGroupOutput", color)
    nodes.lay_out()
    return nodes.tree


def view_in_object(nodes: Nodes) -> Value:
    """The ray's direction in the building's own frame, so that its rooms move and turn with it."""
    incoming = nodes.add("NewGeometry").outputs["Incoming"]
    turned = nodes.add("VectorTransform", incoming, convert_from="WORLD", convert_to="OBJECT")
    return nodes.vector("MULTIPLY", turned.outputs[0], -1)


def first_wall(nodes: Nodes, entry: Value, direction: Value) -> tuple[Value, Value, Value, Value]:
    """The method. Gives the room, the point met, and how far each wall and the nearest are."""
    room = nodes.vector("FLOOR", entry, label="floor")
    # Blender divides by 0 to give 0, where a ray that is parallel to a wall must never reach it.
    speeds = nodes.vector("MAXIMUM", nodes.vector("ABSOLUTE", direction), 1e-9)
    step = nodes.vector("MAXIMUM", nodes.vector("DIVIDE", direction, speeds), 0, label="step")
    gaps = nodes.vector(
        "ABSOLUTE", nodes.vector("SUBTRACT", nodes.vector("ADD", room, step), entry)
    )
    x, y, z = nodes.split(nodes.vector("DIVIDE", gaps, speeds, label="divide"))
    nearest = nodes.math("MINIMUM", x, nodes.math("MINIMUM", y, z))
    nearest.node.label = "min"
    return room, nodes.vector("MULTIPLY_ADD", direction, nearest, entry), (x, y, z), nearest


def grid_rooms(grid: dict[str, Any]) -> Any:
    nodes = new_group("Interiors grid")
    coordinates = nodes.add("TexCoord").outputs
    on_surface = nodes.vector(
        "MULTIPLY_ADD", coordinates["Object"], grid["frequency"], grid["object_origin"]
    )
    entry = nodes.vector("MULTIPLY_ADD", coordinates["Normal"], -HAIR, on_surface)
    direction = nodes.vector("MULTIPLY", view_in_object(nodes), grid["frequency"])
    room, hit, distances, nearest = first_wall(nodes, entry, direction)

    x, y, z = nodes.split(hit)
    places = [
        nodes.vector("MULTIPLY_ADD", nodes.join(*along), (u_scale, -v_scale, 0), (u, -v, 0))
        for along, (u_scale, v_scale, u, v) in zip(
            ((y, z), (x, z), (x, y)), grid["uv_from_wall"], strict=True
        )
    ]
    side, back, floor, ceiling = (
        nodes.picture(name, place)
        for name, place in zip(grid["walls"], [*places, places[2]], strict=True)
    )
    level = nodes.mix(floor, ceiling, nodes.math("GREATER_THAN", nodes.split(direction)[2], 0))
    upright = nodes.mix(side, back, nodes.math("GREATER_THAN", distances[0], distances[1]))
    albedo = nodes.mix(level, upright, nodes.math("GREATER_THAN", distances[2], nearest))

    inside = nodes.vector("SUBTRACT", hit, room)
    from_corners = nodes.vector("DOT_PRODUCT", inside, nodes.vector("SUBTRACT", 1, inside))
    glow = nodes.math("MULTIPLY_ADD", from_corners, 1.9, 0.24)
    return finished(nodes, nodes.vector("MULTIPLY", albedo, glow))


def fitted_rooms(rooms: dict[str, Any], light: dict[str, Any]) -> Any:
    """Room space is x right, y inward and z up, with walls on whole numbers."""
    nodes = new_group("Interiors rooms")
    along, up, _ = nodes.split(nodes.uv(0))
    columns, aspect, _ = nodes.split(nodes.uv(2))
    place = table_place(nodes, along, up, columns)
    table = nodes.table("rooms.png", place)
    low, high, depth = nodes.split(
        nodes.vector("FLOOR", nodes.vector("MULTIPLY_ADD", table, 255, 0.5))
    )
    per_depth = nodes.math("DIVIDE", 1 / rooms["depth_step"], depth)

    # On a curved wall, a room keeps one direction while the surface in front of it turns.
    right = nodes.table("room_directions.png", place)
    right = nodes.vector("MULTIPLY_ADD", right, (2, 2, 0), (-1, -1, 0))
    view, inward = view_in_object(nodes), nodes.vector("CROSS_PRODUCT", UP, right)
    on_wall = nodes.join(*(nodes.vector("DOT_PRODUCT", view, axis) for axis in (right, inward, UP)))
    direction = nodes.vector("MULTIPLY", on_wall, nodes.join(1, per_depth, aspect))
    room, hit, _, _ = first_wall(nodes, nodes.join(along, HAIR, up), direction)

    code = nodes.math("MULTIPLY_ADD", high, 256, low)
    in_atlas = atlas_place(nodes, nodes.vector("SUBTRACT", hit, room), code, rooms)
    tone = nodes.table("room_lamps.png", place)
    daylight, lamps = light_inputs(nodes, light)
    lamps = nodes.vector("MULTIPLY", tone, nodes.math("MULTIPLY", lamps, rooms["brightest"]))
    by_day = nodes.vector("MULTIPLY", nodes.picture("atlas_daylight.jpg", in_atlas), daylight)
    color = nodes.vector("MULTIPLY_ADD", nodes.picture("atlas_lamps.jpg", in_atlas), lamps, by_day)
    return finished(nodes, nodes.vector("MULTIPLY", color, rooms["brightest"]))


def light_inputs(nodes: Nodes, light: dict[str, Any]) -> tuple[Value, Value]:
    """Inside the group, so that one change reaches every building."""
    daylight, lamps = nodes.add("RGB", label="Daylight"), nodes.add("Value", label="Lamps")
    daylight.name, lamps.name = daylight.label, lamps.label
    nodes.connect(light["daylight"], daylight.outputs[0])
    nodes.connect(light["lamps"], lamps.outputs[0])
    return daylight.outputs[0], lamps.outputs[0]


def table_place(nodes: Nodes, along: Value, up: Value, columns: Value) -> Value:
    """The room's pixel in the tables. A wall's rooms follow each other there, storey by storey."""
    width, height = image("rooms.png", data=True).size
    column, row, _ = nodes.split(nodes.vector("FLOOR", nodes.vector("ADD", nodes.uv(1), 0.5)))
    below = nodes.math(
        "MULTIPLY_ADD", nodes.math("FLOOR", up), nodes.math("ROUND", columns), column
    )
    column = nodes.math("ADD", below, nodes.math("FLOOR", along))
    wrapped = nodes.math("FLOOR", nodes.math("DIVIDE", column, width))
    pixel = nodes.join(nodes.math("MODULO", column, width), nodes.math("ADD", row, wrapped))
    return nodes.vector("DIVIDE", nodes.vector("ADD", pixel, 0.5), (width, height, 1))


def atlas_place(nodes: Nodes, point: Value, code: Value, rooms: dict[str, Any]) -> Value:
    """Where a point of a room is in the atlas. `code` is twice its tile, plus 1 if mirrored."""
    across = rooms["tiles_across"]
    x, y, z = nodes.split(nodes.vector("SUBTRACT", point, (0.5, 0, 0.5)))
    x = nodes.math("MULTIPLY", x, nodes.math("MULTIPLY_ADD", nodes.math("MODULO", code, 2), -2, 1))
    distance = nodes.math("MULTIPLY_ADD", y, 1 / rooms["back_wall"] - 1, 1)
    edge = 0.5 - across / image("atlas_daylight.jpg").size[0]  # keeps the next tile out
    in_tile = nodes.vector("DIVIDE", nodes.join(x, z), distance)
    in_tile = nodes.vector("MINIMUM", nodes.vector("MAXIMUM", in_tile, -edge), edge)
    tile = nodes.math("FLOOR", nodes.math("DIVIDE", code, 2))
    row = nodes.math("FLOOR", nodes.math("MULTIPLY_ADD", tile, 1 / across, 0.5 / across))
    column = nodes.math("MULTIPLY_ADD", row, -across, tile)
    middle = nodes.vector(
        "MULTIPLY_ADD", nodes.join(column, row), (1, -1, 0), (0.5, across - 0.5, 0)
    )
    return nodes.vector("DIVIDE", nodes.vector("ADD", middle, in_tile), across)


def put_rooms_behind(material: Any, group: Any) -> None:
    """As imported, a material's emission is white where it has glass."""
    nodes = Nodes(material.node_tree)
    surface = next(node for node in nodes.tree.nodes if node.type == "BSDF_PRINCIPLED")
    emission = surface.inputs["Emission Color"]
    rooms = nodes.add("Group", node_tree=group).outputs[0]
    nodes.connect(nodes.vector("MULTIPLY", emission.links[0].from_socket, rooms), emission)
    if hasattr(material, "cycles"):  # sampling every wall as a lamp would starve the sun of samples
        material.cycles.emission_sampling = "NONE"
    nodes.lay_out()


def add_sun(light: dict[str, Any]) -> Any:
    sun = bpy.data.objects.new("Sun", bpy.data.lights.new("Sun", "SUN"))
    strongest = max(light["sun"])
    sun.data.energy = math.pi * strongest  # ours is what a white surface sends back
    sun.data.color = [each / strongest if strongest else 1 for each in light["sun"]]
    sun.rotation_euler = Vector(light["to_sun"]).to_track_quat("Z", "Y").to_euler()
    return sun


def add_ground(ground: dict[str, Any]) -> Any:
    mesh, half = bpy.data.meshes.new("Ground"), GROUND_SIDE / 2
    level = ground["level"] - 0.01  # under a model's own ground, so that the two do not flicker
    corners = [(x * half, y * half, level) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    mesh.from_pydata(corners, [], [(0, 1, 2, 3)])
    mesh.materials.append(material := bpy.data.materials.new("Ground"))
    nodes = emptied(material)
    nodes.add("OutputMaterial", nodes.add("BsdfDiffuse", ground["color"]).outputs[0])
    nodes.lay_out()
    return bpy.data.objects.new("Ground", mesh)


def emptied(owner: Any) -> Nodes:
    if owner.node_tree is None:  # before Blender 5
        owner.use_nodes = True
    owner.node_tree.nodes.clear()
    return Nodes(owner.node_tree)


def add_sky(light: dict[str, Any] | None) -> Any:
    world = bpy.data.worlds.new("Interiors sky")
    nodes = emptied(world)
    direction = nodes.add("TexCoord").outputs["Generated"]
    if light is None:
        color: Value = (0.35, 0.38, 0.43)
    elif picture := light["sky_picture"]:
        # Blender has the picture's middle along +X, and the scene has it to the north.
        turned = nodes.add("VectorRotate", direction, rotation_type="Z_AXIS")
        turned.inputs["Angle"].default_value = 2 * math.pi * (picture["turn"] - 0.25)
        sky = nodes.add("TexEnvironment", turned.outputs[0], image=image("sky.exr"))
        color = nodes.vector("MULTIPLY", sky.outputs[0], picture["gain"])
    else:
        height = nodes.math("MAXIMUM", nodes.split(direction)[2], 0)
        low = nodes.math("EXPONENT", nodes.math("MULTIPLY", height, -5))
        color = nodes.mix(light["zenith"], light["horizon"], low)
    nodes.add("OutputWorld", nodes.add("Background", color).outputs[0])
    nodes.lay_out()
    return world


def set_aside_startup_objects(scene: Any) -> None:
    """A new file's cube and lamp would be in the picture. They are only hidden."""
    if not bpy.data.filepath and set(scene.objects.keys()) == {"Cube", "Light", "Camera"}:
        for each in scene.objects:
            each.hide_render = True
            each.hide_set(True)


def stamp(render: Any, credit: str) -> None:
    """Burn the credit into rendered pictures, without the date and the rest of Blender's stamp."""
    for name in dir(render):
        if name.startswith("use_stamp_"):
            setattr(render, name, name == "use_stamp_note")
    render.use_stamp, render.stamp_note_text = True, credit


def main() -> None:
    settings = json.loads((folder() / "scene.json").read_text(encoding="utf-8"))
    scene, rooms, light = bpy.context.scene, settings["rooms"], settings["light"]
    set_aside_startup_objects(scene)
    known_objects, known_materials = set(bpy.data.objects), set(bpy.data.materials)
    bpy.ops.import_scene.gltf(filepath=str(folder() / "scene.glb"))
    objects = set(bpy.data.objects) - known_objects
    root = next(each for each in objects if each.parent is None)
    root["scene_origin"] = settings["origin"]

    grids = [grid_rooms(grid) for grid in rooms["grids"]]
    fitted = fitted_rooms(rooms, light) if light else None
    for material in set(bpy.data.materials) - known_materials:
        if material.name.startswith("interiors"):
            put_rooms_behind(material, grids[material["grid"]] if "grid" in material else fitted)

    scene.camera = next(each for each in objects if each.type == "CAMERA")
    if settings["ortho_height"]:  # the importer keeps the view's width instead
        scene.camera.data.sensor_fit = "VERTICAL"
        scene.camera.data.ortho_scale = settings["ortho_height"]
    # The camera fits the picture's height, so Blender too counts the shift in heights.
    scene.camera.data.shift_x, scene.camera.data.shift_y = settings["shift"]
    if settings["credit"]:
        stamp(scene.render, settings["credit"])
    scene.world = add_sky(light)
    scene.view_settings.view_transform = "Standard"
    if light:
        scene.view_settings.exposure = light["exposure"]
        scene.collection.objects.link(add_sun(light))
        if light["ground"]:
            scene.collection.objects.link(add_ground(light["ground"]))


if __name__ == "__main__":
    main()
