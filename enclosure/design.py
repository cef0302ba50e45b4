"""The models, boards and parts lists derived from one `Dimensions`."""

from dataclasses import dataclass
from functools import cached_property

from enclosure.boards.layout import Layout
from enclosure.dimensions import DimensionError, Dimensions
from enclosure.flatpack import kits
from enclosure.flatpack.plates import Kit
from enclosure.model import console, coupon, hub, inspection
from enclosure.model.assembly import Assembly
from enclosure.model.plan import Plan
from enclosure.shopping.lists import PartsLists, Quantities, count_flat_pack_materials

MAX_FAULTS_SHOWN = 8


@dataclass(frozen=True)
class Design:
    dimensions: Dimensions

    @cached_property
    def printed(self) -> dict[str, Assembly]:
        models = (
            console.build_console(self.dimensions),
            hub.build_hub(self.dimensions),
            coupon.build_coupon(self.dimensions),
        )
        return {model.name: model for model in models}

    @cached_property
    def boards(self) -> dict[str, Layout]:
        return {
            "console": Plan(self.dimensions).board.layout,
            "hub": hub.HubPlan(self.dimensions).board.layout,
        }

    @cached_property
    def flat(self) -> dict[str, Kit]:
        return {
            "console": kits.build_console(self.dimensions),
            "hub": kits.build_hub(self.dimensions),
        }

    @cached_property
    def lists(self) -> PartsLists:
        return PartsLists(self.dimensions, self.printed["console"], self.printed["hub"])

    @cached_property
    def flat_lists(self) -> dict[str, Quantities]:
        return {
            name: count_flat_pack_materials(self.dimensions, kit) for name, kit in self.flat.items()
        }

    def find_faults(self) -> list[str]:
        faults = [
            f"{model.name}: {fault}"
            for model in self.printed.values()
            for fault in inspection.find_faults(model, self.dimensions)
        ]
        for kit in self.flat.values():
            model = kit.assembly
            disconnected = [
                fault for part in model.parts for fault in inspection.check_connectivity(part)
            ]
            faults += [
                f"{kit.name}: {fault}"
                for fault in (*inspection.check_overlaps(model), *disconnected)
            ]
        return faults

    def validate(self) -> None:
        if faults := self.find_faults():
            lines = faults[:MAX_FAULTS_SHOWN]
            if len(faults) > MAX_FAULTS_SHOWN:
                lines.append(f"and {len(faults) - MAX_FAULTS_SHOWN} more")
            raise DimensionError("\n  ".join(["these dimensions cannot be built:", *lines]))
