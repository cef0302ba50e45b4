"""What each picture in the build guide shows."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

from PIL import Image

from enclosure.dimensions import Dimensions
from enclosure.flatpack.plates import Kit
from enclosure.model.assembly import Assembly
from enclosure.model.plan import Plan
from enclosure.pictures.render import MARGIN, SceneObject, render_scene
from enclosure.shapes import (
    FACE_DOWN,
    Frame,
    Vector,
    invert_frame,
    make_prism,
    transform_solid,
    union_shapes,
)

SHELL, PAINT, STEEL, PLYWOOD = "#4b5b6e", "#f4f1e8", "#b9bec4", "#dcc094"
RED, GREEN, YELLOW = "#d6453d", "#3f9d58", "#e9b92e"
# By the start of a name; the first that matches wins.
COLOURS = {
    "cap_stop": RED, "cap_mine": RED, "cap_torpedo": RED,
    "cap_drone": GREEN, "cap_sonar": GREEN,
    "cap_silence": YELLOW, "cap_scenario": YELLOW,
    "cap_": PAINT, "baffle": "#3a3d42", "carrier": "#e08a3c", "oled_clamp": "#e08a3c",
    "floor": "#8794a3", "hub_floor": "#8794a3", "hood": "#66788d",
    "diffuser": "#dfe8ee", "LED panel": "#c9ccd1", "panel leads": RED, "OLED": "#2456a6",
    "buzzer": "#26282b", "switches": "#3b3d40", "circuit board": "#1f7a43", "Pico": "#5cb87a",
    "parts under": "#c9b27c", "link plug": STEEL, "power plug": "#26282b", "screw": STEEL,
    "button": "#26282b", "led": RED,
}  # fmt: skip
KEEP_OUTS = ("USB plug", "pencil", "finger", "solder joints", "panel leads")
FACE_PIXELS_PER_MM = 2 * 128 / Dimensions.oled_width


def iter_objects(
    assembly: Assembly,
    shifts: Mapping[str, Vector | None] | None = None,
    labels: Mapping[str, str] | None = None,
) -> Iterator[SceneObject]:
    """Yield an assembly's solids, translated by `shifts` by name prefix.
    A shift of None hides one.
    """
    parts = {part.name: part for part in assembly.parts}
    for name, solid in assembly.solids.items():
        shift = next((v for k, v in (shifts or {}).items() if name.startswith(k)), (0, 0, 0))
        if shift is None or name.startswith(KEEP_OUTS):
            continue
        colour = next((v for k, v in COLOURS.items() if name.startswith(k)), SHELL)
        yield SceneObject(solid.translate(shift), colour, (labels or {}).get(name, ""))
        if name in parts and parts[name].texts:  # as if paint had been rubbed into the grooves
            paint = parts[name].make_grooves(0.05).translate((0, 0, 0.06)).translate(shift)
            yield SceneObject(
                paint, "#1c1e21" if colour in (PAINT, YELLOW) else PAINT, is_emissive=True
            )


def _transform_scene(scene: list[SceneObject], motion: Frame) -> list[SceneObject]:
    return [
        SceneObject(transform_solid(item.solid, motion), item.colour, item.label, item.is_emissive)
        for item in scene
    ]


def render_console(
    assembly: Assembly, dimensions: Dimensions, lights: Sequence[SceneObject]
) -> Image.Image:
    scene = [*iter_objects(assembly), *lights]
    return render_scene(
        _transform_scene(scene, invert_frame(Plan(dimensions).box.floor_frame)),
        azimuth=16,
        elevation=42,
        width=900,
    )


def render_face(
    assembly: Assembly, dimensions: Dimensions, lights: Sequence[SceneObject]
) -> Image.Image:
    """Render the face from above without the hood, at two pixels for each of the OLED's."""
    scene = [*iter_objects(assembly, {"hood": None, "link plug": None, "floor": None}), *lights]
    width = round(Plan(dimensions).face.width * FACE_PIXELS_PER_MM) + 2 * MARGIN
    return render_scene(scene, azimuth=0, elevation=90, width=width)


