"""Run by a Python that has bpy: builds an exported folder in a new file, and renders it there.

The argument is JSON: {"folder", "size", "engine", "moved"}.
"""

import json
import runpy
import sys
from pathlib import Path

import bpy


def render(path, size, engine):
    scene = bpy.context.scene
    scene.render.engine, scene.render.filepath = engine, str(path)
    scene.render.resolution_x, scene.render.resolution_y = size
    scene.render.dither_intensity = 0
    scene.cycles.samples, scene.cycles.use_denoising, scene.cycles.filter_width = 8, False, 1
    scene.eevee.taa_render_samples = 1
    bpy.ops.render.render(write_still=True)


def move_everything():
    """The camera is a child of the same root, so it should see what it saw before."""
    root = bpy.context.scene.camera.parent
    root.location, root.rotation_euler, root.scale = (30, -20, 50), (0.3, 0.2, 2), (2, 2, 2)


shot = json.loads(sys.argv[1])
folder = Path(shot["folder"])
bpy.ops.wm.read_factory_settings()
runpy.run_path(str(folder / "build.py"), run_name="__main__")
if shot["moved"]:
    move_everything()
bpy.ops.wm.save_as_mainfile(filepath=str(folder / "saved.blend"))
for picture in (*folder.glob("*.png"), *folder.glob("*.jpg")):
    picture.unlink()  # a saved file must not need them
bpy.ops.wm.open_mainfile(filepath=str(folder / "saved.blend"))
render(folder / "render.png", shot["size"], shot["engine"])
