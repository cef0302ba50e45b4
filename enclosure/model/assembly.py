"""A model's printed parts, its bought components, and the clearances required between them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from manifold3d import Manifold

from enclosure.model.lettering import Text
from enclosure.shapes import IDENTITY, Frame, make_prism, transform_solid, union_shapes


@dataclass(frozen=True, eq=False)
class Part:
    """One printed piece, in assembly coordinates."""

    name: str
    body: Manifold
    to_bed: Frame = field(default_factory=IDENTITY.copy)  # to its print orientation
    texts: Sequence[Text] = ()  # engraved into the level surface at `text_z`
    text_z: float = 0.0
    text_depth: float = 0.0

    def make_grooves(self, depth: float) -> Manifold:
        outline = union_shapes(text.make_outline() for text in self.texts)
        return make_prism(outline, self.text_z, self.text_z - depth)

    @cached_property
    def solid(self) -> Manifold:
        if not self.texts:
            return self.body
        return self.body - self.make_grooves(2 * self.text_depth).translate((0, 0, self.text_depth))

    @cached_property
    def on_bed(self) -> Manifold:
        """The solid in its print orientation, in the corner of the positive octant."""
        oriented = transform_solid(self.solid, self.to_bed)
        x, y, z, *_ = oriented.bounding_box()
        return oriented.translate((-x, -y, -z)).simplify(0.001)


@dataclass(frozen=True, eq=False)
class Component:
    """The envelope of a bought part, a plug or a tool."""

    name: str
    solid: Manifold


@dataclass(frozen=True)
class Clearance:
    """Solids whose names start with `first_prefix` and `second_prefix` must be `gap` apart."""

    first_prefix: str
    second_prefix: str
    gap: float


@dataclass(frozen=True)
class Assembly:
    name: str
    parts: Sequence[Part]
    components: Sequence[Component] = ()
    clearances: Sequence[Clearance] = ()

    @cached_property
    def solids(self) -> dict[str, Manifold]:
        """Every solid by name. Parts have no lettering here, since it cannot cause an overlap."""
        bodies = {part.name: part.body for part in self.parts}
        return bodies | {component.name: component.solid for component in self.components}

    def get_part(self, name: str) -> Part:
        return next(part for part in self.parts if part.name == name)
