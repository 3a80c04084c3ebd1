"""What every target starts from."""

from dataclasses import dataclass, field, replace

from viewer import files
from viewer.camera import View, resolve
from viewer.export.literals import strict
from viewer.gpu.glsl import File, ShaderFiles, without_comments
from viewer.legacy.folders import read_folder
from viewer.scene.schema import Scene
from viewer.world.occupants import with_rooms_in_use
from viewer.world.world import World, build_world

ASPECT = 16 / 9  # that a camera which frames the scene is placed for


@dataclass(frozen=True)
class Job:
    world: World  # with only the rooms that some window shows
    shaders: ShaderFiles  # the bundled ones, and the scene's own
    name: str  # the user's text, so quote it wherever it goes
    view: View  # levelled
    left_out: list[str] = field(default_factory=list)
    """What the target cannot show, each to follow "city.glb does not show"."""

    def edited_shaders(self) -> list[str]:
        """The names of the bundled shaders that the scene's folder has changed."""
        bundled, edited = files.bundled("shaders"), []
        for path in sorted(filter(lambda each: each.is_file(), bundled.rglob("*"))):
            own = self.shaders.find(name := path.relative_to(bundled).as_posix())
            if own and own != path and _words(own) != _words(path):
                edited.append(name)
        return edited


def _words(shader: File) -> list[str]:
    return without_comments(shader).split()


def prepare(scene: Scene) -> Job:
    folder, world = read_folder(scene.shaders), build_world(scene)
    if world.fitted:
        world = replace(world, fitted=with_rooms_in_use(world.fitted))
    name = scene.source.stem if scene.source else "scene"
    shaders = replace(folder.current, rewrite_custom=strict)
    job = Job(world, shaders, name, resolve(scene.camera, world.bounds, ASPECT).levelled())
    if folder.old_edits:
        names = ", ".join(folder.old_edits)
        job.left_out.append(
            f"your edits to shaders of version 1 ({names}); move them to custom.glsl"
        )
    return job