def render_exploded(assembly: Assembly) -> Image.Image:
    heights = {
        "hood": 60, "cap_": 62, "switches": 34, "key_plate": 0, "diffuser": -95, "baffle": -150,
        "LED panel": -205, "carrier": -260, "OLED": -62, "oled_clamp": -100, "buzzer": -150,
        "circuit board": -150, "parts under": -150, "Pico": -175, "floor": -235,
    }  # fmt: skip
    rear = ("hood", "diffuser", "baffle", "LED panel", "carrier")
    shifts: dict[str, Vector | None] = {
        name: (0, 0 if name in rear else -60, z) for name, z in heights.items()
    }
    labels = {name: name for name in assembly.solids if not name.startswith(("cap_", "parts"))}
    labels["cap_stop"] = "caps"
    return render_scene(
        list(iter_objects(assembly, shifts | {"screw": None, "link plug": None}, labels)),
        38,
        24,
        900,
    )


def render_inside(assembly: Assembly) -> Image.Image:
    """Render the console face down, as during assembly."""
    names = ("carrier", "circuit board", "Pico", "OLED", "oled_clamp", "LED panel")
    labels = {name: name for name in names} | {"link plug J1": "link plug"}
    scene = list(iter_objects(assembly, {"floor": None, "hood": None, "cap_": None}, labels))
    return render_scene(_transform_scene(scene, FACE_DOWN), azimuth=-12, elevation=58, width=900)


def render_hub(assembly: Assembly) -> Image.Image:
    board = dict.fromkeys(
        ("circuit board", "Pico", "parts", "screws", "led", "button"), (0, 0, -55)
    )
    shifts: dict[str, Vector | None] = {**board, "hub_floor": (0, 0, -105)}
    return render_scene(list(iter_objects(assembly, shifts)), azimuth=24, elevation=30, width=760)


def render_printed_parts(assemblies: list[Assembly]) -> Image.Image:
    """Render every printed part, with one cap, in its print orientation."""
    parts = [
        p
        for a in assemblies
        for p in a.parts
        if not p.name.startswith("cap_") or p.name == "cap_stop"
    ]
    parts.sort(key=lambda part: -part.on_bed.bounding_box()[4])
    scene, y = [], 0.0
    for row in (parts[:3], parts[3:6], parts[6:]):
        y -= row[0].on_bed.bounding_box()[4] + 30
        xs = accumulate((part.on_bed.bounding_box()[3] + 14 for part in row), initial=0.0)
        scene += [
            SceneObject(part.on_bed.translate((x, y, 0)), "#8fa6bf") for part, x in zip(row, xs)
        ]
    return render_scene(scene, azimuth=8, elevation=52, width=1000)


def render_flat_pack(kit: Kit) -> Image.Image:
    shifts: dict[str, Vector] = {
        "hood left": (-12, 0, 215), "hood right": (12, 0, 215), "hood": (0, 0, 215),
        "cap": (0, 0, 195), "face": (0, 0, 185), "strip down": (0, 0, 85), "strip": (0, 0, 70),
        "left": (-30, 0, 0), "right": (30, 0, 0), "rear": (0, 25, 0), "front": (0, -25, 0),
        "floor": (0, 0, -60), "brace": (0, 0, 10),
    }  # fmt: skip
    labels = {
        name: name for name in ("face", "shelf", "beam", "floor", "front", "right", "hood right")
    }
    labels |= {"brace 2": "braces", "strip down 20": "baffle strips", "cap top STOP": "cap tops"}
    scene = []
    for plate in kit.plates:
        shift = next((v for k, v in shifts.items() if plate.name.startswith(k)), (0, 0, 0))
        colour = COLOURS["baffle"] if plate.name.startswith("strip") else PLYWOOD
        scene.append(SceneObject(plate.solid.translate(shift), colour, labels.get(plate.name, "")))
        if plate.texts:
            marks = make_prism(union_shapes(text.make_outline() for text in plate.texts), 0, 0.05)
            scene.append(
                SceneObject(
                    transform_solid(marks, plate.frame).translate(shift),
                    "#4a3015",
                    is_emissive=True,
                )
            )
    return render_scene(scene, azimuth=30, elevation=27, width=860)


def quantize_image(image: Image.Image) -> Image.Image:
    """Reduce `image` to 255 colours.
    An octree keeps the few bright pixels that a median cut loses.
    """
    quantized = image.quantize(255, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    palette = quantized.getpalette() or []
    background = 3 * quantized.tobytes()[0]
    palette[background : background + 3] = (255, 255, 255)  # averaging leaves it a pale grey
    quantized.putpalette(palette)
    return quantized
