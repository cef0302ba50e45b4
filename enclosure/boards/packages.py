"""The footprint and size of each part on a board, by its line in the parts list."""

from dataclasses import dataclass

LIBRARY = "Sonardeck"  # the project's own symbols and footprints
PICO_FOOTPRINT = f"{LIBRARY}:Pico_Socketed"


@dataclass(frozen=True)
class Package:
    """`length` runs along `front`, the direction that the footprint faces in KiCad's library.

    Length and width are the footprint's fabrication outline. A socket's front is its mouth.
    """

    footprint: str
    length: float
    width: float
    height: float
    joint_count: int = 2
    front: str = "right"
    has_pin_labels: bool = False  # whether the silkscreen names each pin


_RESISTOR = Package(
    "Resistor_THT:R_Axial_DIN0207_L6.3mm_D2.5mm_P10.16mm_Horizontal", 10.2, 2.5, 3.0
)
_SMALL_DIODE = Package("Diode_THT:D_DO-35_SOD27_P7.62mm_Horizontal", 7.6, 2.0, 2.5)

# The extra catalogue item that a part needs, and its quantity.
COMPANIONS = {"pico": ("pico_socket", 2), "fuse_holder": ("fuse", 1)}

PACKAGES = {
    "pico": Package(PICO_FOOTPRINT, 51, 21, 12.0, 40, "rear"),  # socket 8.5, header 2.5, Pico 1
    "switch": Package("Button_Switch_Keyboard:SW_Cherry_MX_1.00u_PCB", 12.7, 12.7, 15.2),
    "buzzer": Package(f"{LIBRARY}:Buzzer_D12mm_P6.5-7.6mm", 12, 12, 8.5),
    "resettable_fuse": Package(f"{LIBRARY}:Fuse_PTC_Radial_P5.05mm", 7.4, 3.0, 17.0),
    "tvs": Package("Diode_THT:D_DO-15_P12.70mm_Horizontal", 12.7, 3.6, 4.1),
    "level_shifter": Package("Package_TO_SOT_SMD:SOT-23-5_HandSoldering", 1.8, 3.1, 1.5, 5),
    "74hc151": Package("Package_DIP:DIP-16_W7.62mm", 20.3, 6.4, 5.0, 16, "rear"),
    "regulator": Package("Converter_DCDC:Converter_DCDC_TRACO_TSR-1_THT", 11.7, 7.6, 10.5, 3),
    "bc337": Package("Package_TO_SOT_THT:TO-92_Inline_Wide", 5.0, 4.2, 8.0, 3, has_pin_labels=True),
    "irf4905": Package("Package_TO_SOT_THT:TO-220-3_Horizontal_TabDown", 19.5, 10, 5.0, 3, "rear"),
    "usb_b": Package("Connector_USB:USB_B_OST_USB-B1HSxx_Horizontal", 16.5, 12.1, 11.0, 6),
    "usb_a": Package("Connector_USB:USB_A_Molex_67643_Horizontal", 15.3, 14.4, 7.0, 6, "front"),
    "terminal": Package(
        "TerminalBlock_Phoenix:TerminalBlock_Phoenix_MKDS-1,5-3-5.08_1x03_P5.08mm_Horizontal",
        9.8, 15.2, 14.0, 3, "front", has_pin_labels=True,
    ),
    # Its height includes the jumper wires' housings and their bend.
    "oled_header": Package(
        "Connector_PinHeader_2.54mm:PinHeader_1x04_P2.54mm_Vertical",
        10.2, 2.5, 19.5, 4, "rear", has_pin_labels=True,
    ),
    "inlet": Package(
        "Connector_BarrelJack:BarrelJack_CUI_PJ-063AH_Horizontal_CircularHoles",
        13, 10, 11.0, 4, "front",
    ),
    "power_switch": Package(
        "Button_Switch_THT:SW_CuK_OS102011MA1QN1_SPDT_Angled", 8.4, 8.6, 4.7, 5, "front"
    ),
    "button": Package("Button_Switch_THT:SW_PUSH_6mm_H9.5mm", 6, 6, 9.5, 4),
    "fuse_holder": Package(
        "Fuse:Fuseholder_Cylinder-5x20mm_Schurter_0031_8201_Horizontal_Open", 22.5, 9.6, 12.0
    ),
    "led": Package("LED_THT:LED_D5.0mm", 5.4, 5.8, 8.6, has_pin_labels=True),
    "1n5819": Package("Diode_THT:D_DO-41_SOD81_P10.16mm_Horizontal", 10.2, 2.7, 3.2),
    **dict.fromkeys(("bat85", "1n4148", "zener_6v8", "zener_15v"), _SMALL_DIODE),
    **dict.fromkeys(("r470", "r1k", "r4k7", "r10k", "r33k", "r330k"), _RESISTOR),
    "c100n": Package("Capacitor_THT:C_Disc_D5.0mm_W2.5mm_P2.50mm", 5, 2.5, 7.0),
    "c1u": Package(
        "Capacitor_THT:C_Rect_L7.2mm_W5.5mm_P5.00mm_FKS2_FKP2_MKS2_MKP2", 7.2, 5.5, 11.5
    ),
    "c10u": Package("Capacitor_THT:CP_Radial_D5.0mm_P2.00mm", 5, 5, 12.5),
    "c220u": Package("Capacitor_THT:CP_Radial_D6.3mm_P2.50mm", 6.3, 6.3, 12.5),
    "c470u": Package("Capacitor_THT:CP_Radial_D10.0mm_P5.00mm", 10, 10, 17.0),
}  # fmt: skip
