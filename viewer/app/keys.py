"""What every key does. The same table handles the keys and prints the help."""

from dataclasses import dataclass
from enum import Enum, auto


class Action(Enum):
    FORWARD = auto()
    LEFT = auto()
    BACK = auto()
    RIGHT = auto()
    DOWN = auto()
    UP = auto()
    HURRY = auto()
    FRAME = auto()
    HOME = auto()
    BOOKMARK = auto()
    PANEL = auto()
    FIND = auto()
    PREVIOUS_PASS = auto()
    NEXT_PASS = auto()
    COMPARE = auto()
    SELECT_WINDOW = auto()
    SELECT_STOREY = auto()
    SELECT_WALL = auto()
    SELECT_BUILDING = auto()
    UNDO = auto()
    REDO = auto()
    OPEN = auto()
    SAVE = auto()
    SCREENSHOT = auto()
    FULLSCREEN = auto()
    HELP = auto()
    ESCAPE = auto()


@dataclass(frozen=True)
class Binding:
    """One line of the help. Keys have GLFW's names, which are places on a US keyboard."""

    label: str
    effect: str
    keys: dict[str, Action]


BINDINGS = (
    Binding(
        "W A S D",
        "Fly forward, left, back, right",
        {"W": Action.FORWARD, "A": Action.LEFT, "S": Action.BACK, "D": Action.RIGHT},
    ),
    Binding("Q E", "Fly down, up", {"Q": Action.DOWN, "E": Action.UP}),
    Binding("Shift", "Fly faster", {"LEFT_SHIFT": Action.HURRY, "RIGHT_SHIFT": Action.HURRY}),
    Binding("Wheel", "Change the flying speed", {}),
    Binding("Right button", "Hold to look around", {}),
    Binding("Left button", "Drag to orbit; click to select a window", {}),
    Binding("Middle button", "Drag to pan", {}),
    Binding(
        "1 2 3 4",
        "Select the window, its storey, wall, building",
        {
            "1": Action.SELECT_WINDOW,
            "2": Action.SELECT_STOREY,
            "3": Action.SELECT_WALL,
            "4": Action.SELECT_BUILDING,
        },
    ),
    Binding("F", "Frame the whole scene", {"F": Action.FRAME}),
    Binding("Home", "Go back to the scene's camera", {"HOME": Action.HOME}),
    Binding("B", "Bookmark this view", {"B": Action.BOOKMARK}),
    Binding("Tab", "Show or hide the panel", {"TAB": Action.PANEL}),
    Binding("Ctrl+F", "Find a setting", {"Ctrl+F": Action.FIND}),
    Binding(
        "[ ]",
        "Previous, next pass",
        {"LEFT_BRACKET": Action.PREVIOUS_PASS, "RIGHT_BRACKET": Action.NEXT_PASS},
    ),
    Binding("C", "Compare with real triangles", {"C": Action.COMPARE}),
    Binding("Ctrl+Z, Ctrl+Y", "Undo, redo", {"Ctrl+Z": Action.UNDO, "Ctrl+Y": Action.REDO}),
    Binding(
        "Ctrl+O, Ctrl+S",
        "Open a file, save the scene",
        {"Ctrl+O": Action.OPEN, "Ctrl+S": Action.SAVE},
    ),
    Binding("P or F12", "Save a screenshot", {"P": Action.SCREENSHOT, "F12": Action.SCREENSHOT}),
    Binding("F11", "Enter or leave fullscreen", {"F11": Action.FULLSCREEN}),
    Binding("H or F1", "Show or hide the help", {"H": Action.HELP, "F1": Action.HELP}),
    Binding("Escape", "Release the mouse, deselect, or else quit", {"ESCAPE": Action.ESCAPE}),
)

_ACTIONS = {key: action for binding in BINDINGS for key, action in binding.keys.items()}


def action_for(key: str, *, ctrl: bool = False) -> Action | None:
    return _ACTIONS.get(f"Ctrl+{key}" if ctrl else key)
